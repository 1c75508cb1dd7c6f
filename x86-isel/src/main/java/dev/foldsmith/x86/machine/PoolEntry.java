package dev.foldsmith.x86.machine;

/** Sixteen bytes or fewer of read-only data that belong to a function. */
public record PoolEntry(Symbol label, int size, long low, long high) {}
