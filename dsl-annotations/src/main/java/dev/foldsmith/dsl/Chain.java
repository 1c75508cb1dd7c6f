package dev.foldsmith.dsl;

/**
 * A place in the order of a block's effects: the state of memory and of the floating-point
 * environment there.
 */
public interface Chain extends Value {}
