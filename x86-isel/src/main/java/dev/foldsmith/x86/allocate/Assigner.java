package dev.foldsmith.x86.allocate;

import dev.foldsmith.x86.machine.Address;
import dev.foldsmith.x86.machine.Constant;
import dev.foldsmith.x86.machine.Constraint;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.Operand;
import dev.foldsmith.x86.machine.Places;
import dev.foldsmith.x86.machine.RegisterClass;
import dev.foldsmith.x86.machine.Registers;
import dev.foldsmith.x86.machine.Virtual;
import org.jspecify.annotations.Nullable;

/**
 * Gives one instruction after another its registers, and puts the moves that it needs before it.
 */
final class Assigner {
  private final RegisterFile registers;
  private final Numbering numbering;
  private final Chooser chooser;
  private final ParallelMove moves;

  private Instruction instruction = Instruction.unreachable();
  private int[] places = {};

  /** The values that the instruction reads, two to an operand like its places. */
  private @Nullable Value[] reads = new Value[16];

  private int readCount;

  /** The registers that it reads, or writes early. */
  private int locked;

  /** The registers that an operand of the allocator's choosing must stay out of. */
  private int barred;

  private boolean readsMemory;

  Assigner(RegisterFile registers, Chooser chooser, ParallelMove moves) {
    this.registers = registers;
    this.numbering = registers.numbering;
    this.chooser = chooser;
    this.moves = moves;
  }

  void assign(Instruction next) {
    instruction = next;
    readCount = 2 * next.operandCount();
    if (readCount + next.resultCount() == 0 && next.clobbers() == 0) {
      registers.code.add(next);
      return;
    }
    places = new int[readCount + next.resultCount()];
    if (next.worksInPlace() && next.commutes() && isBetterCommuted()) {
      next.commute();
    }
    collectReads();
    int fixed = next.fixedOperands();
    int overwritten = next.overwritten();
    readsMemory = false;
    locked = fixed;
    barred = fixed | (next.kind() == Instruction.Kind.CALL ? 0 : overwritten);
    if ((fixed | overwritten) != 0) {
      placeFixedOperands(fixed, overwritten);
    }
    placeReadOperands();
    int written = overwritten | placeDestroyedOperands();
    written |= placeResults(true, ~(locked | written));
    releaseReads(overwritten);
    placeResults(false, ~written);
    defineResults();
    next.assign(places);
    if (next.kind() != Instruction.Kind.COPY) {
      registers.code.add(next);
    }
  }

  private boolean isBetterCommuted() {
    Value first = numbering.value((Virtual) instruction.operand(0));
    Value second = numbering.value((Virtual) instruction.operand(1));
    if (second.register < 0 || chooser.survives(second)) {
      // What has to be loaded anyway can be loaded where the result goes.
      return second.register < 0
          && second.web.home < 0
          && first.register >= 0
          && chooser.survives(first);
    }
    int home = numbering.value(instruction.result(0)).web.home;
    return first.register < 0 || chooser.survives(first) || second.register == home;
  }

  private void collectReads() {
    if (readCount > reads.length) {
      reads = new Value[readCount];
    }
    for (int i = 0; i < readCount; i += 2) {
      Operand operand = instruction.operand(i >> 1);
      Virtual first = operand instanceof Virtual virtual ? virtual : null;
      Virtual second = null;
      if (operand instanceof Address address) {
        first = address.base();
        second = address.index();
      }
      reads[i] = first == null ? null : numbering.value(first);
      reads[i + 1] = second == null ? null : numbering.value(second);
      places[i] = Places.NONE;
      places[i + 1] = Places.NONE;
    }
    for (int i = readCount; i < places.length; i++) {
      places[i] = Constraint.register(instruction.resultConstraint(i - readCount));
    }
  }

  private int constraint(int read) {
    boolean whole = instruction.operand(read >> 1) instanceof Virtual;
    return whole ? instruction.operandConstraint(read >> 1) : Constraint.ANY;
  }

  private static int allowedBy(int constraint) {
    return (constraint & Constraint.HIGH_BYTE) != 0 ? Registers.WITH_HIGH_BYTE : -1;
  }

  /** Whether an operand that has no place yet reads this value. */
  private boolean isStillToBeRead(Value value) {
    for (int i = 0; i < readCount; i++) {
      if (reads[i] == value && places[i] == Places.NONE) {
        return true;
      }
    }
    return false;
  }

