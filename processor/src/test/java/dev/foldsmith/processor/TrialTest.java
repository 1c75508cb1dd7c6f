package dev.foldsmith.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rules that are each right, and wrong together. */
final class TrialTest {
  private static final String TO_ADD =
      "@Fold Rule toAdd(Int x, IntConst c) { return match(sub(x, c)).to(add(x, c.negate())); }\n";
  private static final String TO_SUB =
      "@Fold Rule toSub(Int x, IntConst c) { return match(add(x, c)).to(sub(x, c.negate())); }\n";

  @Test
  void aLoopIsPrintedWholeAndOnce() throws IOException {
    Compiled.rules(TO_ADD + TO_SUB)
        .isRefused(
            1,
            ".to(add(x, c.negate()))",
            """
            [cycle] Rules.toAdd and Rules.toSub undo each other
            Rules.toAdd (Rules.java:1)
              before  sub(x, 5)
              after   add(x, -5)
            Rules.toSub (Rules.java:2)
              before  add(x, -5)
              after   sub(x, 5)
            and round again""");
  }

  @Test
  void aLoopIsFoundOnTheDag() {
    String onDag = (TO_ADD + TO_SUB).replace("@Fold", "@Fold(on = Stage.DAG)");
    assertThat(Compiled.rules(onDag).message())
        .startsWith("[cycle] Rules.toAdd and Rules.toSub undo each other");
  }

  @Test
  void aShadowIsFoundOnTheDag() {
    String rules =
"""
@Fold(on = Stage.DAG) Rule all(Int x, IntConst c) { return match(xor(x, c)).when(c.isZero()).to(x); }
@Fold(on = Stage.DAG) Rule some(Int x, IntConst c) { return match(xor(x, c)).when(c.not().isAllOnes()).to(x); }
""";
    assertThat(Compiled.rules(rules).message()).startsWith("[shadowed] some can never give x");
  }

  @Test
  void aLoopIsFoundAcrossClasses() {
    assertThat(
            Compiled.files(
                    Compiled.patternClass("One", TO_ADD), Compiled.patternClass("Two", TO_SUB))
                .message())
        .contains("Two.toSub (Two.java:1)");
  }

  @Test
  void aLoopIsFoundThroughAnAnalysis() {
    Compiled compiled =
        Compiled.rules(
            """
            @Fold Rule toOr(Int x, Int y) { return match(add(x, y)).when(haveNoCommonBits(x, y)).to(or(x, y)); }
            @Fold Rule toAdd(Int x, Int y) { return match(or(x, y)).when(haveNoCommonBits(x, y)).to(add(x, y)); }
            """);
    assertThat(compiled.headlines())
        .containsExactly("1 [cycle] Rules.toOr and Rules.toAdd undo each other");
  }

  @Test
  void aLoopWithTheCombinersOwnStepsIsFound() throws IOException {
    Compiled.rules("@Fold Rule left(Int x, IntConst c) { return match(mul(x, c)).to(mul(c, x)); }")
        .isRefused(1, ".to(mul(c, x))", "[cycle] Rules.left undoes its own work");
  }

  @Test
  void growthIsRefused() throws IOException {
    Compiled compiled =
        Compiled.rules("@Fold Rule grow(Int x) { return match(abs(x)).to(abs(neg(x))); }");
    compiled.isRefused(1, "neg(x)))", "[cycle] Rules.grow keeps rewriting without end");
    assertThat(compiled.message()).contains("after   abs(sub(0, sub(0, x)))");
  }

  @Test
  void oppositeRulesThatNeverMeetAreAccepted() {
    Compiled.rules(
            TO_ADD.replace(".to(", ".when(c.isNegative(), c.isSignedMin().not()).to(")
                + TO_SUB.replace(".to(", ".when(c.isNegative(), c.isSignedMin().not()).to("))
        .succeeds();
  }

