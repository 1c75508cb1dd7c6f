/** The annotation processor, which takes pattern classes through reading, checking and writing. */
package dev.foldsmith.processor;
