package dev.foldsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.Exprs;
import dev.foldsmith.processor.model.TypeSets;
import dev.foldsmith.prover.claim.Chains;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.rules.Outline;
import dev.foldsmith.runtime.rules.Rewriter;
import dev.foldsmith.runtime.rules.Sieve;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import javax.lang.model.element.Modifier;
import org.jspecify.annotations.Nullable;

/**
 * Writes the {@link Sieve} of one operation's folds: what each needs of a node, and its matcher.
 */
final class FoldDispatch {
  /** The folds to a method. The quick compiler tries the cases of a switch one by one. */
  private static final int GROUP = 32;

  private final Op op;
  private final ClassName name;

  FoldDispatch(Op op, String className) {
    this.op = op;
    this.name = ClassName.get("", className);
  }

  /** The folds come best first. The class's one instance is its field SIEVE. */
  TypeSpec write(List<Matcher> folds) {
    TypeSpec.Builder type =
        TypeSpec.classBuilder(name)
            .superclass(Sieve.class)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .addField(
                FieldSpec.builder(Sieve.class, "SIEVE", Modifier.STATIC, Modifier.FINAL)
                    .initializer("new $T()", name)
                    .build());
    MethodSpec.Builder constructor =
        MethodSpec.constructorBuilder()
            .addStatement("super($T.$L, $L)", Op.class, op, folds.size());
    List<CodeBlock> groups = new ArrayList<>();
    for (int start = 0; start < folds.size(); start += GROUP) {
      List<Matcher> group = folds.subList(start, Math.min(folds.size(), start + GROUP));
      MethodSpec.Builder add =
          MethodSpec.methodBuilder("addFrom" + start).addModifiers(Modifier.PRIVATE);
      for (Matcher fold : group) {
        add.addCode("add($L); // $L\n", needs(fold), fold.method());
        long details = details(fold);
        if (details != 0) {
          add.addStatement("require(0x$LL)", Long.toHexString(details));
        }
      }
      MethodSpec attempt =
          attempt(
                  "attemptFrom" + start,
                  "fold - " + start,
                  group.stream().map(fold -> fold.call(Body.REWRITER)).toList())
              .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
              .build();
      type.addMethod(add.build()).addMethod(attempt);
      constructor.addStatement("$N()", add.build());
      groups.add(
          CodeBlock.of("$N(fold, $N, $N, $N)", attempt, Body.ROOT, Body.REWRITER, Body.FACTS));
    }
    return type.addMethod(constructor.build())
        .addMethod(
            attempt("attempt", "fold / " + GROUP, groups)
                .addAnnotation(Override.class)
                .addModifiers(Modifier.PROTECTED)
                .build())
        .build();
  }

  private static MethodSpec.Builder attempt(String name, String selector, List<CodeBlock> calls) {
    CodeBlock.Builder code = CodeBlock.builder().add("return switch ($L) {\n$>", selector);
    for (int i = 0; i < calls.size(); i++) {
      code.addStatement("$L -> $L", i < calls.size() - 1 ? "case " + i : "default", calls.get(i));
    }
    return MethodSpec.methodBuilder(name)
        .returns(Node.class)
        .addParameter(int.class, "fold")
        .addParameter(Node.class, Body.ROOT)
        .addParameter(Rewriter.class, Body.REWRITER)
        .addParameter(Facts.class, Body.FACTS)
        .addCode(code.add("$<};\n").build());
  }

  /** The arguments of {@code Sieve.add}. */
  private CodeBlock needs(Matcher fold) {
    Case source = fold.proved().source();
    List<Expr> operands = seen(fold.root()).stream().limit(Sieve.operandsOf(op)).toList();
    List<Expr> inner = operands.stream().flatMap(operand -> seen(operand).stream()).toList();
    List<Expr> values =
        Stream.concat(operands.stream(), inner.stream())
            .filter(value -> value instanceof Expr.Variable || value instanceof Expr.Operation)
            .toList();
    List<CodeBlock> ops = new ArrayList<>();
    for (int i = 0; i < Sieve.operandsOf(op); i++) {
      ops.add(constant(i < operands.size() ? kind(operands.get(i)) : null));
    }
    Stream.concat(inner.stream(), index(fold.root()).stream())
        .map(FoldDispatch::kind)
        .filter(Objects::nonNull)
        .distinct()
        .forEach(kind -> ops.add(constant(kind)));
    return CodeBlock.of(
        "$L, $L, 0x$L, $L, $L",
        source.stages(),
        lanes(fold),
        Integer.toHexString(Sieve.readsCondition(op) ? conditions(operands) : predicates(source)),
        values.stream().distinct().count() < values.size(),
        CodeBlock.join(ops, ", "));
  }

