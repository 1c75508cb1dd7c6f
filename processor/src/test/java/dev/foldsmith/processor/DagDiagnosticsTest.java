package dev.foldsmith.processor;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** What the author is told of rules about effects and instructions. */
final class DagDiagnosticsTest {
  private static final String ADD_MEMORY =
      """
      @Instruction("add {at}, {x}")
      static Int addMemory(Chain in, @Tied @Widths(32) Int x, Address at) { return add(x, load(in, at)); }
      @Select Rule fromMemory(Chain in, Int x, Address at) {
        Int y = load(in, at);
        return match(add(x, oneUse(y))).when(independentOf(x, y)).to(addMemory(in, x, at));
      }
      """;

  @Test
  void aCycleIsDrawnWithTheGuardThatPreventsIt() throws IOException {
    String rule =
        """
        @Fold(on = Stage.DAG)
        Rule saveInPlace(Chain in, Address slot, Address place, @Widths(256) IntType whole) {
          Chain saved = getFpEnv(in, slot);
          Int bits = load(saved, slot, whole);
          return match(store(after(bits), oneUse(bits), place))
              .when(isOnlyUsedHere(slot), independentOf(place, saved)).to(getFpEnv(in, place));
        }
        """;
    Compiled.rules(rule).succeeds();
    Compiled.rules(rule.replace(", independentOf(place, saved)", ""))
        .isRefused(
            6,
            ".to(getFpEnv(in, place))",
            """
            [cycle] saveInPlace could tie the DAG in a cycle
            .-> the new get_fpenv(in, place) reads place
            |   place may depend on what follows saved
            '-- what follows saved then follows the new node
            add the guard: independentOf(place, saved)""");
    assertThat(Compiled.rules(rule.replace("isOnlyUsedHere(slot), ", "")).message())
        .startsWith("[unsound] saveInPlace changes what is left in memory");
  }

  @Test
  void aStrictOperationKeepsItsException() throws IOException {
    String message =
        Compiled.rules(
                "@Fold Rule neverLess(Chain in, Fp x) { return match(strictFcmps(in, FpPred.F_OLT, x, x)).to(FALSE); }")
            .isRefused(1, ".to(FALSE)", "[unsound] neverLess changes the floating-point exceptions")
            .message();
    assertThat(message).containsMatch("raising invalid\\n.*raising no exception");
  }

  @Test
  void aLoadStaysBehindAStore() throws IOException {
    Compiled.rules(
            """
            @Fold(on = Stage.DAG) Rule loadFirst(Chain in, @Widths(8) Int x, Address to, Address from) {
              Chain stored = store(in, x, to);
              Int late = load(stored, from, I8), early = load(in, from, I8);
              return match(store(after(late), oneUse(late), from)).when(independentOf(from, stored))
                  .to(store(store(after(early), x, to), early, from));
            }
            """)
        .isRefused(5, "early, from))", "[unsound] loadFirst changes what is left in memory");
  }

  @Test
  void aLoadReadsNoMoreThanTheMatchDid() throws IOException {
    Compiled.rules(
            "@Fold Rule widen(Chain in, Address at) { return match(load(in, at, I8)).to(trunc(load(in, at, I32))); }")
        .isRefused(1, "I32)))", "[unsound] widen adds undefined behaviour");
  }

  @Test
  void theWrongInstructionIsRefuted() throws IOException {
    Compiled.rules(ADD_MEMORY).succeeds();
    Compiled.rules(ADD_MEMORY.replace("match(add(", "match(or("))
        .isRefused(5, ".to(addMemory(in, x, at))", "[unsound] fromMemory changes the result");
  }

  @Test
  void aFoldedLoadMustHaveNoOtherUse() throws IOException {
    Compiled.rules(ADD_MEMORY.replace("oneUse(y)", "y"))
        .isRefused(
            5, ".to(addMemory(in, x, at))", "[effects] the replacement takes the place of y");
  }

  @Test
  void anInstructionsFormNamesItsOperands() {
    assertThat(Compiled.rules(ADD_MEMORY.replace("{at}", "{where}")).headlines())
        .contains(
            "2 [instruction] addMemory is no valid instruction: its form names {where}, which is no operand or field");
  }

  @Test
  void commutingIsProved() {
    String instruction =
        "@Instruction(value = \"op {y}, {x}\", commutes = true) static Int op(@Tied @Widths(32) Int x, Int y) { return add(x, y); }";
    Compiled.rules(instruction).succeeds();
    assertThat(Compiled.rules(instruction.replace("add(", "sub(")).headlines())
        .containsExactly("1 [instruction] OP says that it commutes, which cannot be proved");
  }

  @Test
  void everyLegalOperationIsSelected() {
    String target =
        """
        @Legal(ops = {ADD, ICMP}, widths = {32, 64}) @Patterns final class Target {
          @Instruction("add") static Int plus(@Widths(32) Int x, Int y) { return add(x, y); }
          @Instruction("below") static Bool below(@Widths({32, 64}) Int x, Int y) { return icmp(ULT, x, y); }
          @Select Rule sum(Int x, Int y) { return match(add(x, y)).to(plus(x, y)); }
          @Select Rule order(Int x, Int y) { return match(icmp(ULT, x, y)).to(below(x, y)); }
        }
        """;
    String message = Compiled.files(Compiled.file("Target", target)).message();
    assertThat(message).startsWith("[coverage] no @Select rule takes");
    assertThat(message.lines().toList()).containsAtLeast("add of i64", "icmp of i32 with eq");
    assertThat(message.lines().toList()).containsNoneOf("add of i32", "icmp of i32 with ugt");
  }
}
