package dev.foldsmith.runtime.combine;

/** How much the combiner may do. */
public enum Pass {
  /** Replaces instructions by existing values and constants, and creates none. */
  INSTSIMPLIFY,
  /** Runs every rule and step. */
  INSTCOMBINE
}
