package dev.foldsmith.dsl;

/** The result of an {@code llvm.*.with.overflow} intrinsic: a value and its overflow bit. */
public interface Checked extends Value {}
