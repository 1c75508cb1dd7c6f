package dev.foldsmith.processor.write;

import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.Exprs;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.number.Bits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out ahead of time which predicates a matched comparison may have. */
final class PossiblePredicates {
  private PossiblePredicates() {}

  static List<Predicate> of(Case source, Expr.Operation comparison) {
    return Arrays.stream(Predicate.values())
        .filter(each -> each.isFloat() == (comparison.op() != Op.ICMP))
        .filter(each -> allow(source, comparison, each))
        .toList();
  }

  /** False only if the predicate alone is enough to fail the match or a guard. */
  private static boolean allow(Case source, Expr.Operation comparison, Predicate predicate) {
    Expr.Static wanted = comparison.predicate();
    if (wanted instanceof Expr.PredicateLiteral literal) {
      return literal.predicate() == predicate;
    }
    return !(wanted instanceof Expr.Constant variable)
        || source.claim().guards().stream()
            .noneMatch(guard -> Bits.FALSE.equals(value(guard, variable, predicate)));
  }

  /** Null where it depends on anything else. */
  private static @Nullable Bits value(
      Expr.Static word, Expr.Constant variable, Predicate predicate) {
    if (word.equals(variable)) {
      return predicate.code();
    } else if (word instanceof Expr.PredicateLiteral literal) {
      return literal.predicate().code();
    } else if (word.equals(Exprs.TRUE) || word.equals(Exprs.FALSE)) {
      return Bits.of(word.equals(Exprs.TRUE));
    }
    if (!(word instanceof Expr.Computed computed)) {
      return null;
    }
    List<Bits> known = new ArrayList<>();
    for (Expr.Static argument : computed.arguments()) {
      Bits value = value(argument, variable, predicate);
      if (value != null) {
        known.add(value);
      }
    }
    if (known.size() == computed.arguments().size()) {
      return computed.computation().apply(null, known);
    }
    Bits decisive =
        switch (computed.computation().toString()) {
          case "Word.and" -> Bits.FALSE;
          case "Word.or" -> Bits.TRUE;
          default -> null;
        };
    return known.contains(decisive) ? decisive : null;
  }
}
