package dev.foldsmith.processor.check;

import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.Exprs;
import dev.foldsmith.processor.model.ProvedCase;
import dev.foldsmith.processor.model.Substitution;
import dev.foldsmith.processor.model.TypeSets;
import dev.foldsmith.prover.claim.Computation;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.semantics.Predicates;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * One way to lay the match of an earlier case over that of a later one. It errs toward finding
 * none.
 *
 * @param equalities pairs of constants, the earlier case's and the later one's, that must be equal
 * @param flags what the later case's nodes must have
 */
record Overlap(
    Map<Expr, Expr> exprs,
    Map<TypeRef, TypeRef> types,
    Map<Expr.Static, Expr.Static> equalities,
    List<Expr.Static> flags) {

  /** For each way: the condition, in the later case's terms, under which the earlier one fires. */
  static Stream<Expr.Static> conditions(ProvedCase earlier, ProvedCase later) {
    if (isPickier(earlier, later)) {
      return Stream.empty();
    }
    Case source = earlier.source();
    return new Overlap(Map.of(), Map.of(), Map.of(), List.of())
        .lay(source.claim().match(), later.source().claim().match())
        .map(overlap -> overlap.condition(source));
  }

  /** Whether the earlier matcher can decline for a reason that its guards do not show. */
  private static boolean isPickier(ProvedCase earlier, ProvedCase later) {
    Case source = earlier.source();
    boolean asksAnalyses = !Exprs.only(Expr.Known.class, source.expressions()).isEmpty();
    return (earlier.kind() == RuleCase.Kind.COMBINATION
            && later.kind() == RuleCase.Kind.SIMPLIFICATION)
        || (later.source().stages() & ~source.stages()) != 0
        || (later.proof().keepsErrno() && !earlier.proof().keepsErrno())
        || (asksAnalyses && yieldsConstant(later.source()) && !yieldsConstant(source))
        || source.built().stream().anyMatch(Overlap::mayBeIllTyped);
  }

  private static boolean yieldsConstant(Case fold) {
    return Exprs.isConstant(Objects.requireNonNull(fold.replacement()));
  }

  /** Casts between integers are left out, as {@link #castsFit} speaks for them. */
  private static boolean mayBeIllTyped(Expr.Operation node) {
    return switch (node.op().signature()) {
      case FP_WIDEN, FP_NARROW, REINTERPRET, FIELD_READ, FIELD_WRITE, INT_ORDER -> true;
      default -> node.op() == Op.BSWAP;
    };
  }

  /** That each new extension widens and each new truncation narrows, or the case does not fire. */
  static List<Expr.Static> castsFit(Case source) {
    List<Expr.Static> conditions = new ArrayList<>();
    for (Expr.Operation node : source.built()) {
      Signature signature = node.op().signature();
      if (signature == Signature.INT_WIDEN || signature == Signature.INT_NARROW) {
        Expr.Static from = new Expr.IntLiteral(BigInteger.ZERO, node.operands().get(0).type());
        Expr.Static to = new Expr.IntLiteral(BigInteger.ZERO, node.type());
        conditions.add(
            signature == Signature.INT_WIDEN
                ? test("isWiderThan", to, from)
                : test("isWiderThan", from, to));
      }
    }
    return conditions;
  }

  private static Expr.Static test(String name, Expr.Static left, Expr.Static right) {
    return new Expr.Computed(Computation.ofWords(name), List.of(left, right), Exprs.TRUTH);
  }

  private Expr.Static condition(Case earlier) {
    Substitution substitution = new Substitution(exprs, types);
    List<Expr.Static> all = new ArrayList<>(flags);
    all.addAll(substitution.words(earlier.claim().guards()));
    all.addAll(substitution.words(castsFit(earlier)));
    equalities.forEach(
        (wanted, found) -> all.add(test("eq", substitution.words(List.of(wanted)).get(0), found)));
    return all.stream().reduce(Exprs.TRUE, Exprs::and);
  }

  private Stream<Overlap> lay(Expr pattern, Expr subject) {
    return layType(pattern.type(), subject.type())
        .flatMap(typed -> typed.layValue(pattern, subject));
  }

  private Stream<Overlap> layType(TypeRef pattern, TypeRef subject) {
    if (pattern instanceof TypeRef.Pair one && subject instanceof TypeRef.Pair other) {
      return layType(one.integer(), other.integer());
    }
    List<Type> possible = TypeSets.candidates(subject);
    boolean fits =
        pattern instanceof TypeRef.Aggregate
            ? subject instanceof TypeRef.Aggregate
            : !possible.isEmpty() && TypeSets.candidates(pattern).containsAll(possible);
    if (!fits || pattern instanceof TypeRef.Fixed) {
      return fits ? Stream.of(this) : Stream.empty();
    }
    return with(types, pattern, subject).map(more -> new Overlap(exprs, more, equalities, flags));
  }

  private Stream<Overlap> layValue(Expr pattern, Expr subject) {
    if (pattern instanceof Expr.Static wanted) {
      if (!(subject instanceof Expr.Static found)) {
        return Stream.empty();
      }
      return wanted instanceof Expr.Constant && !exprs.containsKey(wanted)
          ? bind(wanted, found)
          : with(equalities, wanted, found).map(more -> new Overlap(exprs, types, more, flags));
    } else if (pattern instanceof Expr.Variable || exprs.containsKey(pattern)) {
      return bind(pattern, subject);
    } else if (pattern instanceof Expr.Operation node) {
      return subject instanceof Expr.Operation other && other.op() == node.op()
          ? bind(node, other).flatMap(bound -> bound.requiring(node, other).layParts(node, other))
          : Stream.empty();
    }
    boolean isSameConstant =
        !(pattern instanceof Expr.Nested) && pattern.getClass() == subject.getClass();
    return isSameConstant ? Stream.of(this) : Stream.empty();
  }

  private Overlap requiring(Expr.Operation node, Expr.Operation other) {
    List<Expr.Static> more = new ArrayList<>(flags);
    node.flags().forEach(setting -> more.add(new Expr.HasFlag(other, setting.flag())));
    return new Overlap(exprs, types, equalities, more);
  }

  private Stream<Overlap> layParts(Expr.Operation node, Expr.Operation other) {
    Stream<Overlap> straight = layAll(parts(node, false), parts(other, false));
    return node.op().isCommutative()
        ? Stream.concat(straight, layAll(parts(node, false), parts(other, true)))
        : straight;
  }

  private static List<Expr> parts(Expr.Operation node, boolean isSwapped) {
    List<Expr> parts = new ArrayList<>(node.operands());
    if (isSwapped) {
      Collections.swap(parts, 0, 1);
    }
    Expr.Static predicate = node.predicate();
    if (predicate != null) {
      parts.add(isSwapped ? swapped(predicate) : predicate);
    }
    return parts;
  }

  private static Expr.Static swapped(Expr.Static predicate) {
    return new Expr.Computed(
        Computation.of(Predicates.class, "swapped"), List.of(predicate), predicate.type());
  }

  private Stream<Overlap> layAll(List<Expr> patterns, List<Expr> subjects) {
    Stream<Overlap> ways = Stream.of(this);
    for (int i = 0; i < patterns.size(); i++) {
      Expr pattern = patterns.get(i);
      Expr subject = subjects.get(i);
      ways = ways.flatMap(way -> way.lay(pattern, subject));
    }
    return ways;
  }

  private Stream<Overlap> bind(Expr pattern, Expr subject) {
    return with(exprs, pattern, subject).map(more -> new Overlap(more, types, equalities, flags));
  }

  /** The map with one more entry, unless it has another value for the key. */
  private static <T> Stream<Map<T, T>> with(Map<T, T> map, T key, T value) {
    Map<T, T> more = new LinkedHashMap<>(map);
    T earlier = more.put(key, value);
    return earlier == null || earlier.equals(value) ? Stream.of(more) : Stream.empty();
  }
}
