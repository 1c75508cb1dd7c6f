package dev.foldsmith.x86.allocate;

import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.Places;
import dev.foldsmith.x86.machine.Registers;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/** The registers at the point that the walk has reached, and the moves that change them. */
final class RegisterFile {
  final Numbering numbering;
  final SpillSlots slots;
  final int allocatable;

  /** The registers that the function writes or plans to. Callee-saved ones must be saved. */
  int used;

  /** Where moves go, and how often they run. */
  ArrayList<Instruction> code = new ArrayList<>();

  float frequency;

  /** The values that have to be stored somewhere. */
  final ArrayList<Value> spilled = new ArrayList<>();

  private final Value[] holders = new Value[Registers.COUNT];
  private int occupied;
  private int dirty;
  private int constants;

  /** A snapshot of how things are, until they change. */
  private @Nullable Snapshot unchanged;

  RegisterFile(Numbering numbering, SpillSlots slots, int allocatable) {
    this.numbering = numbering;
    this.slots = slots;
    this.allocatable = allocatable;
  }

  int occupied() {
    return occupied;
  }

  /** The registers that hold constants. */
  int constants() {
    return constants;
  }

  /** The empty registers that could hold a value. */
  int free(Value value) {
    return value.registerClass.registers() & allocatable & ~occupied;
  }

  boolean isOccupied(int register) {
    return (occupied >> register & 1) != 0;
  }

  boolean isDirty(int register) {
    return (dirty >> register & 1) != 0;
  }

  /** The value in a register that is occupied. */
  Value holder(int register) {
    return holders[register];
  }

  /** Where a value can be read; nowhere, for a constant that has to be made. */
  int placeOf(Value value) {
    return value.register >= 0 || value.isConstant() ? value.register : slots.of(value);
  }

  void bind(Value value, int register, boolean unsaved) {
    unchanged = null;
    holders[register] = value;
    value.register = register;
    occupied |= 1 << register;
    dirty |= unsaved ? 1 << register : 0;
    constants |= value.isConstant() ? 1 << register : 0;
    used |= 1 << register;
  }

  void release(int register) {
    unchanged = null;
    holders[register].register = Places.NONE;
    occupied &= ~(1 << register);
    dirty &= ~(1 << register);
    constants &= ~(1 << register);
  }

  /** Frees a register, and keeps its value in its slot. */
  void evict(int register) {
    save(register);
    release(register);
  }

  void save(int register) {
    if (isDirty(register)) {
      Value value = holders[register];
      addStoreCost(value, frequency);
      code.add(Instruction.move(value.virtual, register, slots.of(value)));
      dirty &= ~(1 << register);
      unchanged = null;
    }
  }

  void addStoreCost(Value value, float cost) {
    if (value.storeCost == 0 && cost > 0) {
      spilled.add(value);
    }
    value.storeCost += cost;
  }

  /** Puts a copy of a value in a register that is free. */
  void copy(Value value, int register) {
    code.add(Instruction.move(value.virtual, placeOf(value), register));
    used |= 1 << register;
  }

  /** Loads or moves a value to a register that is free. */
  void bring(Value value, int register) {
    copy(value, register);
    rebind(value, register);
  }

  /** Notes that a value has been loaded or moved. */
  void rebind(Value value, int register) {
    boolean unsaved = value.register >= 0 && isDirty(value.register);
    if (value.register >= 0) {
      release(value.register);
    }
    bind(value, register, unsaved);
  }

  Snapshot snapshot() {
    if (unchanged == null) {
      unchanged = snapshot(-1);
    }
    return unchanged;
  }

  Snapshot snapshot(int among) {
    Value[] values = new Value[Integer.bitCount(occupied & among)];
    int count = 0;
    for (int left = occupied & among; left != 0; left &= left - 1) {
      values[count++] = holders[Registers.lowest(left)];
    }
    return new Snapshot(occupied & among, dirty & among, values);
  }

  void clear() {
    while (occupied != 0) {
      release(Registers.lowest(occupied));
    }
  }

  @SuppressWarnings("ReferenceEquality")
  void restore(Snapshot snapshot) {
    if (snapshot == unchanged) {
      return;
    }
    clear();
    int count = 0;
    for (int left = snapshot.occupied(); left != 0; left &= left - 1) {
      bind(snapshot.values()[count++], Registers.lowest(left), false);
    }
    dirty = snapshot.dirty();
    unchanged = snapshot;
  }
}
