/** Makes a failing program small. */
package dev.foldsmith.fuzz.shrink;
