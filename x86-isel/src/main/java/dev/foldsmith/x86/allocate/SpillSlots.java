package dev.foldsmith.x86.allocate;

import dev.foldsmith.x86.machine.MachineFunction;
import dev.foldsmith.x86.machine.Places;
import java.util.PriorityQueue;

/** Gives webs their slots. Webs whose lives are one after the other share one. */
final class SpillSlots {
  /** A slot, and the position up to which it is in use. */
  private static final class Lease implements Comparable<Lease> {
    final int place;
    int until;

    Lease(int place) {
      this.place = place;
    }

    @Override
    public int compareTo(Lease other) {
      return until != other.until ? until - other.until : place - other.place;
    }
  }

  private final MachineFunction function;
  private final boolean shared;
  private final PriorityQueue<Lease> narrow = new PriorityQueue<>();
  private final PriorityQueue<Lease> wide = new PriorityQueue<>();
  private final int[] temporaries = {Places.NONE, Places.NONE};

  SpillSlots(MachineFunction function, boolean shared) {
    this.function = function;
    this.shared = shared;
  }

  int of(Value value) {
    Web web = value.web;
    if (web.slot == Places.NONE) {
      int size = web.wide ? 16 : 8;
      PriorityQueue<Lease> leases = size == 16 ? wide : narrow;
      Lease lease = leases.peek();
      // One position early, as an instruction may write its result before it reads its operands.
      if (lease != null && lease.until < web.live.start() && !value.solitary) {
        leases.remove();
      } else {
        lease = new Lease(Places.of(function.newSlot(size, size)));
      }
      lease.until = web.live.end();
      if (shared && !value.solitary) {
        leases.add(lease);
      }
      web.slot = lease.place;
    }
    return web.slot;
  }

  boolean isX87Register(int place) {
    return function.x87Register(place) != Places.NONE;
  }

  /** One of two slots that hold any value for the length of a parallel move. */
  int temporary(int which) {
    if (temporaries[which] == Places.NONE) {
      temporaries[which] = Places.of(function.newSlot(16, 16));
    }
    return temporaries[which];
  }
}
