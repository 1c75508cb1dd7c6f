package dev.foldsmith.x86.rules;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.foldsmith.processor.model.DefinedInstruction;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.RuleObserver;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.witness.Witness;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs what each selection's matcher builds, beside what it matched. */
final class SelectionsTest {
  private static final int INPUTS = 12;
  private static final Map<Opcode, List<Meaning>> MEANINGS = new HashMap<>();

  /** The solver gives these a constant so simple that a cheaper rule takes it. */
  private static final Set<String> WITH_SPECIAL_WITNESSES =
      Set.of(
          "Conditions.bitsOfLowHalf",
          "IntegerSelection.productOfMemoryAndImmediate",
          "IntegerSelection.productWithImmediate");

  private final RuleSet rules = new RuleSet(List.of(new X86Rules()));

  @BeforeAll
  static void readMeanings() throws Exception {
    for (DefinedInstruction defined : Definitions.read()) {
      MEANINGS.put(Definitions.opcodeOf(defined.instruction()), Meaning.of(defined));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"x - y", "store("})
  void noticesALostResultOrStore(String match) {
    RuleCase rule =
        selections().filter(each -> each.match().startsWith(match)).findFirst().orElseThrow();
    AssertionError failure =
        assertThrows(AssertionError.class, () -> check(rule, SelectionsTest::zeroLastOperand));
    assertThat(failure).hasMessageThat().contains(rule.result() + " on ");
  }

  private static void zeroLastOperand(Node built) {
    int last = built.operandCount() - 1;
    built.setOperand(last, Constants.zero(built.operand(last).type()));
  }

  @TestFactory
  Stream<DynamicTest> everySelectionKeepsItsResultAndMemory() {
    return selections()
        .map(
            rule -> dynamicTest(rule.name() + ": " + rule.match(), () -> check(rule, built -> {})));
  }

  /** The build proves this of folds alone. A selection that is priced too high is dead code. */
  @Test
  void everySelectionWinsOnSomeWitness() {
    Set<String> losers = new TreeSet<>();
    Set<String> winners = new HashSet<>();
    RuleObserver scorer =
        new RuleObserver() {
          @Override
          public void fired(RuleCase rule, Node root, Node replacement, List<Node> built) {
            winners.add(rule.name());
          }
        };
    for (RuleCase rule : selections().toList()) {
      losers.add(rule.name());
      new Witness(rule).fold(rules, scorer);
    }
    losers.removeAll(winners);
    losers.removeAll(WITH_SPECIAL_WITNESSES);
    assertThat(losers).isEmpty();
  }

  private Stream<RuleCase> selections() {
    return rules.cases().stream()
        .filter(rule -> rule.kind() == RuleCase.Kind.SELECTION && !rule.match().contains("fpenv"));
  }

  private void check(RuleCase rule, Consumer<Node> fault) {
    Witness matched = new Witness(rule);
    Witness selected = new Witness(rule);
    Node root = selected.result();
    Node replacement =
        selected.fold(rules.without(other -> !other.equals(rule)), new RuleObserver() {});
    assertThat(replacement).isNotNull();
    fault.accept(replacement);
    root.replaceAllUsesWith(replacement);
    root.erase();

    Random random = new Random(1);
    int judged = 0;
    // Only the solver's input is sure to meet what the witness assumes.
    for (int turn = 0; turn < (matched.assumptions().isEmpty() ? INPUTS : 1); turn++) {
      Map<String, Bits> input = new HashMap<>();
      for (Node argument : matched.function().arguments()) {
        Bits solved = Bits.of(argument.type().width(), matched.input(argument).get(0));
        input.put(
            argument.name(),
            turn == 0 || random.nextInt(4) == 0 ? solved : draw(argument.type(), random));
      }
      DagRun before = new DagRun(matched, input, MEANINGS);
      if (before.isDefined()) {
        judged++;
        DagRun after = new DagRun(selected, input, MEANINGS);
        assertWithMessage("%s on %s", rule.result(), input)
            .that(after.result())
            .isEqualTo(before.result());
        assertWithMessage("memory after %s on %s", rule.result(), input)
            .that(after.memoryNear(before))
            .isEqualTo(before.memoryNear(before));
      }
    }
    assertThat(judged).isGreaterThan(0);
  }

  private static Bits draw(Type type, Random random) {
    if (type.isFloat()) {
      return type.format()
          .fromDouble(random.nextInt(8) == 0 ? Double.NaN : random.nextInt(-9, 9) / 4.0);
    }
    int width = type.width();
    return random.nextBoolean()
        ? Bits.of(width, new BigInteger(width, random))
        : Bits.of(width, random.nextInt(-2, 8));
  }
}
