package dev.foldsmith.prover;

import static com.google.common.truth.Truth.assertThat;
import static dev.foldsmith.prover.Claims.BOOL;
import static dev.foldsmith.prover.Claims.I32;
import static dev.foldsmith.prover.Claims.INT;
import static dev.foldsmith.prover.Claims.PREDICATE;
import static dev.foldsmith.prover.Claims.by;
import static dev.foldsmith.prover.Claims.call;
import static dev.foldsmith.prover.Claims.compare;
import static dev.foldsmith.prover.Claims.constant;
import static dev.foldsmith.prover.Claims.copying;
import static dev.foldsmith.prover.Claims.fact;
import static dev.foldsmith.prover.Claims.fold;
import static dev.foldsmith.prover.Claims.icmp;
import static dev.foldsmith.prover.Claims.integer;
import static dev.foldsmith.prover.Claims.integers;
import static dev.foldsmith.prover.Claims.known;
import static dev.foldsmith.prover.Claims.node;
import static dev.foldsmith.prover.Claims.test;
import static dev.foldsmith.prover.Claims.tree;
import static dev.foldsmith.prover.Claims.variable;
import static dev.foldsmith.prover.Claims.with;
import static dev.foldsmith.prover.Claims.word;
import static dev.foldsmith.prover.Counterexample.Failure.FACT_FALSE;
import static dev.foldsmith.prover.Counterexample.Failure.MORE_POISON;
import static dev.foldsmith.prover.Counterexample.Failure.NEW_UNDEFINED_BEHAVIOUR;
import static dev.foldsmith.prover.Counterexample.Failure.VALUE_DIFFERS;
import static dev.foldsmith.prover.Verdicts.proved;
import static dev.foldsmith.prover.Verdicts.refuted;
import static dev.foldsmith.runtime.analysis.Analysis.ZEROS;
import static dev.foldsmith.runtime.ir.Flags.NSW;
import static dev.foldsmith.runtime.ir.Flags.NUW;
import static dev.foldsmith.runtime.ir.Flags.WRAP;
import static dev.foldsmith.runtime.ir.Op.ADD;
import static dev.foldsmith.runtime.ir.Op.AND;
import static dev.foldsmith.runtime.ir.Op.ASHR;
import static dev.foldsmith.runtime.ir.Op.ICMP;
import static dev.foldsmith.runtime.ir.Op.LSHR;
import static dev.foldsmith.runtime.ir.Op.MUL;
import static dev.foldsmith.runtime.ir.Op.OR;
import static dev.foldsmith.runtime.ir.Op.OVERFLOW_BIT;
import static dev.foldsmith.runtime.ir.Op.SDIV;
import static dev.foldsmith.runtime.ir.Op.SEXT;
import static dev.foldsmith.runtime.ir.Op.SHL;
import static dev.foldsmith.runtime.ir.Op.SMIN;
import static dev.foldsmith.runtime.ir.Op.TRUNC;
import static dev.foldsmith.runtime.ir.Op.UADD_WITH_OVERFLOW;
import static dev.foldsmith.runtime.ir.Op.UDIV;
import static dev.foldsmith.runtime.ir.Op.UMAX;
import static dev.foldsmith.runtime.ir.Op.UMIN;
import static dev.foldsmith.runtime.ir.Op.UREM;
import static dev.foldsmith.runtime.ir.Op.WRAPPED_RESULT;
import static dev.foldsmith.runtime.ir.Op.XOR;
import static dev.foldsmith.runtime.ir.Op.ZEXT;

import dev.foldsmith.prover.claim.Claim;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.semantics.Predicates;
import java.util.List;
import org.junit.jupiter.api.Test;

final class IntegerClaimsTest {
  private final Expr.Variable x = variable("x", INT);
  private final Expr.Variable y = variable("y", INT);
  private final Expr.Constant a = constant("a", INT);
  private final Expr.Constant b = constant("b", INT);
  private final Expr.Static width = word("bitWidth", a);
  private final TypeRef wide = integers("W");

  @Test
  void bitwiseAlgebra() {
    Expr.Operation match = node(XOR, node(AND, x, y), node(OR, x, y));
    proved(fold(match, node(XOR, x, y)));
    refuted(VALUE_DIFFERS, fold(match, node(OR, x, y)));
  }

