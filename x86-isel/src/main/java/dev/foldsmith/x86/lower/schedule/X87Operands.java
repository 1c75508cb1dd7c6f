package dev.foldsmith.x86.lower.schedule;

import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.lower.Opcodes;
import dev.foldsmith.x86.machine.Address;
import dev.foldsmith.x86.machine.Virtual;
import org.jspecify.annotations.Nullable;

/** Pushes the x87 operands of inline assembly before it, and pops what it leaves. */
final class X87Operands {
  /** By depth on the x87 stack. */
  private final @Nullable Virtual[] inputs = new Virtual[2];

  private final @Nullable Virtual[] outputs = new Virtual[2];

  /** The inputs that the assembly pops or overwrites. */
  private final boolean[] consumed = new boolean[2];

  void input(int depth, Virtual value, boolean isTied) {
    inputs[depth] = value;
    consumed[depth] |= isTied;
  }

  void output(int depth, Virtual result) {
    outputs[depth] = result;
  }

  void clobber(int depth) {
    consumed[depth] = true;
  }

  void push(Emission out) {
    if ((inputs[0] == null && inputs[1] != null) || (outputs[0] == null && outputs[1] != null)) {
      throw out.unsupported("inline assembly with an operand in st(1) but none in st");
    }
    for (int depth = inputs.length - 1; depth >= 0; depth--) {
      Virtual input = inputs[depth];
      if (input != null) {
        push(input, out);
      }
    }
  }

  private static void push(Virtual value, Emission out) {
    if (value.type() == Type.X86_FP80) {
      out.perform(Opcodes.X87_PUSH, value);
      return;
    }
    Address slot = out.scratch(Double.BYTES);
    Moves.store(value, slot, out);
    out.perform(
        value.type() == Type.FLOAT ? Opcodes.X87_PUSH_FLOAT : Opcodes.X87_PUSH_DOUBLE, slot);
  }

  private static void pop(Virtual result, Emission out) {
    if (result.type() == Type.X86_FP80) {
      out.define(result, Opcodes.X87_POP);
      return;
    }
    Address slot = out.scratch(Double.BYTES);
    out.perform(result.type() == Type.FLOAT ? Opcodes.X87_POP_FLOAT : Opcodes.X87_POP_DOUBLE, slot);
    Moves.load(result, slot, out);
  }

  void pop(Emission out) {
    for (Virtual output : outputs) {
      if (output != null) {
        pop(output, out);
      }
    }
    for (int depth = 0; depth < inputs.length; depth++) {
      if (inputs[depth] != null && !consumed[depth]) {
        out.compute(Type.X86_FP80, Opcodes.X87_POP);
      }
    }
  }
}
