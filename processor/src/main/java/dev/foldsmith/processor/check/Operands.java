package dev.foldsmith.processor.check;

import dev.foldsmith.processor.model.Algebra;
import dev.foldsmith.processor.model.Callee;
import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.Problem;
import dev.foldsmith.processor.model.Tag;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.runtime.rules.Stages;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Checks that each instruction gets its operands where it expects them, which no proof sees. */
final class Operands {
  private Operands() {}

  static Stream<Problem> check(Case source) {
    List<String> faults = new ArrayList<>();
    Expr replacement = source.replacement();
    for (Expr.Operation node : source.built()) {
      Opcode.Role result = resultRole(source, node);
      boolean isRoot = node.equals(replacement);
      if (source.callee(node) instanceof Callee.Instruction && source.stages() != Stages.SELECT) {
        faults.add("only a @Select rule builds instructions");
      } else if (result == Opcode.Role.GLUED && (isRoot || users(source, node) != 1)) {
        faults.add("the flags of " + node.name() + " must go to exactly one instruction");
      } else if ((result == Opcode.Role.BRANCH)
              != (isRoot && source.claim().match().op() == Op.TAKEN)
          && (!isRoot || node.op() != Op.TAKEN)) {
        faults.add("a branch instruction replaces taken(...), and nothing else does");
      }
      for (int i = 0; i < node.operands().size(); i++) {
        Expr operand = node.operands().get(i);
        Opcode.Role wanted =
            source.callee(node) instanceof Callee.Instruction instruction
                    && i < instruction.operands().size()
                ? instruction.operands().get(i).role()
                : Opcode.Role.REGISTER;
        if (wanted == Opcode.Role.IMMEDIATE && !(operand instanceof Expr.Static)) {
          faults.add(Algebra.of(operand) + " is not a constant, so it cannot be an immediate");
        } else if (node.op() != Op.AFTER
            && (wanted == Opcode.Role.GLUED)
                != (resultRole(source, operand) == Opcode.Role.GLUED)) {
          faults.add(
              "flags go only from a glued result to a @Glued operand, which "
                  + Algebra.of(node)
                  + " breaks");
        }
      }
    }
    return faults.stream().map(message -> new Problem(Tag.INSTRUCTION, source.site(), message));
  }

  private static long users(Case source, Expr.Operation node) {
    return source.built().stream()
        .filter(user -> user.op() != Op.AFTER)
        .flatMap(user -> user.operands().stream())
        .filter(node::equals)
        .count();
  }

  private static Opcode.Role resultRole(Case source, Expr value) {
    return value instanceof Expr.Operation node
            && source.callee(node) instanceof Callee.Instruction instruction
        ? instruction.result().role()
        : Opcode.Role.REGISTER;
  }
}
