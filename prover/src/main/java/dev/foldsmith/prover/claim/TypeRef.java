package dev.foldsmith.prover.claim;

import dev.foldsmith.runtime.ir.Type;
import java.util.List;

/** The type of an expression in a claim. Vectors are proved through one lane. */
public sealed interface TypeRef {
  /** One scalar type. Truth values, predicates and flags have fixed integer types. */
  record Fixed(Type type) implements TypeRef {}

  /**
   * Any one of the scalar {@code candidates}, which are listed simplest first. The name is unique
   * within a claim.
   */
  record Variable(String name, List<Type> candidates) implements TypeRef {
    @Override
    public int hashCode() {
      return name.hashCode();
    }
  }

  /** The result of a checked operation: an {@code integer} and its overflow bit. */
  record Pair(TypeRef integer) implements TypeRef {}

  /** Any struct or array. Its fields need not have one type. */
  record Aggregate(String name) implements TypeRef {}
}
