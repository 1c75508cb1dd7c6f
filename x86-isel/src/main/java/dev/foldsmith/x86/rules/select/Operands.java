package dev.foldsmith.x86.rules.select;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.DISJOINT;

import dev.foldsmith.dsl.Condition;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.Patterns;

/** What the selection rules ask of an operand. */
@Patterns
final class Operands {
  private Operands() {}

  /** Matches a value that is better in a register than as an immediate. */
  static Int variable(Int x) {
    return where(x, isConstant(x).not());
  }

  /** Whether an instruction can hold the constant. */
  static Condition isImmediate(IntConst c) {
    return c.trunc(I32).sext(typeOf(c)).eq(c);
  }

  /** Matches a sum, or an {@code or} that cannot carry. */
  static Int sum(Int x, Int y) {
    return either(add(x, y), or(x, y).with(DISJOINT));
  }
}
