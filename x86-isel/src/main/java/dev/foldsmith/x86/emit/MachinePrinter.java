package dev.foldsmith.x86.emit;

import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.x86.machine.Address;
import dev.foldsmith.x86.machine.Constant;
import dev.foldsmith.x86.machine.Constraint;
import dev.foldsmith.x86.machine.Edge;
import dev.foldsmith.x86.machine.FrameSlot;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.MachineFunction;
import dev.foldsmith.x86.machine.Phi;
import dev.foldsmith.x86.machine.Registers;
import java.util.Locale;

/** Prints machine code for a person to read, before or after its registers are allocated. */
public final class MachinePrinter {
  private final MachineFunction function;
  private final AssemblyBuffer out;
  private final OperandWriter operands;
  private final MoveEmitter moves;

  public MachinePrinter(MachineFunction function, AssemblyBuffer out) {
    this.function = function;
    this.out = out;
    this.operands = new OperandWriter(function, null, out);
    this.moves = new MoveEmitter(function, operands, out);
  }

  public void print() {
    out.put("function ").put(function.symbols().of(function.global()).name()).put('\n');
    for (FrameSlot slot : function.slots()) {
      out.put("\tslot").putNumber(slot.index()).put(": ").putNumber(slot.size());
      out.put(" bytes, aligned to ").putNumber(slot.alignment()).put('\n');
    }
    boolean allocated = function.blocks().get(0).frequency() > 0;
    for (int id = 0; !allocated && id < function.virtualCount(); id++) {
      Constant recipe = function.recipe(id);
      if (recipe != null) {
        printConstant(id, recipe);
      }
    }
    for (MachineBlock block : function.blocks()) {
      operands.label(block);
      out.put(':').put(block.landingPad() == null ? "" : " landing pad");
      out.put(allocated ? " runs " + Math.round(block.frequency() * 1000.0) / 1000.0 + "\n" : "\n");
      for (int i = 0; !allocated && i < block.phis().size(); i++) {
        printPhi(block.phis().get(i));
      }
      for (Instruction instruction : block.instructions()) {
        print(block, instruction);
      }
    }
  }

  private void printConstant(int id, Constant recipe) {
    out.put("\tv").putNumber(id).put(" = ").put(recipe.kind().name().toLowerCase(Locale.ROOT));
    Address address = recipe.address();
    if (address != null) {
      out.put(' ');
      operands.address(address);
    } else if (recipe.kind() == Constant.Kind.NUMBER) {
      out.put(' ').putNumber(recipe.bits());
    }
    out.put('\n');
  }

  private void printPhi(Phi phi) {
    out.put("\tv").putNumber(phi.result().id()).put(" = phi");
    for (int i = 0; i < phi.inputCount(); i++) {
      out.put(i == 0 ? " v" : ", v").putNumber(phi.value(i).id()).put(" from ");
      operands.label(phi.block(i));
    }
    out.put('\n');
  }

  private void print(MachineBlock block, Instruction instruction) {
    if (instruction.isMove()) {
      moves.emit(instruction, true);
      return;
    }
    operands.select(instruction);
    out.put('\t');
    Opcode opcode = instruction.opcode();
    for (int r = 0; r < instruction.resultCount(); r++) {
      operands.result(r, '\0');
      printRegister(instruction, instruction.resultConstraint(r));
      out.put(r + 1 < instruction.resultCount() ? ", " : " = ");
    }
    String kind = instruction.kind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    out.put(opcode == null ? kind : opcode.name());
    String separator = " ";
    for (int o = 0; o < instruction.operandCount(); o++) {
      if (instruction.operand(o) != Instruction.FLAGS) {
        out.put(separator);
        operands.read(o, '\0');
        printRegister(instruction, instruction.operandConstraint(o));
        separator = ", ";
      }
    }
    for (int e = 0; instruction == block.last() && e < block.successors().size(); e++) {
      Edge edge = block.successors().get(e);
      out.put(edge == block.unwindEdge() ? " unwind to " : e == 0 ? " to " : " or ");
      operands.label(edge.to());
    }
    out.put('\n');
  }

  private void printRegister(Instruction instruction, int constraint) {
    if (!instruction.isAssigned() && Constraint.register(constraint) >= 0) {
      out.put(" in ").put(Registers.name(Constraint.register(constraint), 64));
    }
  }
}
