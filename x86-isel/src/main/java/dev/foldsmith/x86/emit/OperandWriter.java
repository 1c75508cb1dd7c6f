package dev.foldsmith.x86.emit;

import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.x86.frame.Frame;
import dev.foldsmith.x86.machine.Address;
import dev.foldsmith.x86.machine.Constant;
import dev.foldsmith.x86.machine.FrameSlot;
import dev.foldsmith.x86.machine.Immediate;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.MachineFunction;
import dev.foldsmith.x86.machine.Operand;
import dev.foldsmith.x86.machine.Places;
import dev.foldsmith.x86.machine.Registers;
import dev.foldsmith.x86.machine.Symbol;
import dev.foldsmith.x86.machine.Target;
import dev.foldsmith.x86.machine.Virtual;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Spells the operands of instructions. Before there is a frame, it names virtual registers and
 * slots by their numbers.
 */
final class OperandWriter implements Opcode.Assembly {
  private final MachineFunction function;
  private final @Nullable Frame frame;
  private final AssemblyBuffer out;
  private final String labelStart;
  private Instruction instruction = Instruction.unreachable();
  private String lastText = "";

  /** Where the branch at hand goes. */
  @Nullable MachineBlock target;

  OperandWriter(MachineFunction function, @Nullable Frame frame, AssemblyBuffer out) {
    this.function = function;
    this.frame = frame;
    this.out = out;
    this.labelStart = ".L" + function.number() + "_";
  }

  void select(Instruction selected) {
    instruction = selected;
  }

  @Override
  public void text(String text) {
    lastText = text;
    out.put(text);
  }

  @Override
  public void nextInstruction() {
    out.put('\n').put('\t');
  }

  @Override
  public void operand(int index, char modifier) {
    if (index != Opcode.RESULT) {
      read(index, modifier);
    } else if (instruction.resultCount() > 0) {
      result(0, modifier);
    } else {
      label(Objects.requireNonNull(target));
    }
  }

  void label(MachineBlock block) {
    out.put(labelStart).putNumber(block.id());
  }

  void result(int index, char modifier) {
    Virtual result = instruction.result(index);
    if (modifier == 'z') {
      suffix(result);
    } else {
      value(result, instruction.isAssigned() ? instruction.resultPlace(index) : -1, modifier);
    }
  }

  void read(int index, char modifier) {
    Operand operand = instruction.operand(index);
    boolean assigned = instruction.isAssigned();
    if (modifier == 'z') {
      suffix(operand);
    } else if (operand instanceof Virtual virtual) {
      value(virtual, assigned ? instruction.place(index) : Places.NONE, modifier);
    } else if (operand instanceof Address address) {
      address(
          address,
          assigned ? instruction.place(index) : Places.NONE,
          assigned ? instruction.indexPlace(index) : Places.NONE);
    } else if (operand instanceof Immediate immediate) {
      out.put('$').putNumber(immediate.value());
    } else if (operand instanceof Symbol symbol) {
      out.put(symbol.spelling()).put(symbol.isLocal() ? "" : "@PLT");
    } else {
      label(((Target) operand).block());
    }
  }

  private void suffix(Operand operand) {
    int bits = operand.bits();
    if (!operand.type().scalar().isFloat()) {
      out.put(bits <= 8 ? 'b' : bits <= 16 ? 'w' : bits <= 32 ? 'l' : 'q');
    } else if (operand.type().width() <= 32) {
      out.put('s');
    } else {
      out.put(bits == 80 ? 't' : lastText.startsWith("f") ? 'l' : 'd');
    }
  }

  private void value(Virtual virtual, int place, char modifier) {
    if (place != Places.NONE) {
      int bits =
          switch (modifier) {
            case 'b' -> 8;
            case 'w' -> 16;
            case 'k' -> 32;
            case 'q' -> 64;
            default -> virtual.bits();
          };
      place(place, bits);
    } else if (instruction.isAssigned()) {
      Constant recipe = Objects.requireNonNull(function.recipe(virtual.id()));
      address(Objects.requireNonNull(recipe.address()));
    } else {
      out.put('v').putNumber(virtual.id());
    }
  }

  void place(int place, int bits) {
    if (place < Registers.COUNT) {
      out.put(Registers.name(place, bits));
      return;
    }
    FrameSlot slot = function.slots().get(Places.slotIndex(place));
    if (frame == null) {
      out.put("slot").putNumber(slot.index());
    } else {
      out.putNumber(frame.offset(slot)).put('(').put(Registers.name(frame.base(slot), 64)).put(')');
    }
  }

  /** An address without registers of the allocator's. */
  void address(Address address) {
    address(address, Places.NONE, Places.NONE);
  }

  void address(Address address, int base, int index) {
    FrameSlot slot = address.slot();
    Virtual baseValue = address.base();
    Virtual indexValue = address.index();
    boolean hasRegisters = slot != null || baseValue != null || indexValue != null;
    boolean relative = displacement(address, hasRegisters);
    if (!hasRegisters) {
      out.put(relative ? "(%rip)" : "");
      return;
    }
    out.put('(');
    if (slot != null && frame != null) {
      place(frame.base(slot), 64);
    } else if (slot != null && slot.area() == FrameSlot.Area.LOCAL) {
      out.put("slot").putNumber(slot.index());
    } else if (slot != null) {
      out.put(slot.area().name().toLowerCase(Locale.ROOT));
    } else if (baseValue != null) {
      value(baseValue, base, 'q');
    }
    if (indexValue != null) {
      out.put(',');
      value(indexValue, index, 'q');
      if (address.scale() != 1) {
        out.put(',').putNumber(address.scale());
      }
    }
    out.put(')');
  }

  /** Spells what comes before the registers. Returns whether that is relative to {@code %rip}. */
  boolean displacement(Address address, boolean mayBeEmpty) {
    if (address.segment() != Address.Segment.NONE) {
      out.put(address.segment() == Address.Segment.FS ? "%fs:" : "%gs:");
    }
    FrameSlot slot = address.slot();
    long offset = address.displacement() + (slot == null || frame == null ? 0 : frame.offset(slot));
    Symbol symbol = address.symbol();
    if (symbol == null) {
      if (offset != 0 || !mayBeEmpty) {
        out.putNumber(offset);
      }
      return false;
    }
    out.put(symbol.spelling());
    Address.Relocation relocation = address.relocation();
    if (relocation != Address.Relocation.DIRECT) {
      out.put('@').put(relocation.name());
    }
    if (offset != 0) {
      out.put(offset > 0 ? "+" : "").putNumber(offset);
    }
    return relocation != Address.Relocation.TPOFF && relocation != Address.Relocation.DTPOFF;
  }
}