  /** Fills the registers that the instruction names, and rescues the values that are in its way. */
  private void placeFixedOperands(int fixed, int overwritten) {
    int staying = 0;
    for (int i = 0; i < readCount; i += 2) {
      Value value = reads[i];
      int register = value == null ? Places.NONE : Constraint.register(constraint(i));
      if (value != null && register >= 0) {
        places[i] = register;
        moves.add(value, registers.placeOf(value), register);
        staying |= value.register == register ? 1 << register & ~overwritten : 0;
      }
    }
    int named = fixed | overwritten;
    for (int i = 0; i < readCount; i += 2) {
      Value value = reads[i];
      if (value != null && value.register >= 0 && !chooser.survives(value)) {
        if (!isStillToBeRead(value)) {
          registers.release(value.register);
        }
      }
    }
    for (int left = named & ~staying & registers.occupied(); left != 0; left &= left - 1) {
      rescue(Registers.lowest(left), named);
    }
    registers.used |= named;
    moves.flush(registers.code, registers.occupied() | fixed | locked);
    for (int i = 0; i < readCount; i += 2) {
      Value value = reads[i];
      if (value != null && value.register < 0 && places[i] >= 0) {
        if ((overwritten >> places[i] & 1) == 0 && chooser.survives(value)) {
          registers.bind(value, places[i], false);
        }
      }
    }
  }

  private void rescue(int register, int named) {
    Value value = registers.holder(register);
    boolean survives = chooser.survives(value);
    boolean isRead = isStillToBeRead(value);
    if (isRead && !survives && (barred >> register & 1) == 0) {
      return;
    }
    int refuge = Places.NONE;
    if (survives) {
      refuge = chooser.refuge(value, named, instruction.kind() == Instruction.Kind.CALL);
    } else if (isRead) {
      refuge = chooser.best(value, registers.free(value) & ~barred);
    }
    if (refuge >= 0) {
      moves.add(value, register, refuge);
      registers.rebind(value, refuge);
    } else if (survives || isRead) {
      registers.evict(register);
    } else {
      registers.release(register);
    }
  }

  private void placeReadOperands() {
    boolean missing = false;
    for (int i = 0; i < readCount; i++) {
      Value value = reads[i];
      if (value != null && places[i] == Places.NONE) {
        int constraint = constraint(i);
        if (value.register >= 0 && (allowedBy(constraint) >> value.register & 1) != 0) {
          locked |= 1 << value.register;
          places[i] = (constraint & Constraint.DESTROYED) == 0 ? value.register : Places.NONE;
        } else {
          missing = true;
        }
      }
    }
    for (int i = 0; missing && i < readCount; i++) {
      Value value = reads[i];
      if (value != null && places[i] == Places.NONE) {
        if ((constraint(i) & Constraint.DESTROYED) == 0) {
          places[i] = load(value, constraint(i));
        }
      }
    }
  }

  private int load(Value value, int constraint) {
    int allowed = allowedBy(constraint);
    if (value.register >= 0 && (allowed >> value.register & 1) != 0) {
      locked |= 1 << value.register;
      return value.register;
    }
    if (value.registerClass == RegisterClass.X87) {
      return registers.placeOf(value);
    }
    if ((constraint & Constraint.OR_MEMORY) != 0 && !readsMemory && isBetterLeftInMemory(value)) {
      readsMemory = true;
      return registers.placeOf(value);
    }
    int register = chooser.take(value, allowed & ~(locked | barred), locked | barred);
    if (value.register >= 0 || (instruction.overwritten() >> register & 1) != 0) {
      registers.copy(value, register);
    } else {
      registers.bring(value, register);
    }
    locked |= 1 << register;
    return register;
  }

  private boolean isBetterLeftInMemory(Value value) {
    if (value.recipe != null && value.recipe.kind() != Constant.Kind.LOAD) {
      return false;
    }
    if (instruction.kind() == Instruction.Kind.CALL
        || (registers.free(value) & ~(locked | barred)) == 0) {
      return true;
    }
    return chooser.nextUse(value) >= chooser.blockEnd
        && (value.web.home < 0 || !chooser.survives(value));
  }

