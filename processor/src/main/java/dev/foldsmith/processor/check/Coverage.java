package dev.foldsmith.processor.check;

import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.Exprs;
import dev.foldsmith.processor.model.LegalOperation;
import dev.foldsmith.processor.model.TypeSets;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.rules.Stages;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the legal operations that selection could be left with. */
public final class Coverage {
  private Coverage() {}

  /** What no selection takes whatever its operands are, in words. */
  public static List<String> gaps(List<LegalOperation> legal, List<Case> cases) {
    Map<Op, List<Case>> general =
        cases.stream()
            .filter(Coverage::isGeneral)
            .collect(Collectors.groupingBy(source -> source.claim().match().op()));
    return legal.stream()
        .flatMap(
            wanted ->
                roots(wanted.op())
                    .flatMap(
                        root ->
                            gaps(
                                wanted,
                                general.getOrDefault(root, List.of()).stream()
                                    .filter(source -> takes(source, wanted))
                                    .toList())))
        .distinct()
        .toList();
  }

  /** A checked operation is selected as its two fields. */
  private static Stream<Op> roots(Op op) {
    return op.signature() == Signature.INT_CHECKED
        ? Stream.of(Op.WRAPPED_RESULT, Op.OVERFLOW_BIT)
        : Stream.of(op);
  }

  /** The operation that a case is about: its root, or the pair that its root is a field of. */
  private static Expr.Operation subject(Case source) {
    Expr.Operation root = source.claim().match();
    return root.operands().get(0) instanceof Expr.Operation pair
            && pair.op().signature() == Signature.INT_CHECKED
        ? pair
        : root;
  }

  private static Stream<String> gaps(LegalOperation wanted, List<Case> takers) {
    if (takers.isEmpty()) {
      return Stream.of(wanted.toString());
    } else if (!wanted.op().hasPredicate()) {
      return Stream.empty();
    }
    return Arrays.stream(Predicate.values())
        .filter(predicate -> predicate.isFloat() == (wanted.op() != Op.ICMP))
        .filter(
            predicate ->
                takers.stream().noneMatch(source -> takes(source.claim().match(), predicate)))
        .map(predicate -> wanted + " with " + predicate.spelling());
  }

  private static boolean takes(Expr.Operation match, Predicate predicate) {
    return match.predicate() instanceof Expr.Constant
        || (match.predicate() instanceof Expr.PredicateLiteral literal
            && (literal.predicate() == predicate
                || (match.op().isCommutative() && literal.predicate().swapped() == predicate)));
  }

  /** Whether it is one operation on distinct variables, and the last resort of its rule. */
  private static boolean isGeneral(Case source) {
    Expr.Operation match = subject(source);
    return source.stages() == Stages.SELECT
        && match.flags().isEmpty()
        && match.operands().stream().distinct().filter(Expr.Variable.class::isInstance).count()
            == match.operands().size()
        && source.guardTexts().stream().allMatch(guard -> guard.startsWith(Case.RULED_OUT));
  }

  private static boolean takes(Case source, LegalOperation wanted) {
    Expr.Operation match = subject(source);
    TypeRef operand = match.operands().get(0).type();
    Map<TypeRef, Type> types = new HashMap<>();
    return match.op() == wanted.op()
        && assign(wanted.isTypedByOperand() ? operand : match.type(), wanted.type(), types)
        && (wanted.from() == null || assign(operand, wanted.from(), types))
        && source.built().stream()
            .filter(node -> node.op() != Op.MACHINE)
            .allMatch(node -> isWellTyped(node, types));
  }

  private static boolean assign(TypeRef variable, Type type, Map<TypeRef, Type> types) {
    return TypeSets.candidates(variable).contains(type)
        && types.computeIfAbsent(variable, unused -> type) == type;
  }

  private static boolean isWellTyped(Expr.Operation node, Map<TypeRef, Type> types) {
    Type from = resolve(node.operands().get(0).type(), types);
    Type to = resolve(node.type(), types);
    return from == null || to == null || Exprs.converts(node.op(), from, to);
  }

  private static @Nullable Type resolve(TypeRef type, Map<TypeRef, Type> types) {
    return type instanceof TypeRef.Fixed fixed ? fixed.type() : types.get(type);
  }
}
