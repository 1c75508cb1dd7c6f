package dev.foldsmith.x86.allocate;

import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.x86.machine.Places;
import dev.foldsmith.x86.machine.Registers;
import dev.foldsmith.x86.machine.UnsupportedException;

/** Picks a register for a value, and a victim when none is free. */
final class Chooser {
  private final RegisterFile registers;
  private final Numbering numbering;
  private final Contention contention;
  private final Global function;

  Plan plan;

  /** The position of the instruction at hand, and the end of its block. */
  int position;

  int blockEnd;

  Chooser(RegisterFile registers, Contention contention, Plan plan, Global function) {
    this.registers = registers;
    this.numbering = registers.numbering;
    this.contention = contention;
    this.plan = plan;
    this.function = function;
  }

  /** The position of a value's first use after the instruction at hand, in the order of blocks. */
  int nextUse(Value value) {
    int use = value.nextUse;
    while (use >= 0 && numbering.usePosition[use] <= position) {
      use = numbering.followingUse[use];
    }
    value.nextUse = use;
    return use < 0 ? Integer.MAX_VALUE : numbering.usePosition[use];
  }

  /** Whether a value is wanted after the instruction at hand. */
  boolean survives(Value value) {
    if (value.isConstant()) {
      return value.web.home >= 0 || nextUse(value) != Integer.MAX_VALUE;
    }
    return value.live.covers(position + 1);
  }

  /** The registers that cost no push and pop, or have been paid for. */
  private int cheap() {
    return Registers.CALLER_SAVED | registers.used;
  }

  /** The best of some registers to keep a value in, or none if the set is empty. */
  int best(Value value, int free) {
    Web web = value.web;
    if (free == 0 || (web.home >= 0 && (free >> web.home & 1) != 0)) {
      return free == 0 ? Places.NONE : web.home;
    }
    int until = web.local ? web.live.end() : stay(value);
    int unplanned = ~plan.homes.within(position + 1, until);
    int unnamed = ~contention.namedAcross(position + 1, until);
    int choice = narrow(narrow(free, cheap() & unplanned), cheap());
    if (web.hint >= 0 && ((choice & unnamed) >> web.hint & 1) != 0) {
      return web.hint;
    }
    choice = narrow(narrow(choice, unnamed), Registers.CALLER_SAVED);
    if ((choice & Registers.CALLER_SAVED) != 0) {
      return Registers.lowest(choice);
    }
    return Registers.lowest(narrow(choice, ~(1 << Registers.RBP)));
  }

  /** Up to where a value without a home is likely to stay in the register that it gets now. */
  private int stay(Value value) {
    int next = nextUse(value);
    return next < blockEnd ? next + 1 : value.isConstant() ? position + 2 : blockEnd;
  }

  private static int narrow(int registers, int preferred) {
    return (registers & preferred) != 0 ? registers & preferred : registers;
  }

  /**
   * Frees one of the allowed registers for a value.
   *
   * @param untouchable registers that another value must not be moved into
   */
  int take(Value value, int allowed, int untouchable) {
    int candidates = allowed & value.registerClass.registers() & registers.allocatable;
    int home = value.web.home;
    if (home >= 0 && (candidates >> home & 1) != 0 && vacate(home, untouchable)) {
      return home;
    }
    int free = candidates & ~registers.occupied();
    if (free == 0) {
      int victim = victim(candidates);
      registers.evict(victim);
      return victim;
    }
    // A constant that is only cached is not worth a move or a push to anyone.
    int cached = cachedConstants(candidates);
    int hint = value.web.hint;
    boolean wantsCached = hint >= 0 && (cached >> hint & 1) != 0;
    int register = best(value, free);
    if (cached != 0 && (wantsCached || isUnwelcome(register))) {
      register = best(value, free | cached);
      if (registers.isOccupied(register)) {
        registers.release(register);
      }
    }
    return register;
  }

  private boolean isUnwelcome(int register) {
    return ((~cheap() | plan.homes.within(position + 1, blockEnd)) >> register & 1) != 0;
  }

  private int cachedConstants(int candidates) {
    int cached = 0;
    for (int left = candidates & registers.constants(); left != 0; left &= left - 1) {
      int register = Registers.lowest(left);
      cached |= registers.holder(register).web.home == register ? 0 : 1 << register;
    }
    return cached;
  }

  /** Empties a register if it is cheap to: what is in it has no claim, and somewhere to go. */
  private boolean vacate(int register, int untouchable) {
    if (!registers.isOccupied(register)) {
      return true;
    }
    Value squatter = registers.holder(register);
    if (squatter.web.home == register) {
      return false;
    }
    if (squatter.isConstant() || (!registers.isDirty(register) && nextUse(squatter) >= blockEnd)) {
      registers.release(register);
      return true;
    }
    int free = registers.free(squatter) & cheap() & ~untouchable;
    if (free == 0 || (untouchable >> register & 1) != 0) {
      return false;
    }
    registers.bring(squatter, best(squatter, free));
    return true;
  }

  /** The register whose value is wanted last, and is cheapest to get back. */
  int victim(int candidates) {
    int victim = Places.NONE;
    float farthest = -1;
    for (int left = candidates; left != 0; left &= left - 1) {
      int register = Registers.lowest(left);
      Value value = registers.holder(register);
      int next = nextUse(value);
      float distance = Math.min(next, blockEnd) - position;
      if (next >= blockEnd) {
        float uses = Math.max(0, value.web.weight) / registers.frequency;
        distance += value.web.home < 0 ? 1000 : 10 + 60 / (0.25f + uses);
      }
      if (value.isConstant()) {
        distance *= 3;
      } else if (!registers.isDirty(register)
          || numbering.frequencyAt(value.definition) < registers.frequency / 2) {
        distance *= 2;
      }
      if (distance > farthest) {
        farthest = distance;
        victim = register;
      }
    }
    if (victim == Places.NONE) {
      throw new UnsupportedException(function, "an instruction that needs too many registers");
    }
    return victim;
  }

  /**
   * Where a value can wait while an instruction overwrites its register, or none if its slot is the
   * better place.
   */
  int refuge(Value value, int unavailable, boolean call) {
    int free = registers.free(value) & ~unavailable;
    int home = value.web.home;
    if (home >= 0 && (free >> home & 1) != 0) {
      return home;
    }
    if (value.isConstant() || (nextUse(value) >= blockEnd && !registers.isDirty(value.register))) {
      return Places.NONE;
    }
    if (call) {
      free &= cheap() & ~plan.homes.within(position, stay(value));
    }
    return best(value, free);
  }
}
