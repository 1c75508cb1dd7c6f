package dev.foldsmith.processor.check;

import dev.foldsmith.processor.model.Algebra;
import dev.foldsmith.processor.model.Callee;
import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.Exprs;
import dev.foldsmith.processor.model.Problem;
import dev.foldsmith.processor.model.Tag;
import dev.foldsmith.prover.claim.Chains;
import dev.foldsmith.prover.claim.Claim;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.runtime.ir.Op;
import java.util.List;
import java.util.stream.Stream;

/** Checks that a case's effects have the form that proofs and matchers assume. */
final class Effects {
  private final Case source;
  private final Expr.Operation match;

  private Effects(Case source) {
    this.source = source;
    this.match = source.claim().match();
  }

  static Stream<Problem> check(Case source) {
    Effects effects = new Effects(source);
    return Stream.of(effects.runs(), effects.displaced(), effects.slots(), effects.requests())
        .flatMap(faults -> faults)
        .map(message -> new Problem(Tag.EFFECTS, source.site(), message));
  }

  private Stream<String> runs() {
    List<Expr.Operation> matched = effectsIn(match);
    if (!Chains.within(match).containsAll(matched)) {
      return Stream.of(
          "the matched effects must form one run, each taking the chain of the one before");
    }
    if (source.claim().conclusion() instanceof Claim.Replaces fold) {
      List<Expr.Operation> own = effectsIn(fold.replacement());
      if (!Chains.within(fold.replacement()).containsAll(own)) {
        return Stream.of(
            "the replacement's effects must form one run, each taking the chain of the one before");
      } else if (!matched.containsAll(own) && source.displaced().isEmpty()) {
        return Stream.of("a new effect needs a matched one whose place it takes");
      }
      List<Expr.Operation> all = Stream.concat(matched.stream(), own.stream()).toList();
      if (all.stream().anyMatch(effect -> effect.op().isStrict())
          && all.stream()
              .anyMatch(effect -> effect.op() == Op.GET_FPENV || effect.op() == Op.SET_FPENV)) {
        return Stream.of(
            "one rule cannot have both strict operations and the environment that they change");
      }
    }
    return Exprs.only(Expr.Operation.class, source.matched()).stream()
        .filter(node -> node.op() == Op.AFTER && Chains.input(node.operands().get(0)) == null)
        .map(
            node ->
                Algebra.of(node.operands().get(0)) + " is no effect, so nothing comes after it");
  }

  private static List<Expr.Operation> effectsIn(Expr value) {
    return Exprs.only(Expr.Operation.class, Exprs.values(value)).stream()
        .filter(node -> Chains.input(node) != null)
        .toList();
  }

  /** An effect that loses its place in the chain must die with the match. */
  private Stream<String> displaced() {
    for (Expr.Operation effect : source.displaced()) {
      for (Expr.Known known : Exprs.only(Expr.Known.class, source.expressions())) {
        if (effect.op().isStrict() && Exprs.values(known.subject()).contains(effect)) {
          return Stream.of(
              "a guard cannot ask an analysis about "
                  + Algebra.brief(effect)
                  + ", which is replaced");
        }
      }
      for (Expr user : source.matched()) {
        boolean isValue = !Chains.isChain(user) && !user.equals(match);
        if (isValue
            && readsValue(user, effect)
            && !source.claim().guards().contains(new Expr.Hint(Expr.Hint.Kind.ONE_USE, user))) {
          return Stream.of(
              "the replacement takes the place of "
                  + Algebra.brief(effect)
                  + ", so nothing else may need it: match "
                  + Algebra.brief(user)
                  + " inside oneUse(...)");
        }
      }
    }
    return Stream.empty();
  }

  private static boolean readsValue(Expr user, Expr.Operation effect) {
    return user.equals(effect)
        || user.operands().stream()
            .anyMatch(operand -> !Chains.isChain(operand) && readsValue(operand, effect));
  }

  /** A private slot's address must not escape into a value. */
  private Stream<String> slots() {
    List<Expr> all =
        Exprs.postOrder(
            source.claim().conclusion() instanceof Claim.Replaces fold
                ? List.of(match, fold.replacement())
                : List.of(match));
    return Exprs.only(Expr.Hint.class, source.claim().guards()).stream()
        .filter(hint -> hint.kind() == Expr.Hint.Kind.ONLY_USED_HERE)
        .map(Expr.Hint::subject)
        .filter(
            slot ->
                Exprs.only(Expr.Operation.class, all).stream()
                    .anyMatch(node -> escapes(slot, node)))
        .map(
            slot ->
                Algebra.of(slot)
                    + " is only used here, so it can only be the address of an access");
  }

  private static boolean escapes(Expr slot, Expr.Operation user) {
    List<Expr> operands = Chains.values(user);
    boolean isAccess = user.op().isChained() && !user.op().isStrict();
    return operands.subList(0, operands.size() - (isAccess ? 1 : 0)).contains(slot);
  }

  /** What a request is about may be an effect, which goes when the request is met. */
  private Stream<String> requests() {
    Expr replacement = source.replacement();
    if (source.supplies() != null
        && !(source.entry() instanceof Expr.Operation || source.entry() instanceof Expr.Constant)) {
      return Stream.of("a request is met for an operation or a constant variable");
    }
    return source.built().stream()
        .filter(node -> source.callee(node) instanceof Callee.Request)
        .filter(
            request -> replacement == null || !diesWithRoot(request.operands().get(0), replacement))
        .map(
            request ->
                "the operand of "
                    + Algebra.of(request)
                    + " must be the root's, or lie under oneUse(...) nodes, and be read nowhere else in the replacement");
  }

  private boolean diesWithRoot(Expr subject, Expr replacement) {
    return Exprs.reads(replacement, subject) == 1 && isPrivate(subject, source.entry());
  }

  private boolean isPrivate(Expr subject, Expr user) {
    return user.operands().stream()
        .anyMatch(
            operand ->
                operand.equals(subject)
                    || (source
                            .claim()
                            .guards()
                            .contains(new Expr.Hint(Expr.Hint.Kind.ONE_USE, operand))
                        && isPrivate(subject, operand)));
  }
}
