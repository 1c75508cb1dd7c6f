package dev.foldsmith.dsl;

/** An operation of one operand: an {@link AnyOf} parameter, a method reference or a lambda. */
@FunctionalInterface
public interface Unary<T extends Value> {
  /** Applies it. */
  T of(T x);
}
