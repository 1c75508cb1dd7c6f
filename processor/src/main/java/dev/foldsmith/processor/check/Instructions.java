package dev.foldsmith.processor.check;

import dev.foldsmith.processor.model.Callee;
import dev.foldsmith.processor.model.DefinedInstruction;
import dev.foldsmith.processor.model.Problem;
import dev.foldsmith.processor.model.Substitution;
import dev.foldsmith.processor.model.Tag;
import dev.foldsmith.prover.Prover;
import dev.foldsmith.prover.Verdict;
import dev.foldsmith.prover.claim.Claim;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.runtime.ir.Opcode;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/** Checks what instructions declare about themselves. */
public final class Instructions {
  private Instructions() {}

  public static void check(
      List<DefinedInstruction> all, Prover prover, Consumer<Problem> problems) {
    Set<String> names = new HashSet<>();
    for (DefinedInstruction defined : all) {
      Callee.Instruction instruction = defined.instruction();
      String fault = "";
      if (!names.add(instruction.table() + "." + instruction.name())) {
        fault = "is the name of another instruction in its class";
      } else if (instruction.operands().stream()
              .filter(each -> each.access() == Opcode.Access.TIED)
              .count()
          > 1) {
        fault = "has more than one tied operand";
      } else if ((instruction.traits() & Opcode.COMMUTES) != 0
          && !commutes(defined.meaning().claim(), prover)) {
        fault = "says that it commutes, which cannot be proved";
      }
      if (!fault.isEmpty()) {
        problems.accept(
            new Problem(
                Tag.INSTRUCTION, defined.meaning().site(), instruction.name() + " " + fault));
      }
    }
  }

  private static boolean commutes(Claim definition, Prover prover) {
    List<Expr> operands = definition.match().operands();
    if (operands.size() < 2
        || !operands.get(0).type().equals(operands.get(1).type())
        || !(((Claim.Replaces) definition.conclusion()).replacement()
            instanceof Expr.Operation meaning)) {
      return false;
    }
    Substitution swap =
        new Substitution(
            Map.of(operands.get(0), operands.get(1), operands.get(1), operands.get(0)), Map.of());
    Claim claim =
        new Claim(
            meaning, List.of(), swap.apply(definition).conclusion(), new Claim.Exact(), false);
    return prover.prove(claim) instanceof Verdict.Proved;
  }
}
