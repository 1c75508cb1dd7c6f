package dev.foldsmith.prover.smt;

import dev.foldsmith.prover.term.FloatCall;
import dev.foldsmith.prover.term.Kind;
import dev.foldsmith.prover.term.Rewriter;
import dev.foldsmith.prover.term.Term;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatOp;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Hides costly calls behind variables, of which the solver knows only that equal arguments give
 * equal results. That allows more models, so "unsatisfiable" carries over to the real formula.
 */
final class Abstraction extends Rewriter {
  private record Hidden(Term call, List<Term> arguments, Term result) {}

  private final Predicate<Term> hides;
  private final List<Hidden> hidden = new ArrayList<>();

  Abstraction(Predicate<Term> hides) {
    this.hides = hides;
  }

  static boolean mayHide(Kind kind) {
    return switch (kind) {
      case TIMES, TIMES_OVERFLOWS, UDIV, UREM, FLOAT, UNKNOWN -> true;
      default -> false;
    };
  }

  @Override
  protected Term rewrite(Term term) {
    List<Term> operands = apply(term.operands());
    if (!hides.test(term)) {
      return term.with(operands);
    }
    Term result = term.terms().variable("call " + hidden.size(), term.width());
    hidden.add(new Hidden(term, operands, result));
    return result;
  }

  /** That the calls hidden so far are functions. */
  List<Term> congruences() {
    List<Term> facts = new ArrayList<>();
    for (int i = 0; i < hidden.size(); i++) {
      Hidden one = hidden.get(i);
      for (Hidden other : hidden.subList(0, i)) {
        if (areOneFunction(one.call, other.call)) {
          Term same = areEqual(one.arguments, other.arguments);
          int commuting = firstCommutingOperand(one.call);
          if (commuting >= 0) {
            List<Term> swapped = new ArrayList<>(other.arguments);
            Collections.swap(swapped, commuting, commuting + 1);
            same = same.or(areEqual(one.arguments, swapped));
          }
          facts.add(same.implies(one.result.eq(other.result)));
        }
      }
    }
    return facts;
  }

  private static boolean areOneFunction(Term one, Term other) {
    return one.kind() == other.kind()
        && one.detail().equals(other.detail())
        && one.width().equals(other.width())
        && one.operands().stream()
            .map(Term::width)
            .toList()
            .equals(other.operands().stream().map(Term::width).toList());
  }

  private static int firstCommutingOperand(Term call) {
    if (call.detail() instanceof FloatCall.Compute compute) {
      FloatOp op = compute.op();
      return op == FloatOp.ADD || op == FloatOp.MULTIPLY || op == FloatOp.FUSED_MULTIPLY_ADD
          ? 1
          : -1;
    }
    return call.kind().isCommutative() ? 0 : -1;
  }

  private static Term areEqual(List<Term> these, List<Term> those) {
    Term all = these.get(0).eq(those.get(0));
    for (int i = 1; i < these.size(); i++) {
      all = all.and(these.get(i).eq(those.get(i)));
    }
    return all;
  }

  /** The model of the real formula in which each hidden call gives what its variable holds. */
  Model model(Map<String, Bits> values) {
    Rewriter evaluator = new Model(values).evaluator(Set.of());
    Map<Model.Call, Bits> calls = new HashMap<>();
    for (Hidden each : hidden) {
      List<Bits> arguments = evaluator.apply(each.arguments).stream().map(Term::value).toList();
      calls.put(
          new Model.Call(each.call.kind(), each.call.detail(), arguments),
          evaluator.apply(each.result).value());
    }
    return new Model(values, calls);
  }
}
