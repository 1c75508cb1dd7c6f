package dev.foldsmith.processor.write;

import com.palantir.javapoet.CodeBlock;
import dev.foldsmith.processor.model.Algebra;
import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.Exprs;
import dev.foldsmith.prover.claim.Chains;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.rules.Matching;
import dev.foldsmith.runtime.rules.Nesting;
import dev.foldsmith.runtime.rules.Stages;
import dev.foldsmith.runtime.rules.Views;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes the tests that find a case's match: its shape, then its types, then its constants. */
final class MatchCode {
  private final Case source;
  private final Body body;
  private final TypeCode types;
  private final WordCode words;
  private final boolean rootMaySetErrno;
  private final Map<Expr, TypeCode.Place> firstPlace = new HashMap<>();

  /** Tests that need the whole match bound and typed. */
  private final List<Runnable> deferred = new ArrayList<>();

  /**
   * The values in which a constant may not have poison lanes. Elsewhere such a lane only makes the
   * match more poisonous than the one that was proved.
   */
  private final Set<Expr> exact = new HashSet<>();

  MatchCode(Case source, Body body, TypeCode types, WordCode words, boolean rootMaySetErrno) {
    this.source = source;
    this.body = body;
    this.types = types;
    this.words = words;
    this.rootMaySetErrno = rootMaySetErrno;
    Expr replacement = source.replacement();
    List<Expr> reused =
        new ArrayList<>(replacement == null ? source.matched() : Exprs.values(replacement));
    Exprs.only(Expr.Known.class, source.expressions())
        .forEach(known -> reused.addAll(Exprs.values(known.subject())));
    Exprs.only(Expr.Known.class, source.expressions()).forEach(known -> exact.add(known.subject()));
    // Other code may have seen what a freeze made of a poison lane.
    Exprs.only(Expr.Operation.class, source.matched()).stream()
        .filter(node -> node.op() == Op.FREEZE)
        .forEach(freeze -> reused.addAll(Exprs.values(freeze)));
    exact.addAll(Exprs.only(Expr.Operation.class, reused));
  }

  void write() {
    Expr entry = source.entry();
    words.nodes().put(entry, Body.ROOT);
    TypeCode.Place place = types.place(Body.ROOT, entry);
    if (entry instanceof Expr.Operation root) {
      if (root.op().form() == Op.Form.VIEW) {
        testOperation(root, Body.ROOT);
      }
      node(root, place);
    } else {
      constant((Expr.Static) entry, Body.ROOT, true);
    }
    types.writeTests();
    if (!servesVectors()) {
      types.requireScalars();
    }
    deferred.forEach(Runnable::run);
  }

  /** As the IR's folds do, legalising folds and packed selections hold in each lane. */
  private boolean servesVectors() {
    return (source.stages() & Stages.IR) != 0
        || source.stages() == Stages.LEGALISE
        || source.claim().match().op() == Op.PACKED;
  }

  private void node(Expr.Operation node, TypeCode.Place place) {
    String name = words.node(node);
    testDetails(node, name);
    String order = Symmetry.needsBothOrders(source, node) ? body.forBothOrders() : null;
    if (node.predicate() != null) {
      predicate(node.predicate(), name, order);
    }
    List<TypeCode.Place> places = new ArrayList<>();
    List<Runnable> inner = new ArrayList<>();
    chain(node, inner);
    for (int i = 0; i < Chains.values(node).size(); i++) {
      Expr operand = node.operands().get(i);
      String local = body.declare(Node.class, localName(operand), operand(node, i, order));
      TypeCode.Place operandPlace = types.place(local, operand);
      places.add(operandPlace);
      boolean isFirst = words.nodes().putIfAbsent(operand, local) == null;
      if (operand instanceof Expr.Static word) {
        constant(word, local, exact.contains(node) || exact.contains(word));
      } else if (operand instanceof Expr.Poison || operand instanceof Expr.Undef) {
        testOp(local, operand instanceof Expr.Poison ? Op.POISON : Op.UNDEF, operand);
      } else if (!isFirst) {
        body.failIf(
            CodeBlock.of("!$T.same($N, $N)", Node.class, local, words.node(operand)),
            Algebra.of(operand) + " is not the same value each time");
        types.same(Objects.requireNonNull(firstPlace.get(operand)), operandPlace);
      } else if (operand instanceof Expr.Operation child) {
        testOperation(child, local);
        inner.add(() -> node(child, operandPlace));
      } else if (operand instanceof Expr.Nested tree) {
        testOp(local, tree.op(), tree);
        deferred.add(0, () -> search(tree));
      }
      firstPlace.putIfAbsent(operand, operandPlace);
    }
    types.signature(node.op(), place, places);
    inner.forEach(Runnable::run);
  }

