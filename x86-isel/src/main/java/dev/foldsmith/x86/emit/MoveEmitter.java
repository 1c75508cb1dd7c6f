package dev.foldsmith.x86.emit;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.x86.machine.Address;
import dev.foldsmith.x86.machine.Constant;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineFunction;
import dev.foldsmith.x86.machine.Operand;
import dev.foldsmith.x86.machine.Places;
import dev.foldsmith.x86.machine.RegisterClass;
import dev.foldsmith.x86.machine.Registers;
import dev.foldsmith.x86.machine.Virtual;
import dev.foldsmith.x86.machine.X87Stack;

/** Writes the allocator's copies, spills and reloads, and makes its constants. */
final class MoveEmitter {
  private final MachineFunction function;
  private final OperandWriter operands;
  private final AssemblyBuffer out;

  MoveEmitter(MachineFunction function, OperandWriter operands, AssemblyBuffer out) {
    this.function = function;
    this.operands = operands;
    this.out = out;
  }

  void emit(Instruction move, boolean keepFlags) {
    Operand value = move.operand(0);
    int from = move.place(0);
    int to = move.resultPlace(0);
    RegisterClass registers = RegisterClass.of(value.type());
    if (registers == RegisterClass.X87) {
      moveExtended((Virtual) value, from, to);
      return;
    } else if (from == Places.NONE) {
      make((Virtual) value, to, keepFlags);
      return;
    }
    int bits = 64;
    if (move.kind() == Instruction.Kind.SWAP) {
      out.put("\txchgq ");
    } else if (registers == RegisterClass.GENERAL) {
      // A slot is written whole, since an instruction may read it at a wider type.
      bits = value.bits() <= 32 && Places.isRegister(from) && Places.isRegister(to) ? 32 : 64;
      out.put(bits == 32 ? "\tmovl " : "\tmovq ");
    } else {
      boolean whole = value.bits() > 64 || (Places.isRegister(from) && Places.isRegister(to));
      out.put(whole ? "\tmovaps " : "\tmovsd ");
    }
    operands.place(from, bits);
    finish(to, bits);
  }

  private void moveExtended(Virtual value, int from, int to) {
    if (from == Places.NONE) {
      out.put("\tfldt ");
      operands.address(requireNonNull(requireNonNull(function.recipe(value.id())).address()));
      out.put('\n');
    } else {
      accessExtended("\tfld", from, 0);
    }
    accessExtended("\tfstp", to, 1);
  }

  private void accessExtended(String stem, int place, int depth) {
    int register = function.x87Register(place);
    if (register == Places.NONE) {
      out.put(stem).put("t ");
      operands.place(place, Long.SIZE);
    } else {
      out.put(stem).put(' ').put(X87Stack.name(register + depth));
    }
    out.put('\n');
  }

  private void finish(int to, int bits) {
    out.put(", ");
    operands.place(to, bits);
    out.put('\n');
  }

  private void make(Virtual value, int to, boolean keepFlags) {
    Constant recipe = requireNonNull(function.recipe(value.id()));
    RegisterClass registers = RegisterClass.of(value.type());
    Address address = recipe.address();
    if (address != null) {
      if (registers == RegisterClass.GENERAL) {
        out.put(recipe.kind() == Constant.Kind.ADDRESS ? "\tleaq " : "\tmovq ");
      } else {
        out.put(value.bits() > 64 ? "\tmovaps " : value.bits() > 32 ? "\tmovsd " : "\tmovss ");
      }
      operands.address(address);
      finish(to, 64);
    } else if (recipe.kind() == Constant.Kind.NUMBER) {
      makeNumber(recipe.bits(), registers, to, keepFlags);
    }
  }

  private void makeNumber(long bits, RegisterClass registers, int to, boolean keepFlags) {
    boolean narrow = Places.isRegister(to) && bits >>> 32 == 0;
    if (narrow && bits == 0 && (registers == RegisterClass.XMM || !keepFlags)) {
      out.put(registers == RegisterClass.XMM ? "\txorps " : "\txorl ").put(Registers.name(to, 32));
    } else {
      out.put(narrow ? "\tmovl $" : bits == (int) bits ? "\tmovq $" : "\tmovabsq $")
          .putNumber(bits);
    }
    finish(to, narrow ? 32 : 64);
  }
}
