package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** An arm of a select, so that one rule serves both. */
@SuppressWarnings("ImmutableEnumChecker")
enum Arm {
  FIRST(
      (c, x, y) -> select(c, x, y),
      (c, x, y) -> select(c, x, y),
      (c, x, y) -> select(c, x, y),
      (s, t) -> bothOf(s, t),
      (s, t) -> eitherOf(s, t),
      TRUE),
  SECOND(
      (c, x, y) -> select(c, y, x),
      (c, x, y) -> select(c, y, x),
      (c, x, y) -> select(c, y, x),
      (s, t) -> eitherOf(s, t),
      (s, t) -> bothOf(s, t),
      FALSE);

  private final Chooser<Value> chooser;
  private final Chooser<Int> intChooser;
  private final Chooser<Fp> fpChooser;

  /** A condition that takes this arm only if both of its operands would. */
  final Binary<Bool> all;

  /** A condition that takes this arm if one of its operands would. */
  final Binary<Bool> any;

  /** The value of a condition that takes this arm. */
  final Condition truth;

  Arm(
      Chooser<Value> chooser,
      Chooser<Int> intChooser,
      Chooser<Fp> fpChooser,
      Binary<Bool> all,
      Binary<Bool> any,
      Condition truth) {
    this.chooser = chooser;
    this.intChooser = intChooser;
    this.fpChooser = fpChooser;
    this.all = all;
    this.any = any;
    this.truth = truth;
  }

  /** The select that has {@code mine} in this arm. */
  Value of(Bool condition, Value mine, Value other) {
    return chooser.of(condition, mine, other);
  }

  /** The same, for use as an integer operand. */
  Int ofInts(Bool condition, Int mine, Int other) {
    return intChooser.of(condition, mine, other);
  }

  /** The same, for use as a floating-point operand. */
  Fp ofNumbers(Bool condition, Fp mine, Fp other) {
    return fpChooser.of(condition, mine, other);
  }

  /** What holds in this arm, where the condition compares numbers by p. */
  FpPred given(FpPred p) {
    return truth.pick(p, p.inverse());
  }

  /** What holds in this arm, where the condition compares by p. */
  Pred given(Pred p) {
    return truth.pick(p, p.inverse());
  }

  private static Bool bothOf(Bool s, Bool t) {
    return either(select(s, t, FALSE), select(t, s, FALSE), and(s, t));
  }

  private static Bool eitherOf(Bool s, Bool t) {
    return either(select(s, TRUE, t), select(t, TRUE, s), or(s, t));
  }

  private interface Chooser<T extends Value> {
    T of(Bool condition, T mine, T other);
  }
}