  /** The argument of {@code Sieve.require}. */
  private long details(Matcher fold) {
    Expr.Operation root = fold.root();
    long details = Outline.withFlags(Exprs.fixedFlags(root) & root.op().allowedFlags());
    for (Expr.Static guard : fold.proved().source().claim().guards()) {
      if (guard instanceof Expr.Computed negation
          && negation.computation().toString().equals("Word.not")
          && negation.arguments().get(0) instanceof Expr.HasFlag test
          && test.subject().equals(root)
          && Integer.bitCount(test.flag()) == 1) {
        details |= Outline.withoutFlags(test.flag() & root.op().allowedFlags());
      }
    }
    for (Expr operand : seen(root).stream().limit(Sieve.operandsOf(op)).toList()) {
      details |= literal(operand);
      for (Expr inner : seen(operand)) {
        details |= Outline.inner(literal(inner));
      }
    }
    for (Expr index : index(root)) {
      details |= Outline.inner(literal(index));
    }
    return details;
  }

  private static long literal(Expr pattern) {
    return pattern instanceof Expr.IntLiteral literal && literal.value().bitLength() <= 1
        ? Outline.literal(literal.value().intValue())
        : 0;
  }

  /** The offset of an address, which an outline counts among the inner operands. */
  private List<Expr> index(Expr.Operation root) {
    return op == Op.GEP ? List.of(root.operands().get(1)) : List.of();
  }

  /** The operands of a pattern that are operands of the node that it matches, in their places. */
  private static List<Expr> seen(Expr pattern) {
    if (!(pattern instanceof Expr.Operation node)) {
      return List.of();
    }
    boolean isView = node.op().form() == Op.Form.VIEW && node.op() != Op.PLAIN_STORE;
    return Chains.values(node).stream().limit(isView ? 1 : Sieve.OPERANDS).toList();
  }

  /** The operation that a pattern's node must have; null if it may have any. */
  private static @Nullable Op kind(Expr pattern) {
    if (pattern instanceof Expr.Operation node) {
      return Matcher.underlying(node.op());
    } else if (pattern instanceof Expr.Nested tree) {
      return tree.op();
    } else if (pattern instanceof Expr.Static) {
      return Op.CONSTANT;
    } else if (pattern instanceof Expr.Variable) {
      return null;
    }
    return pattern instanceof Expr.Poison ? Op.POISON : Op.UNDEF;
  }

  private static CodeBlock constant(@Nullable Op kind) {
    return kind == null
        ? CodeBlock.of("($T) null", Op.class)
        : CodeBlock.of("$T.$L", Op.class, kind);
  }

  private int lanes(Matcher fold) {
    List<Type> candidates =
        TypeSets.candidates(fold.root().operands().get(Sieve.typedOperand(op)).type());
    return candidates.isEmpty()
        ? Sieve.NUMBER
        : candidates.stream().mapToInt(Sieve::laneOf).reduce(0, (one, other) -> one | other);
  }

  /** The predicates that a comparison in the first place may have, either way round. */
  private static int conditions(List<Expr> operands) {
    if (operands.get(0) instanceof Expr.Operation comparison
        && comparison.predicate() instanceof Expr.PredicateLiteral literal) {
      Predicate wanted = literal.predicate();
      return 1 << wanted.code().unsignedLong() | 1 << wanted.swapped().code().unsignedLong();
    }
    return (1 << (1 << Predicate.WIDTH)) - 1;
  }

  private int predicates(Case source) {
    return !op.hasPredicate()
        ? 1
        : Arrays.stream(Predicate.values())
            .filter(
                each -> each.isFloat() == (op != Op.ICMP) && RootPredicates.allows(source, each))
            .mapToInt(each -> 1 << each.code().unsignedLong())
            .sum();
  }
}