  @Test
  void everyWidthIsCovered() {
    for (int bits : List.of(1, 37, 64, 128)) {
      Expr.Static onlyThere = test("eq", width, integer(bits, INT));
      Expr.Static mask = word("pick", onlyThere, integer(0, INT), integer(-1, INT));
      Expr.Static isThatWide =
          test("hasWidthOf", a, integer(0, new TypeRef.Fixed(Type.integer(bits))));
      Counterexample found =
          refuted(VALUE_DIFFERS, fold(node(OR, x, a), node(AND, node(OR, x, a), mask), isThatWide));
      assertThat(found.input().typeOf(INT)).isEqualTo(Type.integer(bits));
    }
  }

  @Test
  void aFaultAtOneWidthAloneIsFound() {
    Expr.Static isOdd = test("hasWidthOf", a, integer(0, new TypeRef.Fixed(Type.integer(53))));
    Expr.Static sum = word("pick", isOdd, a, word("xor", a, b));
    Counterexample found =
        refuted(VALUE_DIFFERS, fold(node(XOR, node(XOR, x, a), b), node(XOR, x, sum)));
    assertThat(found.input().typeOf(INT)).isEqualTo(Type.integer(53));
  }

  @Test
  void flagsAreKeptOnlyWhereTheyHold() {
    Expr.Operation inner = node(ADD, x, a);
    Expr.Operation outer = node(ADD, inner, b);
    Expr.Operation merged = with(NSW, node(ADD, x, word("plus", a, b)), inner, outer);
    proved(fold(outer, merged, word("not", test("plusOverflowsSigned", a, b))));
    Example input = refuted(MORE_POISON, fold(outer, merged)).input();
    assertThat(input.flagsOf(inner)).isEqualTo(NSW);
    assertThat(input.typeOf(INT)).isEqualTo(Type.I8);
  }

  @Test
  void shiftsMerge() {
    Expr.Operation inner = node(SHL, x, a);
    Expr.Operation outer = node(SHL, inner, b);
    Expr.Operation merged = with(NUW, node(SHL, x, word("plus", a, b)), inner, outer);
    proved(fold(outer, merged, test("ult", word("plus", a, b), width)));
    refuted(MORE_POISON, fold(outer, merged));
  }

  @Test
  void powersOfTwoBecomeShifts() {
    Expr.Static power = test("isPowerOfTwo", a);
    Expr.Static exponent = word("trailingZeros", a);
    Expr.Operation product = node(MUL, x, a);
    Expr.Operation shifted = copying(WRAP, node(SHL, x, exponent), product);
    proved(fold(product, shifted, power, word("not", test("isNegative", a))));
    refuted(MORE_POISON, fold(product, shifted, power));
    proved(fold(node(UDIV, x, a), node(LSHR, x, exponent), power));
    refuted(VALUE_DIFFERS, fold(node(SDIV, x, a), node(ASHR, x, exponent), power));
    proved(fold(node(UREM, x, a), node(AND, x, word("minus", a, integer(1, INT))), power));
  }

  @Test
  void productsFollowTheRingLaws() {
    Expr.Operation match = node(MUL, node(ADD, x, a), b);
    proved(fold(match, node(ADD, node(MUL, x, b), word("times", a, b))));
    refuted(VALUE_DIFFERS, fold(match, node(ADD, node(MUL, x, b), a)));
  }

  @Test
  void undefinedBehaviourMayGoButNotCome() {
    proved(fold(node(UDIV, x, x), integer(1, INT)));
    refuted(
        NEW_UNDEFINED_BEHAVIOUR,
        fold(node(AND, x, integer(0, INT)), node(UREM, integer(0, INT), x)));
    Expr.Operation shared = node(UDIV, x, y);
    proved(fold(node(OR, shared, integer(0, INT)), shared));
  }

  @Test
  void castsAtEveryTripleOfWidths() {
    TypeRef out = integers("O");
    Expr.Operation match = node(TRUNC, out, node(ZEXT, wide, x));
    proved(fold(match, node(ZEXT, out, x)));
    proved(fold(match, node(TRUNC, out, x)));
    refuted(VALUE_DIFFERS, fold(match, node(SEXT, out, x)));
  }

  @Test
  void predicatesAreVariables() {
    Expr.Constant p = constant("p", PREDICATE);
    Expr.Constant c = constant("c", wide);
    Expr.Operation match = compare(ICMP, p, node(ZEXT, wide, x), c);
    Expr.Static fits = test("fitsUnsigned", c, integer(0, INT));
    Expr.Static narrow = word("zextOrTrunc", c, integer(0, INT));
    proved(
        fold(
            match,
            compare(ICMP, call(Predicates.class, "unsigned", PREDICATE, p), x, narrow),
            fits));
    refuted(VALUE_DIFFERS, fold(match, compare(ICMP, p, x, narrow), fits));
  }

