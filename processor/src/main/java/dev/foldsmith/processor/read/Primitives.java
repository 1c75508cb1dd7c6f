package dev.foldsmith.processor.read;

import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.util.TreePath;
import dev.foldsmith.dsl.Flag;
import dev.foldsmith.dsl.meta.Asks;
import dev.foldsmith.dsl.meta.Builtin;
import dev.foldsmith.dsl.meta.Computes;
import dev.foldsmith.dsl.meta.Concludes;
import dev.foldsmith.dsl.meta.Means;
import dev.foldsmith.processor.model.Exprs;
import dev.foldsmith.processor.model.Tag;
import dev.foldsmith.prover.claim.Chains;
import dev.foldsmith.prover.claim.Computation;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.FloatFormat;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.type.MirroredTypeException;
import org.jspecify.annotations.Nullable;

/** One call of a method of the vocabulary, given the meaning that its annotation declares. */
final class Primitives {
  private final ExecutableElement method;
  private final List<Meta> arguments;
  private final TreePath site;

  /** The arguments begin with the receiver, if the method has one. */
  Primitives(ExecutableElement method, List<Meta> arguments, TreePath site) {
    this.method = method;
    this.arguments = arguments;
    this.site = site;
  }

  /** The call's value; null if the method is not a primitive. */
  @Nullable Meta call() {
    Means means = method.getAnnotation(Means.class);
    if (means != null) {
      Draft node = Nodes.apply(means.value(), arguments, site);
      Sort declared = Sort.ofDslType(Sort.simpleName(method.getReturnType()));
      if (declared != null) {
        node.equate(node.sort, declared);
      }
      return node;
    }
    Builtin builtin = method.getAnnotation(Builtin.class);
    if (builtin != null) {
      return builtin(builtin.value());
    }
    Computes computes = method.getAnnotation(Computes.class);
    if (computes != null) {
      return compute(computes);
    }
    Asks asks = method.getAnnotation(Asks.class);
    if (asks != null) {
      return ask(
          answerSort(asks.value(), draft(0)),
          (parts, type) -> new Expr.Known(asks.value(), parts.get(0), type));
    }
    Concludes concludes = method.getAnnotation(Concludes.class);
    return concludes == null ? null : conclude(concludes.value());
  }

  private Meta builtin(Builtin.Kind kind) {
    return switch (kind) {
      case MATCH -> new RuleDraft(draft(0));
      case WHEN -> rule().when(guards());
      case TO -> rule().conclude(site, null, draft(1));
      case OTHERWISE -> rule().when(List.of()).conclude(site, null, draft(1));
      case ROOT -> new Draft.Root(site);
      case WHERE -> new Draft.Guarded(site, draft(0), drafts(1));
      case EITHER -> either();
      case NESTED -> nested();
      case WITH -> Nodes.with(draft(0), flags(1), null, site);
      case WITH_IF -> Nodes.with(draft(0), flags(1), draft(2), site);
      case WITH_FLAGS_OF -> Nodes.withFlagsOf(draft(0), drafts(1), site);
      case WITHOUT -> Nodes.without(draft(0), flags(1), site);
      case HAS -> Nodes.allHave(flags(1).get(0).bit(), drafts(0), site);
      case ALL_HAVE -> Nodes.allHave(flags(0).get(0).bit(), drafts(1), site);
      case LITERAL -> literal();
      case POISON -> leaf(anySort(), (parts, type) -> new Expr.Poison(type));
      case UNDEF -> leaf(anySort(), (parts, type) -> new Expr.Undef(type));
      case TYPE_OF -> new Meta.TypeValue(draft(0).sort);
      case TYPED ->
          new Draft.Alternatives(
              site, arguments.get(0).as(Meta.TypeValue.class, site).sort(), drafts(1));
      case ZERO_OF -> word(0);
      case FIXED_TYPE -> new Meta.TypeValue(Sort.fixed(fixedType()));
      case MODES ->
          new Draft.Derived(
              site,
              resultSort(),
              drafts(0),
              true,
              (parts, type) -> new Expr.DeclaredModes(parts.get(0).type()));
      case ONE_USE -> hint(Expr.Hint.Kind.ONE_USE);
      case IS_CONSTANT -> hint(Expr.Hint.Kind.CONSTANT);
      case IS_FRAME_SLOT -> hint(Expr.Hint.Kind.FRAME_SLOT);
      case ONLY_USED_HERE -> hint(Expr.Hint.Kind.ONLY_USED_HERE);
      case ROUNDS_SYMMETRICALLY -> Nodes.roundsSymmetrically(draft(0), site);
      case NEVER_ROUNDS_DOWN -> Nodes.neverRoundsDown(draft(0), site);
      case MAY_DROP_EXCEPTIONS -> Nodes.mayDropExceptions(draft(0), site);
      case INDEPENDENT ->
          new Draft.Derived(
              site,
              Sort.truth(),
              List.of(draft(0), draft(1)),
              true,
              (parts, type) -> new Expr.Independent(parts.get(0), Chains.producer(parts.get(1))));
      case IS_LEGAL ->
          new Draft.Derived(
              site,
              Sort.truth(),
              drafts(1),
              true,
              (parts, type) -> new Expr.Legal((Op) javaValue(0), parts.get(0).type()));
      case AS_ADDRESS -> new Draft.Alternatives(site, resultSort(), drafts(0));
    };
  }

