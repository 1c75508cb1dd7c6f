package dev.foldsmith.processor.model;

import com.palantir.javapoet.ClassName;
import dev.foldsmith.runtime.ir.Opcode;
import java.util.List;

/** A method that a replacement calls, of which a proof sees only the meaning. */
public sealed interface Callee {
  /** A {@code @Free} helper, which other folds must rewrite away. */
  record Request(String name) implements Callee {}

  /**
   * A machine instruction: what its {@link Opcode} is made from.
   *
   * @param table the generated class that has the opcode
   * @param name the opcode's constant in that class
   */
  record Instruction(
      ClassName table,
      String name,
      String form,
      Opcode.Operand result,
      List<Opcode.Operand> operands,
      long clobbers,
      int traits,
      int cost)
      implements Callee {}
}