  @Test
  void factsUseKnownBits() {
    Expr.Static either = word("or", known(ZEROS, x), known(ZEROS, y));
    assertThat(proved(fact(node(AND, x, y), ZEROS, either)).needsAgreeingReads()).isFalse();
    refuted(FACT_FALSE, fact(node(OR, x, y), ZEROS, either));
    Expr.Static moved = word("or", word("shl", known(ZEROS, x), a), word("lowBits", a));
    proved(fact(node(SHL, x, a), ZEROS, moved));
    refuted(FACT_FALSE, fact(node(LSHR, x, a), ZEROS, moved));
  }

  @Test
  void pairsHaveTwoParts() {
    Expr.Operation checked = node(UADD_WITH_OVERFLOW, new TypeRef.Pair(INT), x, y);
    proved(fold(node(WRAPPED_RESULT, INT, checked), node(ADD, x, y)));
    refuted(VALUE_DIFFERS, fold(node(OVERFLOW_BIT, BOOL, checked), icmp(Predicate.ULT, x, y)));
  }

  @Test
  void impossibleClaimsAreUnreachable() {
    Verdict never = new Verdict.Unreachable();
    assertThat(Verdicts.of(fold(node(ADD, x, a), x, test("ult", a, a)))).isEqualTo(never);
    assertThat(Verdicts.of(fold(node(TRUNC, INT, node(TRUNC, wide, x)), x))).isEqualTo(never);
  }

  @Test
  void examplesAreOrdinary() {
    Expr.Operation inner = node(SHL, x, a);
    Expr.Static sum = word("plus", a, b);
    Example example =
        proved(
                fold(
                    node(SHL, inner, b),
                    node(SHL, x, sum),
                    test("ult", sum, width),
                    test("ugt", a, b)))
            .example();
    assertThat(example.typeOf(INT)).isEqualTo(Type.I32);
    assertThat(example.flagsOf(inner)).isEqualTo(0);
    assertThat(example.valueOf(a).unsignedLong()).isGreaterThan(example.valueOf(b).unsignedLong());
    assertThat(example.valueOf(b).unsignedLong()).isNoneOf(0L, 1L, 2L, 4L, 8L);
    assertThat(example.valueOf(sum).unsignedLong()).isLessThan(32);
  }

  @Test
  void aBoundedClaimIsTestedBeyondItsBound() {
    Claim.Standard bounded = new Claim.Bounded(4);
    proved(by(bounded, fold(node(UREM, node(UREM, x, y), y), node(UREM, x, y))));
    Expr.Static isWide = test("isWiderThan", a, integer(0, I32));
    Expr.Static factor = word("pick", isWide, a, word("times", a, b));
    refuted(VALUE_DIFFERS, by(bounded, fold(node(MUL, node(MUL, x, a), b), node(MUL, x, factor))));
    assertThat(Verdicts.of(by(bounded, fold(node(MUL, x, a), node(MUL, a, x), isWide))))
        .isInstanceOf(Verdict.Undecided.class);
  }

  @Test
  void aBoundedClaimIsTestedWhereChanceMissesItsGuard() {
    Expr.Static isWide = test("isWiderThan", a, integer(0, I32));
    Expr.Static factor = word("pick", isWide, a, word("times", a, b));
    Expr.Static isRare = test("eq", b, word("xor", a, integer(0x2a3c, INT)));
    refuted(
        VALUE_DIFFERS,
        by(
            new Claim.Bounded(4),
            fold(node(MUL, node(MUL, x, a), b), node(MUL, x, factor), isRare)));
  }

  @Test
  void treesAbsorbTheirLeaves() {
    for (Op op : List.of(SMIN, UMAX, AND, OR)) {
      Expr.Nested tree = tree(op, x);
      proved(fold(node(op, tree, x), tree));
    }
    Expr.Nested sum = tree(ADD, x);
    refuted(VALUE_DIFFERS, fold(node(ADD, sum, x), sum));
    Expr.Nested least = tree(UMIN, x);
    refuted(VALUE_DIFFERS, fold(node(UMAX, least, x), least));
  }
}