  static Draft predicate(Predicate predicate, TreePath site) {
    Sort sort = Sort.fixed(Type.integer(Predicate.WIDTH));
    return new Draft.Derived(
        site, sort, List.of(), false, (parts, type) -> new Expr.PredicateLiteral(predicate));
  }

  private Draft compute(Computes computes) {
    String name = computes.value().isEmpty() ? method.getSimpleName().toString() : computes.value();
    Computation computation = Computation.of(host(computes), name);
    List<String> declared = new ArrayList<>();
    if (!method.getModifiers().contains(Modifier.STATIC)) {
      declared.add(Sources.ownerOf(method).getSimpleName().toString());
    }
    method.getParameters().forEach(parameter -> declared.add(Sort.simpleName(parameter.asType())));
    List<Draft> words = new ArrayList<>();
    List<Sort> constants = new ArrayList<>();
    Sort target = null;
    for (int i = 0; i < arguments.size(); i++) {
      words.add(word(i));
      if (declared.get(i).endsWith("Const")) {
        constants.add(words.get(i).sort);
      } else if (declared.get(i).endsWith("Type")) {
        target = words.get(i).sort;
      }
    }
    Sort sort = resultSort();
    if (Sort.simpleName(method.getReturnType()).endsWith("Const")) {
      sort = target != null ? target : constants.get(0);
    }
    Draft result =
        new Draft.Derived(
            site,
            sort,
            words,
            false,
            (parts, type) ->
                new Expr.Computed(computation, Exprs.only(Expr.Static.class, parts), type));
    constants.forEach(constant -> result.equate(constants.get(0), constant));
    return result;
  }

  /** Annotations hold classes as mirrors, and give them up only through this exception. */
  private static Class<?> host(Computes computes) {
    try {
      return computes.host();
    } catch (MirroredTypeException mirrored) {
      try {
        return Class.forName(mirrored.getTypeMirror().toString());
      } catch (ClassNotFoundException e) {
        throw new LinkageError("the DSL and the processor are of different versions", e);
      }
    }
  }

  private Meta conclude(Analysis analysis) {
    Draft answer = arguments.size() > 1 ? draft(1) : integer(Sort.truth(), 1);
    Draft root = rule().root();
    Draft typed =
        new Draft.Derived(site, answer.sort, List.of(answer), false, (parts, type) -> parts.get(0));
    typed.equate(answer.sort, answerSort(analysis, root));
    typed.equate(
        root.sort,
        switch (analysis) {
          case NEVER_CLASSES -> Sort.of(Sort.Kind.FLOAT);
          case NON_ZERO -> Sort.of(Sort.Kind.INTEGER, Sort.Kind.POINTER);
          case NOT_POISON, NOT_UNDEF -> Sort.scalar();
          default -> Sort.of(Sort.Kind.INTEGER);
        });
    return rule().conclude(site, analysis, typed);
  }

  private static Sort answerSort(Analysis analysis, Draft subject) {
    return switch (analysis.answer()) {
      case SAME_TYPE -> subject.sort;
      case CLASSES -> Sort.fixed(Type.I32);
      case TRUTH -> Sort.truth();
    };
  }

