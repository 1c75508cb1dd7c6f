package dev.foldsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import dev.foldsmith.processor.model.ProvedCase;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.rules.RuleCase;

/** A proved case, with its place in the pack and the method that matches it. */
record Matcher(ProvedCase proved, RuleCase about, int index, ClassName owner, String method) {

  Expr.Operation root() {
    return (Expr.Operation) proved.source().entry();
  }

  /** The operation of the nodes that it can match. */
  Op rootOp() {
    Expr entry = proved.source().entry();
    return entry instanceof Expr.Operation node ? underlying(node.op()) : Op.CONSTANT;
  }

  static Op underlying(Op op) {
    return switch (op) {
      case PTR_ADD, PTR_INDEX -> Op.GEP;
      case WRAPPED_RESULT, OVERFLOW_BIT -> Op.EXTRACT_VALUE;
      case PLAIN_LOAD -> Op.LOAD;
      case PLAIN_STORE -> Op.STORE;
      default -> op;
    };
  }

  /** A call of it; {@code second} is the rewriter or the answer so far. */
  CodeBlock call(String second) {
    return CodeBlock.of("$T.$N($N, $N, $N)", owner, method, Body.ROOT, second, Body.FACTS);
  }
}
