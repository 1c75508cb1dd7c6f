/** Finds a function's loops, estimates how often its blocks run, and puts them in order. */
package dev.foldsmith.x86.layout;
