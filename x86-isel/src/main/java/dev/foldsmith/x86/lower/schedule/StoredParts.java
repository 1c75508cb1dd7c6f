package dev.foldsmith.x86.lower.schedule;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.lower.Opcodes;
import dev.foldsmith.x86.machine.Address;
import dev.foldsmith.x86.machine.Immediate;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.Virtual;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Stores and loads all the parts of a value, such as a result behind a hidden pointer. */
final class StoredParts {
  private final Emission out;
  private final Address memory;
  private final List<Parts.Part> parts;

  /** Whether integers share bytes or overhang the end, as the lanes of {@code <5 x i7>} do. */
  private final boolean isPacked;

  StoredParts(Type type, Address memory, Emission out) {
    this.out = out;
    this.memory = memory;
    DataLayout layout = out.function().module().dataLayout();
    parts = Parts.of(type, layout);
    boolean packed = false;
    for (Parts.Part part : parts) {
      packed |=
          part.bitOffset() % Byte.SIZE != 0
              || part.offset() + Moves.size(part.type()) > layout.allocationSize(type);
    }
    isPacked = packed;
  }

  /** In rising order, so that what an odd-sized part spills over is written again. */
  void store(Virtual[] values) {
    Map<Long, Virtual> bytes = new TreeMap<>();
    for (int i = 0; i < values.length; i++) {
      Parts.Part part = parts.get(i);
      if (!isPacked || part.type().isFloat()) {
        Moves.store(values[i], memory.plus(part.offset()), out);
        continue;
      }
      int garbage = Long.SIZE - part.type().width();
      Virtual clean = shift(shift(values[i], garbage), -garbage);
      for (long at = part.offset(); at * Byte.SIZE < end(part); at++) {
        bytes.put(at, merge(bytes.get(at), shift(clean, part.bitOffset() - at * Byte.SIZE)));
      }
    }
    for (Map.Entry<Long, Virtual> entry : bytes.entrySet()) {
      Moves.store(entry.getValue().as(Type.I8), memory.plus(entry.getKey()), out);
    }
  }

  void load(@Nullable Virtual[] results) {
    for (int i = 0; i < results.length; i++) {
      Virtual result = results[i];
      Parts.Part part = parts.get(i);
      if (result != null && isPacked && !part.type().isFloat()) {
        Virtual value = null;
        for (long at = part.offset(); at * Byte.SIZE < end(part); at++) {
          Virtual next = out.compute(Type.I64, Opcodes.LOAD_8, memory.plus(at));
          value = merge(value, shift(next, at * Byte.SIZE - part.bitOffset()));
        }
        out.add(Instruction.copy(result, requireNonNull(value).as(result.type())));
      } else if (result != null) {
        Moves.load(result, memory.plus(part.offset()), out);
      }
    }
  }

  private static long end(Parts.Part part) {
    return part.bitOffset() + part.type().width();
  }

  /** To the left, or by a negative distance to the right. */
  private Virtual shift(Virtual value, long distance) {
    Opcode opcode = distance < 0 ? Opcodes.SHIFT_RIGHT : Opcodes.SHIFT_LEFT;
    Immediate count = new Immediate(Type.I8, Math.abs(distance));
    return out.compute(Type.I64, opcode, value.as(Type.I64), count);
  }

  private Virtual merge(@Nullable Virtual bits, Virtual more) {
    return bits == null ? more : out.compute(Type.I64, Opcodes.MERGE, bits, more);
  }
}
