package dev.foldsmith.prover;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.foldsmith.prover.claim.Claim;
import java.nio.file.Path;

/** Asks one prover, whose cache is cleaned with the module and whose workers end with the JVM. */
final class Verdicts {
  private static final Prover PROVER = Prover.open(Path.of("target", "proofs"));

  private Verdicts() {}

  static Verdict of(Claim claim) {
    return PROVER.prove(claim);
  }

  static Verdict.Proved proved(Claim claim) {
    Verdict verdict = of(claim);
    Object shown =
        verdict instanceof Verdict.Refuted refuted
            ? refuted.counterexample().describe("match", "replacement")
            : verdict;
    assertWithMessage("%s", shown).that(verdict).isInstanceOf(Verdict.Proved.class);
    return (Verdict.Proved) verdict;
  }

  static Counterexample refuted(Counterexample.Failure failure, Claim claim) {
    Verdict verdict = of(claim);
    assertThat(verdict).isInstanceOf(Verdict.Refuted.class);
    Counterexample counterexample = ((Verdict.Refuted) verdict).counterexample();
    assertWithMessage("%s", counterexample.describe("match", "replacement"))
        .that(counterexample.failure())
        .isEqualTo(failure);
    return counterexample;
  }
}