  /** Returns the registers of the operands that the instruction overwrites. */
  private int placeDestroyedOperands() {
    int written = 0;
    for (int i = 0; i < readCount; i += 2) {
      Value value = reads[i];
      int constraint = value == null ? Constraint.ANY : constraint(i);
      if (value == null || (constraint & Constraint.DESTROYED) == 0) {
        continue;
      }
      int tied = instruction.resultCount() == 0 ? -1 : Constraint.tiedResult(constraint);
      if (places[i] == Places.NONE) {
        places[i] =
            value.registerClass == RegisterClass.X87
                ? copyInMemory(value, tied)
                : expendableCopy(value, i, tied, written);
      }
      if (tied >= 0) {
        places[readCount + tied] = places[i];
      }
      if (Places.isRegister(places[i])) {
        written |= 1 << places[i];
        locked |= 1 << places[i];
      }
    }
    return written;
  }

  private int copyInMemory(Value value, int tied) {
    SpillSlots slots = registers.slots;
    if (tied < 0 && slots.isX87Register(registers.placeOf(value))) {
      return registers.placeOf(value); // Only the slot behind the register is overwritten.
    }
    int slot = tied < 0 ? slots.temporary(0) : slots.of(numbering.value(instruction.result(tied)));
    moves.add(value, registers.placeOf(value), slot);
    moves.flush(registers.code, -1);
    return slot;
  }

  /** A register with the value in it, which the instruction may overwrite. */
  private int expendableCopy(Value value, int read, int tied, int written) {
    Value heir = tied < 0 ? value : numbering.value(instruction.result(tied));
    int resultConstraint = tied < 0 ? Constraint.EARLY : instruction.resultConstraint(tied);
    int allowed = allowedBy(constraint(read) | resultConstraint) & ~barred;
    int current = value.register;
    boolean usable =
        current >= 0
            && ((allowed & ~written) >> current & 1) != 0
            && ((resultConstraint & Constraint.EARLY) == 0 || !isReadFrom(current));
    int free = registers.free(heir) & allowed & ~locked;
    if (usable && (!chooser.survives(value) || (value.isConstant() && value.web.home < 0))) {
      int home = heir.web.home;
      if (home < 0 || (free >> home & 1) == 0 || heir.web == value.web) {
        return current;
      }
    } else if (usable && free == 0) {
      int others = heir.registerClass.registers() & registers.occupied() & allowed & ~locked;
      if (chooser.victim(others | 1 << current) == current) {
        registers.save(current);
        return current;
      }
    }
    int register = chooser.take(heir, allowed & ~locked, locked | barred);
    registers.copy(value, register);
    return register;
  }

  private boolean isReadFrom(int register) {
    for (int i = 0; i < readCount; i++) {
      if (places[i] == register) {
        return true;
      }
    }
    return false;
  }

  /** Finds places for the early results or for the others. Returns their registers. */
  private int placeResults(boolean early, int allowed) {
    int taken = 0;
    for (int r = 0; r < instruction.resultCount(); r++) {
      int constraint = instruction.resultConstraint(r);
      if (places[readCount + r] != Places.NONE || (early && (constraint & Constraint.EARLY) == 0)) {
        continue;
      }
      Value result = numbering.value(instruction.result(r));
      if (result.registerClass == RegisterClass.X87) {
        places[readCount + r] = registers.slots.of(result);
      } else {
        int register =
            chooser.take(result, allowed & allowedBy(constraint) & ~taken, locked | ~allowed);
        places[readCount + r] = register;
        taken |= 1 << register;
        locked |= 1 << register;
      }
    }
    return taken;
  }

  private void releaseReads(int overwritten) {
    for (int i = 0; i < readCount; i++) {
      Value value = reads[i];
      if (value != null && value.register >= 0) {
        boolean destroyed =
            (overwritten >> value.register & 1) != 0
                || (places[i] == value.register && (constraint(i) & Constraint.DESTROYED) != 0);
        if (destroyed || !chooser.survives(value)) {
          registers.release(value.register);
        }
      }
    }
  }

  private void defineResults() {
    for (int r = 0; r < instruction.resultCount(); r++) {
      Value result = numbering.value(instruction.result(r));
      int place = places[readCount + r];
      result.definedIn = place;
      result.definedAfter =
          registers.code.size() - (instruction.kind() == Instruction.Kind.COPY ? 1 : 0);
      if (Places.isRegister(place)) {
        registers.used |= 1 << place;
        if (result.firstUse >= 0) {
          registers.bind(result, place, true);
        }
      }
    }
  }
}
