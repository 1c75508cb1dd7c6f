package dev.foldsmith.x86.lower.vector;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.lower.Opcodes;

/** Repeats an instruction that a rule has built for a whole vector, once for each register. */
final class PackedInstructions {
  private final DagBuilder builder;
  private final LaneMoves moves;
  private final PackedValues values;

  PackedInstructions(DagBuilder builder, LaneMoves moves, PackedValues values) {
    this.builder = builder;
    this.moves = moves;
    this.values = values;
  }

  Chunks forEachRegister(Node instruction) {
    Opcode opcode = instruction.opcode();
    if (!worksInLanes(instruction)) {
      throw builder.unsupported(
          "a packed selection of " + opcode + ", which does not work in lanes,");
    }
    Chunks first = values.of(instruction.operand(0), instruction);
    Chunks result = Chunks.forType(instruction.type());
    if (result.width != first.width) {
      return convert(opcode, first, result);
    }
    Node[][] operands = new Node[result.registers.length][instruction.operandCount()];
    for (int i = 0; i < instruction.operandCount(); i++) {
      Node operand = instruction.operand(i);
      boolean isImmediate = opcode.role(i) == Opcode.Role.IMMEDIATE;
      Chunks chunks = isImmediate || i == 0 ? first : values.of(operand, instruction);
      for (int r = 0; r < operands.length; r++) {
        operands[r][i] = isImmediate ? Constants.of(Type.I8, operand.bits()) : chunks.registers[r];
      }
    }
    for (int r = 0; r < operands.length; r++) {
      result.registers[r] = moves.apply(opcode, operands[r]);
    }
    return result;
  }

  /** It has registers with lanes of its own width, then immediates; or it is a conversion. */
  private static boolean worksInLanes(Node instruction) {
    Type type = instruction.type();
    int count = instruction.operandCount();
    boolean works = count > 0 && !instruction.isChained() && Chunks.holdsNumbers(type);
    for (int i = 0; works && i < count; i++) {
      Type operand = instruction.operand(i).type();
      Opcode.Role role = instruction.opcode().role(i);
      boolean converts =
          count == 1
              && (operand.width() == 2 * type.width() || 2 * operand.width() == type.width());
      works =
          role == Opcode.Role.REGISTER
              ? Chunks.holdsNumbers(operand) && (operand.width() == type.width() || converts)
              : role == Opcode.Role.IMMEDIATE && i > 0 && operand.width() == Byte.SIZE;
    }
    return works;
  }

  /** Where lanes double or halve, the narrow side is the lower half of a register. */
  private Chunks convert(Opcode opcode, Chunks from, Chunks to) {
    for (int r = 0; r < to.registers.length; r++) {
      if (to.width > from.width) {
        Node source = from.registers[r / 2];
        Node upper = LaneMoves.immediate(LaneMoves.UPPER_HALF);
        to.registers[r] =
            moves.apply(opcode, r % 2 == 0 ? source : moves.apply(LaneMoves.PSHUFD, source, upper));
      } else {
        Node low = moves.apply(opcode, from.registers[2 * r]);
        to.registers[r] =
            from.registers.length == 1
                ? low
                : moves.apply(Opcodes.JOIN_64, low, moves.apply(opcode, from.registers[2 * r + 1]));
      }
    }
    return to;
  }
}
