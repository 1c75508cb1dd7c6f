package dev.foldsmith.fuzz.generate;

/** A pointer that is aligned, and has so many bytes behind it. */
record Place(Term pointer, int size, int alignment, boolean isWritable) {}
