package dev.foldsmith.processor;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import org.junit.jupiter.api.Test;

/** Holds the processor's verdict on mutants of true rules against exhaustive evaluation. */
final class MutationTest {
  private static final long SEED = 20270104;
  private static final int MUTANTS_OF_EACH_RULE = 12;

  private static final List<SmallRule> RULES =
      Stream.of(
              "(sub (add x y) y) -> x",
              "(add x (sub 0 y)) -> (sub x y)",
              "(lshr (shl.nuw x y) y) -> x",
              "(shl (lshr.exact x y) y) -> x",
              "(shl (shl x a) 1) -> (mul (shl x a) 2)",
              "(xor (and x y) (or x y)) -> (xor x y)",
              "(add (xor x -1) 1) -> (sub 0 x)",
              "(sub.nsw x (sub.nsw 0 y)) -> (add.nsw x y)",
              "(udiv (mul.nuw x y) y) -> x",
              "(urem x a) -> (and x (add a -1)) if isPowerOfTwo",
              "(add x a) -> (xor x a) if isSignedMin",
              "(sdiv x a) -> (sub.nsw 0 x) if isAllOnes",
              "(and (or x a) y) -> (and x y) if isZero")
          .map(SmallRule::parse)
          .toList();

  @Test
  void aMutantIsProvedExactlyIfItIsRight() {
    Random random = new Random(SEED);
    Set<SmallRule> distinct = new LinkedHashSet<>(RULES);
    for (SmallRule rule : RULES) {
      for (int i = 0; i < MUTANTS_OF_EACH_RULE; i++) {
        List<SmallRule> mutants = rule.mutants();
        distinct.add(mutants.get(random.nextInt(mutants.size())));
      }
    }
    List<SmallRule> all = List.copyOf(distinct);
    Compiled compiled =
        Compiled.rules(
            IntStream.range(0, all.size())
                .mapToObj(i -> all.get(i).java("r" + i))
                .collect(joining("\n")));

    Set<Long> refuted = new HashSet<>();
    for (Diagnostic<?> error : compiled.errors()) {
      String text = Compiled.text(error);
      // Mutants of one rule get in each other's way, but only once they are proved.
      assertThat(text).containsMatch("^\\[(unsound|shadowed|cycle)]");
      if (text.startsWith("[unsound]")) {
        refuted.add(error.getLineNumber());
      }
    }
    for (int i = 0; i < all.size(); i++) {
      assertWithMessage("whether this is refuted: %s", all.get(i).java("rule"))
          .that(refuted.contains(i + 1L))
          .isEqualTo(!all.get(i).holdsExhaustively());
    }
    assertThat(refuted.size()).isGreaterThan(RULES.size());
    assertThat(all.size() - refuted.size()).isGreaterThan(RULES.size());
  }
}
