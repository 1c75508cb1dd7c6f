package dev.foldsmith.dsl;

/**
 * A conversion between integer types: an {@link AnyOf} parameter, a method reference or a lambda.
 */
@FunctionalInterface
public interface Cast {
  /** Applies it. */
  Int of(Int x, IntType to);
}
