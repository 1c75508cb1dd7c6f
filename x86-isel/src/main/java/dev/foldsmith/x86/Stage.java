package dev.foldsmith.x86;

import java.util.Locale;

/** The stages that a function goes through, in order. */
public enum Stage {
  /** The DAG, after switches, atomics and memory intrinsics have been lowered. */
  BUILD,
  COMBINE,
  LEGALISE,
  RECOMBINE,
  SELECT,
  /** Machine code with virtual registers. */
  SCHEDULE,
  ALLOCATE,
  LAYOUT;

  /** Whether the function is a DAG after it, and not yet machine code. */
  public boolean leavesDag() {
    return compareTo(SCHEDULE) < 0;
  }

  public String spelling() {
    return name().toLowerCase(Locale.ROOT);
  }
}