  /** The parameters and body of two rules, and whether the first leaves the second nothing. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
          # A constant takes in a literal, in either operand order.
          (Int x, IntConst a, IntConst b) match(xor(xor(x, a), b)).to(xor(x, a.xor(b))) => (Int x, IntConst a) match(xor(lit(-1), xor(a, x))).to(xor(x, a.not())) => true
          (Int x, IntConst a) match(xor(xor(x, a), lit(-1))).to(xor(x, a.not())) => (Int x, IntConst a, IntConst b) match(xor(xor(x, a), b)).to(xor(x, a.xor(b))) => false
          # Guards.
          (Int x, IntConst c) match(sub(x, c)).when(c.ugt(lit(2))).to(add(x, c.negate())) => (Int x, IntConst c) match(sub(x, c)).when(c.ugt(lit(2)), c.isPowerOfTwo()).to(add(x, c.negate())) => true
          (Int x, IntConst c) match(sub(x, c)).when(c.isNegative().not()).to(add(x, c.negate())) => (Int x, IntConst c) match(sub(x, c)).to(add(x, c.negate())) => false
          (Int x, Int y) match(sub(x, oneUse(neg(y)))).to(add(x, y)) => (Int x, Int y) match(sub(x, neg(y))).to(add(x, y)) => false
          # Flags.
          (Int x, Int y) match(sub(x, neg(y))).to(add(x, y)) => (Int x, Int y) match(sub(x, neg(y).with(NSW)).with(NSW)).to(add(x, y).with(NSW)) => true
          # Types.
          (@Widths(32) Int x) match(or(x, x)).to(x) => (Int x) match(or(x, x)).to(x) => false
          (Int x) match(or(x, x)).to(x) => (@Widths(32) Int x) match(or(x, x)).to(x) => true
          (Int x, IntType m, IntType t) match(trunc(zext(x, m), t)).to(trunc(x, t)) => (Int x, IntType m, IntType t) match(trunc(zext(x, m), t)).to(zext(x, t)) => false
          # A swapped predicate.
          (Pred p, Int x, Int y) match(icmp(p, not(x), not(y))).to(icmp(p, y, x)) => (Int x, Int y) match(icmp(UGT, not(x), not(y))).to(icmp(ULT, x, y)) => true
          # Outcomes that only together cover everything.
          (Int x, IntConst c) match(sub(x, c)).when(c.isSignedMin()).to(xor(x, c)).otherwise(add(x, c.negate())) => (Int x, IntConst c) match(sub(x, c)).to(add(x, c.negate())) => true
          # Only the second serves instsimplify.
          (Int x, IntConst c) match(sub(x, c)).to(add(x, c.negate())) => (Int x) match(sub(x, lit(0))).to(x) => false
          """)
  void aRuleIsShadowedOnlyIfItCanNeverFire(String first, String second, boolean isShadowed)
      throws IOException {
    Compiled compiled = Compiled.rules(method("first", first) + method("second", second));
    if (isShadowed) {
      compiled.isRefused(
          2, second.substring(second.indexOf(".to(")), "[shadowed] second can never give ");
      assertThat(compiled.message()).contains("Rules.first (Rules.java:1) always fires first");
    } else {
      compiled.succeeds();
    }
  }

  @Test
  void aRuleForIrAloneLeavesTheDagToTheNext() {
    Compiled.rules(TO_ADD.replace("@Fold Rule toAdd", "@Fold(on = Stage.IR) Rule onlyIr") + TO_ADD)
        .succeeds();
  }

  @Test
  void aLoopOfStrictOperationsIsFound() {
    Compiled compiled =
        Compiled.rules(
            """
            @Fold Rule swap(Chain in, Fp x, Fp y) {
              Fp sum = strictFadd(in, x, y);
              return match(sum).to(strictFadd(in, y, x).withFlagsOf(sum));
            }
            """);
    assertThat(compiled.headlines()).containsExactly("3 [cycle] Rules.swap undoes its own work");
  }

  @Test
  void aCrashIsAnErrorOnTheRulesLine() throws IOException {
    Compiled.rules("\n@Fold Rule r(Int x) { return match(sshlSat(x, lit(0))).to(x); }")
        .isRefused(
            2,
            ".to(x)",
            "[internal] Foldsmith failed while trying r: java.lang.IllegalStateException: a faulty matcher");
  }

  private static String method(String name, String rule) {
    return "@Fold Rule " + name + rule.replace(") match(", ") { return match(") + "; }\n";
  }
}
