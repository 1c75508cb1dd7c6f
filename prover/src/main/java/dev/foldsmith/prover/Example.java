package dev.foldsmith.prover;

import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.semantics.Value;

/** A concrete input on which a claim's match and guards hold. */
public interface Example {
  Type typeOf(TypeRef type);

  /** The value of any static expression of the claim, declared denormal modes included. */
  Bits valueOf(Expr.Static expression);

  Value<Bits> valueOf(Expr.Variable variable);

  /** The flags of a node of the match or of the replacement. */
  int flagsOf(Expr.Operation operation);

  /** The flags of every node of a tree. */
  int flagsOf(Expr.Nested tree);

  /** The modes that the function declares for a floating-point type, coded by {@code Denormals}. */
  Bits declaredModes(Type type);
}
