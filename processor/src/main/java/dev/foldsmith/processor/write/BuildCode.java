package dev.foldsmith.processor.write;

import com.palantir.javapoet.CodeBlock;
import dev.foldsmith.processor.model.Algebra;
import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.Exprs;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.rules.Matching;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Writes the code that builds a fold's replacement. */
final class BuildCode {
  private final Case source;
  private final Body body;
  private final TypeCode types;
  private final WordCode words;

  BuildCode(Case source, Body body, TypeCode types, WordCode words) {
    this.source = source;
    this.body = body;
    this.types = types;
    this.words = words;
  }

  /** Writes the tests that the replacement's types suit its operations. */
  void writeTests() {
    for (Expr.Operation node : source.built()) {
      types.writeTest(node);
      List<Expr> operands = node.operands();
      if (node.op() == Op.EXTRACT_VALUE || node.op() == Op.INSERT_VALUE) {
        TypeRef field = node.op() == Op.EXTRACT_VALUE ? node.type() : operands.get(1).type();
        body.failIf(
            CodeBlock.of(
                "!$T.hasField($L, $L, $L)",
                Matching.class,
                types.type(operands.get(0).type()),
                words.bits((Expr.Static) operands.get(operands.size() - 1)),
                types.type(field)),
            Algebra.of(node) + " would be ill typed");
      }
    }
  }

  void write(Expr replacement) {
    for (Expr.Operation node : source.built()) {
      CodeBlock creation = create(node);
      if (node.equals(replacement)) {
        body.statement(CodeBlock.of("return $L", creation));
        return;
      }
      String name = node.name() != null ? node.name() : "new_" + Algebra.name(node.op());
      words.nodes().put(node, body.declare(Node.class, name, creation));
    }
    body.statement(CodeBlock.of("return $L", value(replacement, types.type(replacement.type()))));
  }

  private CodeBlock create(Expr.Operation node) {
    List<CodeBlock> operands = new ArrayList<>();
    for (Expr operand : node.operands()) {
      boolean isImmediate =
          node.op().signature().operands().get(operands.size()) == Signature.Slot.IMMEDIATE;
      operands.add(
          value(operand, isImmediate ? TypeCode.scalar(Type.I32) : types.type(operand.type())));
    }
    CodeBlock rest = CodeBlock.of("$L, $L", flags(node), CodeBlock.join(operands, ", "));
    if (node.equals(source.rebuiltCall())) {
      return CodeBlock.of("$N.rebuild($N, $L)", Body.REWRITER, Body.ROOT, rest);
    }
    CodeBlock op = CodeBlock.of("$T.$L", Op.class, node.op());
    CodeBlock type = types.type(node.type());
    if (node.predicate() == null) {
      return CodeBlock.of("$N.build($L, $L, $L)", Body.REWRITER, op, type, rest);
    }
    CodeBlock predicate =
        node.predicate() instanceof Expr.PredicateLiteral literal
            ? CodeBlock.of("$T.$L", Predicate.class, literal.predicate())
            : CodeBlock.of("$T.of($L, $L)", Predicate.class, op, words.bits(node.predicate()));
    return CodeBlock.of("$N.compare($L, $L, $L, $L)", Body.REWRITER, op, predicate, type, rest);
  }

  private CodeBlock value(Expr value, CodeBlock type) {
    if (value instanceof Expr.Static word) {
      return word.type().equals(new TypeRef.Fixed(Type.PTR))
          ? CodeBlock.of("$T.zero($L)", Constants.class, type)
          : CodeBlock.of("$T.of($L, $L)", Constants.class, type, words.bits(word));
    } else if (value instanceof Expr.Poison || value instanceof Expr.Undef) {
      return CodeBlock.of("$T.$L($L)", Constants.class, Algebra.of(value), type);
    }
    return CodeBlock.of("$N", words.node(value));
  }

  private CodeBlock flags(Expr.Operation node) {
    List<CodeBlock> terms = new ArrayList<>();
    if (Exprs.fixedFlags(node) != 0) {
      terms.add(WordCode.flags(Exprs.fixedFlags(node)));
    }
    Map<List<Expr>, Integer> copied = new LinkedHashMap<>();
    for (Expr.FlagSetting setting : node.flags()) {
      if (setting.when() == null) {
        continue;
      }
      List<Expr.Static> conditions = Exprs.conjuncts(setting.when());
      List<Expr> from =
          Exprs.only(Expr.HasFlag.class, conditions).stream()
              .filter(test -> test.flag() == setting.flag())
              .map(Expr.HasFlag::subject)
              .toList();
      if (from.size() == conditions.size()) {
        copied.merge(from, setting.flag(), (one, other) -> one | other);
      } else {
        terms.add(
            CodeBlock.of(
                "($L ? $L : 0)", words.truth(setting.when()), WordCode.flags(setting.flag())));
      }
    }
    copied.forEach(
        (from, mask) ->
            terms.add(
                CodeBlock.of(
                    "($L & $L)",
                    from.stream().map(words::flagsOf).collect(CodeBlock.joining(" & ")),
                    WordCode.flags(mask))));
    return terms.isEmpty() ? CodeBlock.of("0") : CodeBlock.join(terms, " | ");
  }
}
