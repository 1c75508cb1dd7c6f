package dev.foldsmith.testkit;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.rules.RulePack;
import java.util.List;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;

final class RuleTestsTest {
  private static final String DOUBLING = witness("i8", "add i8 %x, %x", "");

  private static String witness(String type, String root, String comment) {
    return "%s\n; input %%x 3\ndefine %s @witness(%s %%x) {\n  %%r = %s\n  ret %s %%r\n}\n"
        .formatted(comment, type, type, root, type);
  }

  /** The failure of the pack's one test; empty if it passes. */
  private static String failureOf(RulePack pack) throws Throwable {
    List<DynamicTest> tests = RuleTests.of(pack).toList();
    assertThat(tests).hasSize(1);
    try {
      tests.get(0).getExecutable().execute();
      return "";
    } catch (AssertionError failure) {
      return failure.getMessage();
    }
  }

  private static FakePack doublingBy(Op op, int flags, long right) {
    return FakePack.fold(
        DOUBLING,
        (root, rewriter) ->
            rewriter.build(
                op, root.type(), flags, root.operand(0), Constants.of(root.type(), right)));
  }

  private static FakePack toOperand(String witness) {
    return FakePack.fold(witness, (root, rewriter) -> root.operand(0));
  }

  @Test
  void passesARightFold() throws Throwable {
    assertThat(failureOf(doublingBy(Op.SHL, 0, 1))).isEmpty();
  }

  @Test
  void failsAFoldThatIsRightOnlyOnTheSolversInput() throws Throwable {
    assertThat(failureOf(doublingBy(Op.ADD, 0, 3)))
        .containsMatch("Fake.rule \\(Fake.java:7\\) gives 0x.* in place of 0x");
  }

  @Test
  void failsAFoldThatAddsPoison() throws Throwable {
    assertThat(failureOf(doublingBy(Op.SHL, Flags.NUW, 1))).contains("gives poison");
  }

  @Test
  void failsAFoldThatAddsUndefinedBehaviour() throws Throwable {
    assertThat(failureOf(doublingBy(Op.UDIV, 0, 0))).contains("gives undefined behaviour");
  }

  @Test
  void failsAFoldThatDoesNotFire() throws Throwable {
    assertThat(failureOf(FakePack.fold(DOUBLING, (root, rewriter) -> null)))
        .contains("does not fire");
  }

  @Test
  void failsAFoldThatGivesInvalidIr() throws Throwable {
    assertThat(failureOf(FakePack.fold(DOUBLING, (root, rewriter) -> Constants.TRUE)))
        .contains("invalid IR");
  }

  @Test
  void allowsOnlyTheChoicesThatTheSourceHas() throws Throwable {
    assertThat(failureOf(toOperand(witness("float", "fadd nsz float %x, 0.0", "")))).isEmpty();
    assertThat(failureOf(toOperand(witness("float", "fadd float %x, 0.0", ""))))
        .contains("gives 0x80000000 in place of 0x0");
  }

  @Test
  void triesOnlyInputsThatMeetTheAssumptions() throws Throwable {
    assertThat(failureOf(toOperand(witness("i8", "and i8 %x, 15", "; assume UNSIGNED_MAX %x f"))))
        .isEmpty();
    assertThat(failureOf(toOperand(witness("i8", "and i8 %x, 15", "")))).contains("in place of");
  }

  @Test
  void aFactMustBeGivenAndTrue() throws Throwable {
    String witness = witness("i8", "shl i8 %x, 2", "; expect ZEROS %r 3");
    assertThat(failureOf(FakePack.fact(witness, Bits.of(8, 3)))).isEmpty();
    assertThat(failureOf(FakePack.fact(witness, Bits.of(8, 1)))).contains("says less");
    assertThat(failureOf(FakePack.fact(witness, Bits.of(8, 0x83)))).contains("is false where");
  }

  @Test
  void failsWhenNothingWasGenerated() {
    assertThat(assertThrows(AssertionError.class, () -> RuleTests.of(RuleTestsTest.class)))
        .hasMessageThat()
        .contains("no rules were generated for dev.foldsmith.testkit.RuleTestsTest");
    assertThrows(AssertionError.class, () -> RuleTests.inPackage("dev.foldsmith"));
  }
}
