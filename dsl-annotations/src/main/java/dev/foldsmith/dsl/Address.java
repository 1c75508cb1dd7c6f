package dev.foldsmith.dsl;

/** An address in the DAG, where pointers are 64-bit integers. */
public interface Address extends Int {}