  private Draft either() {
    List<Draft> options = new ArrayList<>(drafts(0));
    options.addAll(drafts(1));
    Sort first = options.get(0).sort;
    boolean isScalar = first.inner == null && !first.kinds.contains(Sort.Kind.CHAIN);
    return new Draft.Alternatives(site, isScalar ? anySort() : first, options);
  }

  private Draft nested() {
    List<Draft> leaves = drafts(1);
    if (leaves.isEmpty()) {
      throw new Mistake(Tag.MATCH, site, "nested needs at least one leaf to look for");
    }
    List<Meta> pair = List.of(leaves.get(0), leaves.get(0));
    Meta sample = arguments.get(0).as(Meta.Function.class, site).apply(pair, site);
    if (!(sample instanceof Draft.Node node
        && node.operands.equals(pair)
        && node.flags.isEmpty()
        && node.op.isCommutative()
        && node.op.signature().result() == node.op.signature().operands().get(0))) {
      throw new Mistake(Tag.MATCH, site, "nested needs one commutative operation, without flags");
    }
    Draft tree = new Draft.Tree(site, node.op, leaves);
    tree.equations.addAll(node.equations);
    return tree;
  }

  private Draft literal() {
    Number value = arguments.isEmpty() ? 0 : (Number) javaValue(0);
    if (Sort.simpleName(method.getReturnType()).equals("FpConst")) {
      return leaf(resultSort(), (parts, type) -> new Expr.FloatLiteral(value.doubleValue(), type));
    }
    return integer(resultSort(), value.longValue());
  }

  private Type fixedType() {
    Object value = javaValue(0);
    if (value instanceof FloatFormat format) {
      return Type.floating(format);
    }
    return Parameters.integerType(((Number) value).intValue(), site);
  }

  private List<RuleDraft.Guard> guards() {
    List<Draft> truths = drafts(1);
    List<RuleDraft.Guard> guards = new ArrayList<>();
    for (int i = 0; i < truths.size(); i++) {
      String text =
          site.getLeaf() instanceof MethodInvocationTree call
                  && call.getMethodSelect().toString().endsWith("." + method.getSimpleName())
                  && call.getArguments().size() == truths.size()
              ? Sources.textOf(call.getArguments().get(i))
              : null;
      guards.add(new RuleDraft.Guard(truths.get(i), text));
    }
    return guards;
  }

  private Draft hint(Expr.Hint.Kind kind) {
    return ask(Sort.truth(), (parts, type) -> new Expr.Hint(kind, parts.get(0)));
  }

  private Draft ask(Sort answer, Draft.Maker maker) {
    return new Draft.Derived(site, answer, drafts(0), true, maker);
  }

  private Draft leaf(Sort sort, Draft.Maker maker) {
    return new Draft.Derived(site, sort, List.of(), false, maker);
  }

  private Draft integer(Sort sort, long value) {
    return leaf(sort, (parts, type) -> new Expr.IntLiteral(BigInteger.valueOf(value), type));
  }

  /** An argument as a word: a type is passed as its zero. */
  private Draft word(int index) {
    return arguments.get(index) instanceof Meta.TypeValue type
        ? integer(type.sort(), 0)
        : draft(index);
  }

  private static Sort anySort() {
    return Sort.of(Sort.Kind.INTEGER, Sort.Kind.FLOAT, Sort.Kind.POINTER, Sort.Kind.AGGREGATE);
  }

  private Sort resultSort() {
    return Objects.requireNonNull(Sort.ofDslType(Sort.simpleName(method.getReturnType())));
  }

  private RuleDraft rule() {
    return arguments.get(0).as(RuleDraft.class, site);
  }

  private Draft draft(int index) {
    return arguments.get(index).as(Draft.class, site);
  }

  private Object javaValue(int index) {
    return arguments.get(index).as(Meta.Literal.class, site).value();
  }

  private List<Draft> drafts(int index) {
    return items(index).stream().map(item -> item.as(Draft.class, site)).toList();
  }

  private List<Flag> flags(int index) {
    return items(index).stream()
        .map(item -> (Flag) item.as(Meta.Literal.class, site).value())
        .toList();
  }

  private List<Meta> items(int index) {
    Meta argument = arguments.get(index);
    return argument instanceof Meta.Many many ? many.items() : List.of(argument);
  }
}
