package dev.foldsmith.prover;

import static com.google.common.truth.Truth.assertThat;
import static dev.foldsmith.prover.Claims.I32;
import static dev.foldsmith.prover.Claims.I64;
import static dev.foldsmith.prover.Claims.PTR;
import static dev.foldsmith.prover.Claims.constant;
import static dev.foldsmith.prover.Claims.fold;
import static dev.foldsmith.prover.Claims.icmp;
import static dev.foldsmith.prover.Claims.node;
import static dev.foldsmith.prover.Claims.test;
import static dev.foldsmith.prover.Claims.variable;
import static dev.foldsmith.prover.Claims.with;
import static dev.foldsmith.prover.Claims.word;
import static dev.foldsmith.prover.Counterexample.Failure.MORE_POISON;
import static dev.foldsmith.prover.Counterexample.Failure.VALUE_DIFFERS;
import static dev.foldsmith.prover.Verdicts.proved;
import static dev.foldsmith.prover.Verdicts.refuted;
import static dev.foldsmith.runtime.ir.Flags.INBOUNDS;
import static dev.foldsmith.runtime.ir.Flags.NUSW;
import static dev.foldsmith.runtime.ir.Flags.NUW;
import static dev.foldsmith.runtime.ir.Op.EXTRACT_VALUE;
import static dev.foldsmith.runtime.ir.Op.INSERT_VALUE;
import static dev.foldsmith.runtime.ir.Op.INTTOPTR;
import static dev.foldsmith.runtime.ir.Op.PTRTOINT;
import static dev.foldsmith.runtime.ir.Op.PTR_ADD;
import static dev.foldsmith.runtime.ir.Op.SELECT;

import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.semantics.Values;
import java.util.List;
import org.junit.jupiter.api.Test;

final class MemoryClaimsTest {
  private final Expr.Variable p = variable("p", PTR);
  private final TypeRef struct = new TypeRef.Aggregate("S");
  private final TypeRef field =
      new TypeRef.Variable("V", List.of(Type.I32, Type.I8, Type.FLOAT, Type.PTR));
  private final Expr.Variable whole = variable("whole", struct);
  private final Expr.Constant i = constant("i", I32);
  private final Expr.Constant j = constant("j", I32);

  @Test
  void offsetsMergeWithSomeFlags() {
    Expr.Constant a = constant("a", I64);
    Expr.Constant b = constant("b", I64);
    Expr.Operation inner = node(PTR_ADD, PTR, p, a);
    Expr.Operation outer = node(PTR_ADD, PTR, inner, b);
    Expr.Operation merged = node(PTR_ADD, PTR, p, word("plus", a, b));
    proved(fold(outer, with(NUW, with(INBOUNDS, merged, inner, outer), inner, outer)));
    refuted(MORE_POISON, fold(outer, with(NUSW, merged, inner, outer)));
    refuted(MORE_POISON, fold(outer, with(INBOUNDS, merged, outer)));
  }

  @Test
  void anEqualAddressIsNotTheSamePointer() {
    Expr.Variable q = variable("q", PTR);
    refuted(VALUE_DIFFERS, fold(node(SELECT, icmp(Predicate.EQ, p, q), p, q), q));
    refuted(VALUE_DIFFERS, fold(node(INTTOPTR, PTR, node(PTRTOINT, I64, p)), p));
    Expr.Variable x = variable("x", I64);
    proved(fold(node(PTRTOINT, I64, node(INTTOPTR, PTR, x)), x));
  }

  @Test
  void aFieldIsWhatWasPutThere() {
    Expr.Variable value = variable("value", field);
    Expr.Operation match =
        node(EXTRACT_VALUE, field, node(INSERT_VALUE, struct, whole, value, i), j);
    proved(fold(match, value, test("eq", i, j)));
    refuted(VALUE_DIFFERS, fold(match, value));
  }

  @Test
  void otherFieldsAreUntouched() {
    Expr.Variable value = variable("value", I64);
    Expr.Operation match =
        node(EXTRACT_VALUE, field, node(INSERT_VALUE, struct, whole, value, i), j);
    Example example =
        proved(fold(match, node(EXTRACT_VALUE, field, whole, j), test("ne", i, j))).example();
    Type type = example.typeOf(struct);
    assertThat(type.member((int) example.valueOf(i).unsignedLong())).isEqualTo(Type.I64);
    assertThat(Values.members(example.valueOf(whole))).hasSize((int) type.length());
  }

  @Test
  void puttingAFieldBackChangesNothing() {
    for (TypeRef type : List.of(field, new TypeRef.Aggregate("Inner"))) {
      Expr.Operation taken = node(EXTRACT_VALUE, type, whole, i);
      proved(fold(node(INSERT_VALUE, struct, whole, taken, i), whole));
      refuted(VALUE_DIFFERS, fold(node(INSERT_VALUE, struct, whole, taken, j), whole));
    }
  }

  @Test
  void anAggregateMayHaveMoreFieldsThanAreNamed() {
    Expr.Variable value = variable("value", I32);
    Expr.Operation match = node(INSERT_VALUE, struct, whole, value, i);
    refuted(
        MORE_POISON, fold(match, node(INSERT_VALUE, struct, new Expr.Poison(struct), value, i)));
  }
}
