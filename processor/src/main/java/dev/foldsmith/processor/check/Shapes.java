package dev.foldsmith.processor.check;

import dev.foldsmith.processor.model.Algebra;
import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.Exprs;
import dev.foldsmith.processor.model.Problem;
import dev.foldsmith.processor.model.Tag;
import dev.foldsmith.processor.model.TypeSets;
import dev.foldsmith.prover.claim.Claim;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import java.util.List;
import java.util.Optional;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/** The checks of a case that need no solver. */
public final class Shapes {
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
            shapes.whole())
        .flatMap(problems -> problems)
        .findFirst();
  }

  private Stream<Problem> whole() {
    Expr.Operation root = source.claim().match();
    Expr replacement = source.replacement();
    if (replacement != null && Exprs.values(replacement).contains(root)) {
      return problem(
          Tag.CYCLE, "the replacement reads the node that it replaces, which makes a cycle");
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

  private Stream<Problem> operands(Expr.Operation node) {
    List<Signature.Slot> slots = node.op().signature().operands();
    int last = slots.size() - 1;
    if ((slots.get(last) == Signature.Slot.IMMEDIATE || node.op() == Op.PTR_INDEX)
        && !(node.operands().get(last) instanceof Expr.Static)) {
      return problem(Tag.TYPES, "the last operand of " + Algebra.of(node) + " must be a constant");
    }
    BiPredicate<Type, Type> fits =
        switch (node.op().signature()) {
          case INT_WIDEN, FP_WIDEN -> (from, to) -> from.width() < to.width();
          case INT_NARROW, FP_NARROW -> (from, to) -> from.width() > to.width();
          case REINTERPRET -> (from, to) -> from.width() == to.width();
          default -> null;
        };
    if (fits == null || canFit(node, fits)) {
      return Stream.empty();
    }
    return problem(
        Tag.TYPES, "there are no types at which " + Algebra.of(node) + " is a valid cast");
  }

  private static boolean canFit(Expr.Operation cast, BiPredicate<Type, Type> fits) {
    Expr operand = cast.operands().get(0);
    List<Type> results = TypeSets.candidates(cast.type());
    return TypeSets.candidates(operand.type()).stream()
        .anyMatch(
            from ->
                operand.type().equals(cast.type())
                    ? fits.test(from, from)
                    : results.stream().anyMatch(to -> fits.test(from, to)));
  }

  private Stream<Problem> newNode(Expr.Operation node) {
    if (node.op().form() == Op.Form.LIBRARY && !node.equals(source.rebuiltCall())) {
      return problem(
          Tag.MATCH,
          Algebra.name(node.op())
              + " has no intrinsic, so it can be built only in place of a root that calls it");
    }
    // No proof can see a licence, so one is safe only where the replaced node gave it.
    Expr.Operation root = source.claim().match();
    for (Expr.FlagSetting setting : node.flags()) {
      boolean isInherited =
          (Exprs.fixedFlags(root) & setting.flag()) != 0
              || (setting.when() != null
                  && Exprs.conjuncts(setting.when())
                      .contains(new Expr.HasFlag(root, setting.flag())));
      if ((setting.flag() & Flags.LICENCES) != 0 && !isInherited) {
        return problem(
            Tag.LICENCE,
            "the new "
                + Algebra.name(node.op())
                + " may have "
                + Algebra.flag(setting.flag())
                + " where the root does not; name the root in withFlagsOf(...) too");
      }
    }
    return Stream.empty();
  }

  private Stream<Problem> problem(Tag tag, String message) {
    return Stream.of(new Problem(tag, source.site(), message));
  }
}
