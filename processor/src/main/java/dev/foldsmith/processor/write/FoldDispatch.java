package dev.foldsmith.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.foldsmith.processor.model.TypeSets;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.rules.Rewriter;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.lang.model.element.Modifier;

/**
 * Writes the class that tries one operation's folds in order. The operations of a node's operands,
 * its predicate and its type each select a bit set of the folds that could match, so the others
 * cost nothing.
 */
final class FoldDispatch {
  private static final int SIFTED_OPERANDS = 3;

  private final Op op;
  private final int operands;
  private final TypeSpec.Builder type;

  FoldDispatch(Op op, String className) {
    this.op = op;
    this.operands =
        op.signature() == Signature.IRREGULAR
            ? (op == Op.STORE ? 2 : 1)
            : Math.min(SIFTED_OPERANDS, op.signature().operands().size());
    this.type =
        TypeSpec.classBuilder(className)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL);
  }

  /** The folds come best first. The class's entry is its method fold0. */
  TypeSpec write(List<Matcher> folds) {
    for (int start = 0; start < folds.size(); start += Long.SIZE) {
      int end = Math.min(folds.size(), start + Long.SIZE);
      group(start / Long.SIZE, folds.subList(start, end), end < folds.size());
    }
    return type.build();
  }

  private void group(int number, List<Matcher> folds, boolean hasMore) {
    CodeBlock.Builder code = CodeBlock.builder();
    for (int i = 0; i < operands; i++) {
      code.addStatement("$T op$L = $N.operand($L).op()", Op.class, i, Body.ROOT, i);
      type.addMethod(sieve(sieveName(number, i), folds, i));
    }
    code.addStatement(
        "$T lane = $N.operand($L).type().scalar()", Type.class, Body.ROOT, typedOperand());
    if (op.hasPredicate()) {
      type.addMethod(predicateSieve(number, folds));
    }
    code.addStatement("long untried = $L", sift(number, false));
    if (op.isCommutative()) {
      code.addStatement("untried |= $L", sift(number, true));
    }
    code.addStatement("untried &= $L", siftByType(folds));
    code.beginControlFlow("if ($N.isExplaining())", Body.REWRITER)
        .addStatement("untried = $L", mask(-1L >>> -folds.size()))
        .endControlFlow();
    code.beginControlFlow("for (; untried != 0; untried &= untried - 1)");
    code.add(
        "$T result = switch ($T.numberOfTrailingZeros(untried)) {\n$>", Node.class, Long.class);
    for (int i = 0; i < folds.size(); i++) {
      code.addStatement(
          "$L -> $L",
          i < folds.size() - 1 ? "case " + i : "default",
          folds.get(i).call(Body.REWRITER));
    }
    code.add("$<};\n");
    code.beginControlFlow("if (result != null)").addStatement("return result").endControlFlow();
    code.endControlFlow();
    code.addStatement(
        "return $L",
        hasMore
            ? CodeBlock.of("fold$L($N, $N, $N)", number + 1, Body.ROOT, Body.REWRITER, Body.FACTS)
            : "null");
    type.addMethod(
        MethodSpec.methodBuilder("fold" + number)
            .addModifiers(Modifier.STATIC)
            .returns(Node.class)
            .addParameter(Node.class, Body.ROOT)
            .addParameter(Rewriter.class, Body.REWRITER)
            .addParameter(Facts.class, Body.FACTS)
            .addCode(code.build())
            .build());
  }

  private String sift(int number, boolean swapped) {
    StringBuilder all = new StringBuilder();
    for (int i = 0; i < operands; i++) {
      all.append(i == 0 ? "" : " & ").append(sieveName(number, i));
      all.append("(op").append(swapped && i < 2 ? 1 - i : i).append(')');
    }
    if (op.hasPredicate()) {
      all.append(" & fold")
          .append(number)
          .append("Predicate(root.predicate()")
          .append(swapped ? ".swapped())" : ")");
    }
    return all.toString();
  }

  private MethodSpec predicateSieve(int number, List<Matcher> folds) {
    CodeBlock.Builder code = CodeBlock.builder().add("return switch (predicate) {\n$>");
    for (Predicate predicate : Predicate.values()) {
      if (predicate.isFloat() == (op != Op.ICMP)) {
        code.addStatement(
            "case $L -> $L",
            predicate,
            maskOf(folds, fold -> RootPredicates.allows(fold.proved().source(), predicate)));
      }
    }
    return MethodSpec.methodBuilder("fold" + number + "Predicate")
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
        .returns(long.class)
        .addParameter(Predicate.class, "predicate")
        .addCode(code.addStatement("default -> 0").add("$<};\n").build())
        .build();
  }

  /** Truth values and pointers each have folds of their own, and are spared those of the rest. */
  private CodeBlock siftByType(List<Matcher> folds) {
    return CodeBlock.of(
        "lane == $1T.I1 ? $2L : lane == $1T.PTR ? $3L : $4L",
        Type.class,
        maskOf(folds, fold -> mayBe(fold, lane -> lane == Type.I1)),
        maskOf(folds, fold -> mayBe(fold, lane -> lane == Type.PTR)),
        maskOf(folds, fold -> mayBe(fold, lane -> lane != Type.I1 && lane != Type.PTR)));
  }

  private boolean mayBe(Matcher fold, java.util.function.Predicate<Type> test) {
    List<Type> candidates = TypeSets.candidates(fold.root().operands().get(typedOperand()).type());
    return candidates.isEmpty() || candidates.stream().anyMatch(test);
  }

  private int typedOperand() {
    return op == Op.SELECT ? 1 : 0;
  }

  private static String maskOf(List<Matcher> folds, java.util.function.Predicate<Matcher> test) {
    return mask(
        IntStream.range(0, folds.size())
            .filter(i -> test.test(folds.get(i)))
            .mapToLong(i -> 1L << i)
            .sum());
  }

  private static String sieveName(int number, int operand) {
    return "fold" + number + "Operand" + operand;
  }

  /** A method from an operand's operation to the folds that accept it. */
  private static MethodSpec sieve(String name, List<Matcher> folds, int operand) {
    long always = 0;
    Map<Op, Long> byOp = new EnumMap<>(Op.class);
    for (int i = 0; i < folds.size(); i++) {
      List<Op> accepted = accepted(folds.get(i).root(), operand);
      always |= accepted.isEmpty() ? 1L << i : 0;
      for (Op each : accepted) {
        byOp.merge(each, 1L << i, (one, other) -> one | other);
      }
    }
    CodeBlock.Builder code = CodeBlock.builder();
    if (byOp.isEmpty()) {
      code.addStatement("return $L", mask(always));
    } else {
      code.add("return switch (op) {\n$>");
      for (Map.Entry<Op, Long> entry : byOp.entrySet()) {
        code.addStatement("case $L -> $L", entry.getKey(), mask(entry.getValue() | always));
      }
      code.addStatement("default -> $L", mask(always)).add("$<};\n");
    }
    return MethodSpec.methodBuilder(name)
        .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
        .returns(long.class)
        .addParameter(Op.class, "op")
        .addCode(code.build())
        .build();
  }

  /** The operations that an operand may have; empty if it may have any. */
  private static List<Op> accepted(Expr.Operation root, int index) {
    if (index > 0 && root.op().form() == Op.Form.VIEW && root.op() != Op.PLAIN_STORE) {
      return List.of();
    }
    Expr operand = root.operands().get(index);
    if (operand instanceof Expr.Operation node) {
      return List.of(Matcher.underlying(node.op()));
    } else if (operand instanceof Expr.Nested tree) {
      return List.of(tree.op());
    } else if (operand instanceof Expr.Static) {
      return List.of(Op.CONSTANT, Op.COMPOSITE, Op.NULL);
    } else if (operand instanceof Expr.Variable) {
      return List.of();
    }
    return List.of(operand instanceof Expr.Poison ? Op.POISON : Op.UNDEF);
  }

  private static String mask(long bits) {
    return "0x" + Long.toHexString(bits) + "L";
  }
}
