package dev.foldsmith.dsl;

/** An operation of three operands: an {@link AnyOf} parameter, a method reference or a lambda. */
@FunctionalInterface
public interface Ternary<T extends Value> {
  /** Applies it. */
  T of(T x, T y, T z);
}
