package dev.foldsmith.dsl;

/** An operation of two operands: an {@link AnyOf} parameter, a method reference or a lambda. */
@FunctionalInterface
public interface Binary<T extends Value> {
  /** Applies it. */
  T of(T x, T y);
}
