package dev.foldsmith.runtime.ir;

/**
 * How an atomic instruction is ordered.
 *
 * @param scope the quoted name of its {@code syncscope}; empty for the whole system
 * @param onFailure the ordering of a {@code cmpxchg} that fails; otherwise the same as ordering
 * @param operation the keyword of an {@code atomicrmw}, or {@code weak} for such a {@code cmpxchg}
 */
public record Atomicity(String scope, Ordering ordering, Ordering onFailure, String operation) {
  /** The memory orderings, from weakest to strongest. */
  public enum Ordering {
    UNORDERED,
    MONOTONIC,
    ACQUIRE,
    RELEASE,
    ACQ_REL,
    SEQ_CST
  }
}
