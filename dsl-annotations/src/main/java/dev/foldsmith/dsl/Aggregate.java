package dev.foldsmith.dsl;

/** A struct or an array. */
public interface Aggregate extends Value {}