  /** A chain variable is bound to nothing: it is read from its user when it is needed. */
  private void chain(Expr.Operation node, List<Runnable> inner) {
    Expr input = Chains.input(node);
    if (input == null || !(Chains.producer(input) instanceof Expr.Operation previous)) {
      return;
    }
    String local =
        body.declare(Node.class, localName(previous), CodeBlock.of("$N.chain()", words.node(node)));
    String why = Algebra.brief(node) + " does not directly follow " + Algebra.brief(previous);
    if (words.nodes().putIfAbsent(previous, local) != null) {
      body.failIf(CodeBlock.of("$N != $N", local, words.node(previous)), why);
      return;
    }
    body.failIf(CodeBlock.of("$N == null", local), why);
    testOperation(previous, local);
    TypeCode.Place place = types.place(local, previous);
    firstPlace.put(previous, place);
    inner.add(() -> node(previous, place));
  }

  private CodeBlock operand(Expr.Operation node, int index, @Nullable String order) {
    String name = words.node(node);
    if (node.op().form() == Op.Form.VIEW) {
      return CodeBlock.of(
          "$T.operand($T.$L, $N, $L, $N)",
          Views.class,
          Op.class,
          node.op(),
          name,
          index,
          Body.FACTS);
    }
    Object position = order == null || index > 1 ? index : index == 0 ? order : "1 - " + order;
    return CodeBlock.of("$N.operand($L)", name, position);
  }

  private void testOperation(Expr.Operation node, String name) {
    if (node.op().form() == Op.Form.VIEW) {
      body.failIf(
          CodeBlock.of("!$T.is($T.$L, $N, $N)", Views.class, Op.class, node.op(), name, Body.FACTS),
          "no match for " + Algebra.of(node));
    } else {
      testOp(name, node.op(), node);
    }
  }

  private void testOp(String name, Op op, Expr pattern) {
    body.failIf(
        CodeBlock.of("$N.op() != $T.$L", name, Op.class, op),
        "no match for " + Algebra.of(pattern));
  }

  private void testDetails(Expr.Operation node, String name) {
    Op op = node.op();
    if (op.signature() == Signature.FIELD_READ || op.signature() == Signature.FIELD_WRITE) {
      body.failIf(
          CodeBlock.of("$N.operandCount() != $L", name, node.operands().size()),
          Algebra.name(op) + " has several indices");
    }
    if (source.displaced().contains(node) && !name.equals(Body.ROOT)) {
      body.failIf(
          CodeBlock.of("!$N.isSameBlock($N, $N)", Body.FACTS, name, Body.ROOT),
          Algebra.brief(node) + " is in another block");
    }
    int required = Exprs.fixedFlags(node);
    if (required != 0) {
      CodeBlock mask = WordCode.flags(required);
      body.failIf(
          CodeBlock.of("($L & $L) != $L", words.flagsOf(node), mask, mask),
          Algebra.of(node) + " lacks a flag");
    }
    boolean isExempt = source.replacement() == null || (name.equals(Body.ROOT) && rootMaySetErrno);
    if (!isExempt && mayBeLibraryCall(op)) {
      body.failIf(
          CodeBlock.of("$N.has($T.ERRNO)", name, Flags.class), Algebra.name(op) + " may set errno");
    }
  }

