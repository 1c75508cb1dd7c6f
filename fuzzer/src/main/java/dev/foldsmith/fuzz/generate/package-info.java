/** Writes a random program, and inputs for it, from a seed. */
package dev.foldsmith.fuzz.generate;
