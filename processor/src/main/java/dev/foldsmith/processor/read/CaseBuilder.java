package dev.foldsmith.processor.read;

import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import dev.foldsmith.processor.model.Algebra;
import dev.foldsmith.processor.model.Callee;
import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.Emission;
import dev.foldsmith.processor.model.Exprs;
import dev.foldsmith.processor.model.Rule;
import dev.foldsmith.processor.model.Tag;
import dev.foldsmith.processor.model.TypeSets;
import dev.foldsmith.prover.claim.Claim;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.rules.Stages;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Turns one outcome of one form of a match into a typed case. */
final class CaseBuilder {
  private final Match match;
  private final RuleDraft.Outcome outcome;
  private final Unifier types;
  private final Map<Draft, Expr> built = new HashMap<>();
  private final Map<Integer, Callee> callees = new HashMap<>();
  private int nodeCount;

  /** Whether calls are kept as they are, for the matcher, rather than replaced by their meaning. */
  private boolean keepsCalls;

  CaseBuilder(Match match, RuleDraft.Outcome outcome) {
    this.match = match;
    this.outcome = outcome;
    List<Type> floats = new ArrayList<>(TypeSets.FLOATS);
    if (match.drafts.stream()
        .anyMatch(each -> each instanceof Draft.Node node && node.op.isAxiomatic())) {
      floats.add(Type.X86_FP80);
    }
    this.types = new Unifier(floats);
  }

  Case build(Rule rule, String choice, Claim.Standard standard) {
    if (!(match.root() instanceof Draft.Node root)) {
      throw new Mistake(Tag.MATCH, outcome.site(), "the root of a match must be an operation");
    }
    inferTypes(root);
    Expr.Operation top = (Expr.Operation) expr(root);
    List<RuleDraft.Guard> own = new ArrayList<>();
    match.guards.forEach(guard -> own.add(new RuleDraft.Guard(guard, null)));
    own.addAll(outcome.guards());
    List<Expr.Static> guards = new ArrayList<>();
    List<String> texts = new ArrayList<>();
    for (RuleDraft.Guard guard : own) {
      guards.add(word(guard.truth()));
      texts.add(text(guard));
    }
    for (List<RuleDraft.Guard> earlier : outcome.ruledOut()) {
      guards.add(
          Exprs.not(
              earlier.stream().map(guard -> word(guard.truth())).reduce(Exprs.TRUE, Exprs::and)));
      texts.add(
          earlier.stream().map(this::text).collect(Collectors.joining(", ", Case.RULED_OUT, ")")));
    }
    Claim.Conclusion conclusion =
        outcome.analysis() == null
            ? new Claim.Replaces(expr(outcome.result()))
            : new Claim.Answers(outcome.analysis(), word(outcome.result()));
    Claim claim =
        new Claim(top, List.copyOf(guards), conclusion, standard, (rule.stages() & Stages.IR) != 0);
    Draft.Call request = match.request();
    Case.Supply supply =
        request == null
            ? null
            : new Case.Supply((Callee.Request) request.callee, expr(request.operands.get(0)));
    Emission emission = outcome.analysis() == null ? emission() : null;
    return new Case(
        rule, choice, outcome.site(), claim, List.copyOf(texts), resultText(), emission, supply);
  }

  private Emission emission() {
    keepsCalls = true;
    built.keySet().removeIf(draft -> !match.drafts.contains(draft));
    return new Emission(expr(outcome.result()), Map.copyOf(callees));
  }

  private String resultText() {
    return outcome.analysis() != null
            && outcome.site().getLeaf() instanceof MethodInvocationTree call
            && call.getMethodSelect() instanceof MemberSelectTree method
        ? method.getIdentifier() + "(" + call.getArguments() + ")"
        : Algebra.of(expr(outcome.result()));
  }

  private String text(RuleDraft.Guard guard) {
    return guard.text() != null ? guard.text() : Algebra.of(word(guard.truth()));
  }

  private void inferTypes(Draft root) {
    Set<Draft> seen = new LinkedHashSet<>();
    match.drafts.forEach(draft -> constrain(draft, seen));
    match.guards.forEach(guard -> constrain(guard, seen));
    Stream.concat(outcome.guards().stream(), outcome.ruledOut().stream().flatMap(List::stream))
        .forEach(guard -> constrain(guard.truth(), seen));
    constrain(outcome.result(), seen);
    if (outcome.analysis() == null) {
      types.unify(root.sort, outcome.result().sort, outcome.site());
    }
    match.drafts.stream()
        .filter(Draft.Variable.class::isInstance)
        .forEach(variable -> types.bind(variable.sort, "typeOf(" + variable.name + ")"));
    int unnamed = 0;
    for (Draft draft : match.drafts) {
      types.bind(draft.sort, "typeOf(node " + unnamed++ + ")");
    }
  }

  private void constrain(Draft draft, Set<Draft> seen) {
    if (!seen.add(draft)) {
      return;
    }
    parts(draft).forEach(part -> constrain(part, seen));
    draft.equations.forEach(equation -> types.unify(equation.left(), equation.right(), draft.site));
    Draft inside = match.inside(draft);
    if (inside != null) {
      types.unify(draft.sort, inside.sort, draft.site);
    }
  }

