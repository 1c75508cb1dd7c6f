package dev.foldsmith.processor.check;

import dev.foldsmith.processor.model.Algebra;
import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.Exprs;
import dev.foldsmith.processor.model.Problem;
import dev.foldsmith.processor.model.Tag;
import dev.foldsmith.processor.model.TypeSets;
import dev.foldsmith.prover.claim.Claim;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.Licences;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The checks of a case that need no solver. */
public final class Shapes {
  /** Below this, a proof says next to nothing of wider integers. */
  private static final int MIN_BOUND = 4;

  private final Case source;

  private Shapes(Case source) {
    this.source = source;
  }

  /** The first thing that is wrong with the case's shape. */
  public static Optional<Problem> check(Case source) {
    Shapes shapes = new Shapes(source);
    return Stream.of(
            Exprs.only(Expr.Operation.class, source.expressions()).stream()
                .flatMap(shapes::operands),
            source.built().stream().flatMap(shapes::newNode),
            shapes.licences(),
            shapes.whole(),
            shapes.uses(),
            Effects.check(source),
            Acyclicity.check(source),
            Operands.check(source))
        .flatMap(problems -> problems)
        .findFirst();
  }

  private Stream<Problem> whole() {
    Expr.Operation root = source.claim().match();
    Expr replacement = source.replacement();
    if (replacement != null && Exprs.values(replacement).contains(root)) {
      return problem(
          Tag.CYCLE, "the replacement reads the node that it replaces, which makes a cycle");
    } else if (source.stages() == 0) {
      return problem(Tag.DECLARATION, "the rule has no stage in which it can run");
    } else if (source.claim().standard() instanceof Claim.Bounded bounded
        && bounded.width() < MIN_BOUND) {
      return problem(
          Tag.DECLARATION, "a @Bounded rule must be proved up to at least " + MIN_BOUND + " bits");
    } else if (source.claim().standard() instanceof Claim.Licensed) {
      if (replacement == null) {
        return problem(Tag.LICENCE, "a fact must hold exactly, so it cannot be @Licensed");
      } else if ((Exprs.fixedFlags(root) & Flags.LICENCES) == 0) {
        return problem(
            Tag.LICENCE, "a @Licensed rule's root must require REASSOC, CONTRACT, ARCP or AFN");
      }
    }
    return Stream.empty();
  }

  /**
   * A proof lets a hint have any answer, so it cannot see one that the match itself contradicts.
   */
  private Stream<Problem> uses() {
    List<Expr> operands =
        source.matched().stream()
            .filter(user -> !(user instanceof Expr.Operation node && node.op() == Op.AFTER))
            .flatMap(user -> user.operands().stream())
            .toList();
    List<Expr.Static> required =
        source.claim().guards().stream().flatMap(guard -> guard.conjuncts().stream()).toList();
    return Exprs.only(Expr.Hint.class, required).stream()
        .filter(hint -> hint.kind() == Expr.Hint.Kind.ONE_USE)
        .map(Expr.Hint::subject)
        .filter(value -> Collections.frequency(operands, value) > 1)
        .flatMap(
            value ->
                problem(
                    Tag.UNREACHABLE,
                    Algebra.brief(value)
                        + " cannot have one use, as the match itself uses it more than once"));
  }

  private Stream<Problem> operands(Expr.Operation node) {
    if (node.op() == Op.MACHINE) {
      return Stream.empty();
    }
    List<Signature.Slot> slots = node.op().signature().operands();
    int last = slots.size() - 1;
    if ((slots.get(last) == Signature.Slot.IMMEDIATE
            || node.op() == Op.PTR_INDEX
            || node.op() == Op.ADDRESS)
        && !(node.operands().get(last) instanceof Expr.Static)) {
      return problem(Tag.TYPES, "the last operand of " + Algebra.of(node) + " must be a constant");
    }
    if (canFit(node)) {
      return Stream.empty();
    }
    return problem(
        Tag.TYPES, "there are no types at which " + Algebra.of(node) + " is a valid cast");
  }

  private static boolean canFit(Expr.Operation cast) {
    Expr operand = cast.operands().get(0);
    List<Type> results = TypeSets.candidates(cast.type());
    return results.isEmpty()
        || TypeSets.candidates(operand.type()).isEmpty()
        || TypeSets.candidates(operand.type()).stream()
            .anyMatch(
                from ->
                    operand.type().equals(cast.type())
                        ? Exprs.converts(cast.op(), from, from)
                        : results.stream().anyMatch(to -> Exprs.converts(cast.op(), from, to)));
  }

  private Stream<Problem> newNode(Expr.Operation node) {
    if (node.op().form() == Op.Form.LIBRARY && !node.equals(source.rebuiltCall())) {
      return problem(
          Tag.MATCH,
          Algebra.name(node.op())
              + " has no intrinsic, so it can be built only in place of a root that calls it");
    }
    return Stream.empty();
  }

  private Stream<Problem> licences() {
    Expr.Operation root =
        source.entry() instanceof Expr.Operation entry ? entry : source.claim().match();
    return Licences.firstTaken(source.meant(), root).stream()
        .flatMap(
            taken ->
                problem(
                    Tag.LICENCE,
                    "the new "
                        + Algebra.name(taken.node().op())
                        + " may have "
                        + Algebra.flag(taken.flag())
                        + " where the root does not; name the root in withFlagsOf(...) too"));
  }

  private Stream<Problem> problem(Tag tag, String message) {
    return Stream.of(new Problem(tag, source.site(), message));
  }
}
