/** Writes the Java source of a rule pack. */
package dev.foldsmith.processor.write;