  private List<Draft> parts(Draft draft) {
    if (draft instanceof Draft.Node node) {
      return Stream.of(
              node.operands.stream(),
              Stream.ofNullable(node.predicate),
              node.flags.stream().flatMap(flag -> Stream.ofNullable(flag.when())))
          .flatMap(each -> each)
          .toList();
    } else if (draft instanceof Draft.Tree tree) {
      return tree.leaves;
    } else if (draft instanceof Draft.Call call) {
      return Stream.concat(call.operands.stream(), Stream.of(call.meaning)).toList();
    } else if (draft instanceof Draft.Derived derived) {
      return derived.parts;
    }
    return Stream.ofNullable(match.inside(draft)).toList();
  }

  private Expr expr(Draft draft) {
    Expr expr = built.get(draft);
    if (expr == null) {
      expr = make(draft);
      built.put(draft, expr);
    }
    return expr;
  }

  private Expr make(Draft draft) {
    if (keepsCalls && draft instanceof Draft.Call call) {
      List<Expr> operands = call.operands.stream().map(this::expr).toList();
      String name =
          call.callee instanceof Callee.Instruction instruction
              ? instruction.name()
              : ((Callee.Request) call.callee).name().replaceFirst(".*\\.", "");
      callees.put(nodeCount, call.callee);
      return new Expr.Operation(
          nodeCount++, name, Op.MACHINE, operands, null, List.of(), type(call));
    }
    Draft inside = match.inside(draft);
    if (inside != null) {
      if (draft instanceof Draft.Guarded && !match.drafts.contains(draft)) {
        throw new Mistake(Tag.MATCH, draft.site, "oneUse(...) and where(...) belong in the match");
      }
      return expr(inside);
    } else if (draft instanceof Draft.Variable variable) {
      return variable(variable);
    } else if (draft instanceof Draft.Node node) {
      return node(node);
    } else if (draft instanceof Draft.Tree tree) {
      if (!match.contains(tree)) {
        throw new Mistake(Tag.MATCH, tree.site, "nested(...) can be matched, but not built");
      }
      List<Expr> leaves = tree.leaves.stream().map(leaf -> matched(leaf, tree)).toList();
      return new Expr.Nested(nodeCount++, tree.name, tree.op, leaves, type(tree));
    }
    Draft.Derived derived = (Draft.Derived) draft;
    List<Expr> parts =
        derived.parts.stream()
            .map(part -> derived.asks ? matched(part, derived) : word(part))
            .toList();
    return derived.maker.make(parts, type(derived));
  }

  private Expr variable(Draft.Variable variable) {
    String name = Objects.requireNonNull(variable.name);
    if (!match.contains(variable)) {
      throw new Mistake(Tag.UNBOUND, variable.site, "the match does not bind " + name);
    }
    return variable.isConstant
        ? new Expr.Constant(name, type(variable))
        : new Expr.Variable(name, type(variable));
  }

  private Expr node(Draft.Node node) {
    Map<Integer, Expr.Static> conditions = new TreeMap<>();
    for (Draft.FlagDraft flag : node.flags) {
      if (flag.when() != null && match.contains(node)) {
        throw new Mistake(
            Tag.FLAG, node.site, "a match can only require flags; ask about them with has(...)");
      }
      Expr.Static when = flag.when() == null ? Exprs.TRUE : word(flag.when());
      conditions.merge(flag.bit(), when, Exprs::or);
      if (flag.bit() == Flags.INBOUNDS) {
        conditions.merge(Flags.NUSW, when, Exprs::or);
      }
    }
    List<Expr.FlagSetting> flags = new ArrayList<>();
    conditions.forEach(
        (bit, when) -> {
          if (!when.equals(Exprs.FALSE)) {
            flags.add(new Expr.FlagSetting(bit, when.equals(Exprs.TRUE) ? null : when));
          }
        });
    Expr.Static predicate = node.predicate == null ? null : word(node.predicate);
    List<Expr> operands = node.operands.stream().map(this::expr).toList();
    return new Expr.Operation(
        nodeCount++, node.name, node.op, operands, predicate, List.copyOf(flags), type(node));
  }

  /** A value that {@code asker} needs the match to have found. */
  private Expr matched(Draft draft, Draft asker) {
    Expr value = expr(draft);
    if (!match.contains(draft)) {
      throw new Mistake(
          Tag.UNBOUND,
          asker.site,
          Algebra.of(value)
              + " is not part of the match; to ask about a matched node, hold it in a local variable");
    }
    return value;
  }

  private Expr.Static word(Draft draft) {
    if (!(expr(draft) instanceof Expr.Static word)) {
      throw new Mistake(
          Tag.TYPES,
          draft.site,
          "this is not known as the rule fires, so it cannot be computed with");
    }
    return word;
  }

  private TypeRef type(Draft draft) {
    return types.resolve(draft.sort, draft.site);
  }
}
