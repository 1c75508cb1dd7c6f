/** Stack frames: where slots are, which blocks need a frame, and its prologue and epilogue. */
package dev.foldsmith.x86.frame;