  private static boolean mayBeLibraryCall(Op op) {
    return op.isAxiomatic() || op == Op.SQRT || op == Op.FREM || op == Op.FMA;
  }

  private void predicate(Expr.Static wanted, String node, @Nullable String order) {
    CodeBlock found =
        order == null
            ? CodeBlock.of("$N.predicate()", node)
            : CodeBlock.of("($1N == 0 ? $2N.predicate() : $2N.predicate().swapped())", order, node);
    if (wanted instanceof Expr.PredicateLiteral literal) {
      body.failIf(
          CodeBlock.of("$L != $T.$L", found, Predicate.class, literal.predicate()),
          "the predicate is not " + Algebra.of(literal));
    } else if (wanted instanceof Expr.Constant variable && !words.words().containsKey(variable)) {
      words
          .words()
          .put(
              variable,
              body.declare(Bits.class, variable.name(), CodeBlock.of("$L.code()", found)));
    } else {
      deferEquality(wanted, CodeBlock.of("$L.code()", found));
    }
  }

  private void constant(Expr.Static wanted, String node, boolean isExact) {
    if (wanted.type().equals(new TypeRef.Fixed(Type.PTR))) {
      testOp(node, Op.NULL, wanted);
      return;
    }
    CodeBlock found;
    if (worksLaneByLane()) {
      found = CodeBlock.of("$N.constant($N, $L)", Body.REWRITER, node, isExact);
    } else if (isExact) {
      found = CodeBlock.of("$T.exactSplat($N)", Matching.class, node);
    } else {
      found = CodeBlock.of("$N.splat()", node);
    }
    if (wanted instanceof Expr.IntLiteral literal) {
      body.failIf(
          CodeBlock.of("!$T.isLiteral($L, $L)", Matching.class, found, WordCode.number(literal)),
          "an operand is not " + Algebra.of(literal));
      return;
    }
    boolean binds = wanted instanceof Expr.Constant && !words.words().containsKey(wanted);
    String local = body.declare(Bits.class, binds ? Algebra.of(wanted) : "found", found);
    body.failIf(
        CodeBlock.of("$N == null", local), "no constant in the place of " + Algebra.of(wanted));
    if (binds) {
      words.words().put(wanted, local);
    } else {
      deferEquality(wanted, CodeBlock.of("$N", local));
    }
  }

  /** Whether it is a fold in which no lane depends on another. */
  private boolean worksLaneByLane() {
    return source.replacement() != null
        && (source.stages() & Stages.IR) != 0
        && Exprs.only(Expr.Operation.class, source.expressions()).stream()
            .map(Expr.Operation::op)
            .noneMatch(op -> op.signature() == Signature.IRREGULAR || op.isStrict());
  }

  private void deferEquality(Expr.Static wanted, CodeBlock found) {
    deferred.add(
        () ->
            body.failIf(
                CodeBlock.of("!$L.equals($L)", found, words.bits(wanted)),
                "something else is in the place of " + Algebra.of(wanted)));
  }

  private void search(Expr.Nested tree) {
    String leaves = String.join(", ", tree.leaves().stream().map(words::node).toList());
    String flags =
        body.declare(
            int.class,
            "treeFlags",
            CodeBlock.of(
                "$T.flagsOnPaths($N, $T.$L, $L)",
                Nesting.class,
                words.node(tree),
                Op.class,
                tree.op(),
                leaves));
    body.failIf(CodeBlock.of("$N < 0", flags), "no match for " + Algebra.of(tree));
    words.treeFlags().put(tree, flags);
  }

  private String localName(Expr operand) {
    if (operand instanceof Expr.Variable variable) {
      return words.nodes().containsKey(operand) ? variable.name() + "Again" : variable.name();
    } else if (operand instanceof Expr.Operation node) {
      return node.name() != null ? node.name() : Algebra.name(node.op());
    } else if (operand instanceof Expr.Nested) {
      return "tree";
    }
    return operand instanceof Expr.Constant constant ? constant.name() + "Node" : "constant";
  }
}
