package dev.foldsmith.x86.machine;

import org.jspecify.annotations.Nullable;

/**
 * How to make a value out of nothing, as often as it is wanted.
 *
 * @param bits of a number
 * @param address to take or to load from
 */
public record Constant(Constant.Kind kind, long bits, @Nullable Address address) {
  /** The ways. */
  public enum Kind {
    UNDEFINED,
    /** Any bits in a general register, or zero in an XMM register. */
    NUMBER,
    ADDRESS,
    LOAD
  }
}
