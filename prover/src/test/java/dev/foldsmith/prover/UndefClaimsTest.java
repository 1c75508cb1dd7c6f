package dev.foldsmith.prover;

import static com.google.common.truth.Truth.assertThat;
import static dev.foldsmith.prover.Claims.BOOL;
import static dev.foldsmith.prover.Claims.INT;
import static dev.foldsmith.prover.Claims.fact;
import static dev.foldsmith.prover.Claims.fold;
import static dev.foldsmith.prover.Claims.integer;
import static dev.foldsmith.prover.Claims.known;
import static dev.foldsmith.prover.Claims.node;
import static dev.foldsmith.prover.Claims.variable;
import static dev.foldsmith.prover.Claims.word;
import static dev.foldsmith.prover.Counterexample.Failure.FACT_FALSE;
import static dev.foldsmith.prover.Counterexample.Failure.MORE_POISON;
import static dev.foldsmith.prover.Counterexample.Failure.UNDEF_READ_TWICE;
import static dev.foldsmith.prover.Counterexample.Failure.VALUE_DIFFERS;
import static dev.foldsmith.prover.Verdicts.proved;
import static dev.foldsmith.prover.Verdicts.refuted;
import static dev.foldsmith.runtime.analysis.Analysis.NOT_POISON;
import static dev.foldsmith.runtime.analysis.Analysis.NOT_UNDEF;
import static dev.foldsmith.runtime.analysis.Analysis.ZEROS;
import static dev.foldsmith.runtime.ir.Op.ADD;
import static dev.foldsmith.runtime.ir.Op.AND;
import static dev.foldsmith.runtime.ir.Op.FREEZE;
import static dev.foldsmith.runtime.ir.Op.MUL;
import static dev.foldsmith.runtime.ir.Op.SELECT;
import static dev.foldsmith.runtime.ir.Op.SUB;
import static dev.foldsmith.runtime.ir.Op.XOR;

import dev.foldsmith.prover.claim.Expr;
import org.junit.jupiter.api.Test;

final class UndefClaimsTest {
  private final Expr.Variable x = variable("x", INT);
  private final Expr.Variable y = variable("y", INT);

  @Test
  void aSecondReadMayDiffer() {
    Expr.Operation doubled = node(MUL, x, integer(2, INT));
    proved(fold(doubled, node(ADD, x, x), known(NOT_UNDEF, x)));
    assertThat(refuted(UNDEF_READ_TWICE, fold(doubled, node(ADD, x, x))).describe("x * 2", "x + x"))
        .contains("counterexample: x = undef (i8, read as 0 and as 1)");
  }

  @Test
  void readsAreCountedAlongEveryPath() {
    Expr.Operation shared = node(XOR, x, y);
    refuted(UNDEF_READ_TWICE, fold(node(MUL, shared, integer(2, INT)), node(ADD, shared, shared)));
    Expr.Operation frozen = node(FREEZE, x);
    proved(fold(node(MUL, frozen, integer(2, INT)), node(ADD, frozen, frozen)));
  }

  @Test
  void theMatchMayReadAsTheReplacementDoes() {
    proved(
        fold(
            node(SUB, node(XOR, x, y), x),
            node(ADD, node(XOR, y, x), node(SUB, integer(0, INT), x))));
  }

  @Test
  void aFreezeChoosesOnce() {
    Expr.Operation freeze = node(FREEZE, x);
    proved(fold(freeze, x, known(NOT_POISON, x), known(NOT_UNDEF, x)));
    refuted(UNDEF_READ_TWICE, fold(freeze, x, known(NOT_POISON, x)));
    refuted(MORE_POISON, fold(freeze, x, known(NOT_UNDEF, x)));
    proved(fold(node(FREEZE, freeze), freeze));
    proved(fold(node(FREEZE, new Expr.Poison(INT)), integer(0, INT)));
  }

  @Test
  void aFreezeThatOthersSeeIsNotChosenAgain() {
    Expr.Operation freeze = node(FREEZE, x);
    Expr.Operation match = node(XOR, freeze, integer(1, INT));
    Expr.Operation sunk = node(FREEZE, node(XOR, x, integer(1, INT)));
    proved(fold(match, sunk, new Expr.Hint(Expr.Hint.Kind.ONE_USE, freeze)));
    refuted(VALUE_DIFFERS, fold(match, sunk));
  }

  @Test
  void theUndefConstant() {
    Expr undef = new Expr.Undef(INT);
    proved(fold(node(ADD, x, undef), undef));
    proved(fold(node(AND, x, undef), integer(0, INT)));
    refuted(VALUE_DIFFERS, fold(node(AND, x, undef), undef));
  }

  @Test
  void poisonDoesNotPassASelect() {
    Expr.Variable c = variable("c", BOOL);
    Expr.Variable d = variable("d", BOOL);
    Expr.Operation both = node(SELECT, c, d, integer(0, BOOL));
    proved(fold(both, node(AND, c, d), known(NOT_POISON, d)));
    refuted(MORE_POISON, fold(both, node(AND, c, d)));
  }

  @Test
  void aFactMayNeedReadsToAgree() {
    assertThat(proved(fact(node(XOR, x, x), ZEROS, integer(-1, INT))).needsAgreeingReads())
        .isTrue();
    assertThat(proved(fact(node(AND, x, x), ZEROS, known(ZEROS, x))).needsAgreeingReads())
        .isFalse();
  }

  @Test
  void notUndefIsProvedFromTwoReads() {
    Expr.Static yes = integer(1, BOOL);
    proved(fact(node(FREEZE, x), NOT_UNDEF, yes));
    proved(fact(node(ADD, x, y), NOT_UNDEF, word("and", known(NOT_UNDEF, x), known(NOT_UNDEF, y))));
    refuted(FACT_FALSE, fact(node(ADD, x, y), NOT_UNDEF, known(NOT_UNDEF, x)));
  }
}
