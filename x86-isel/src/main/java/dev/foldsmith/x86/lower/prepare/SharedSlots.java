package dev.foldsmith.x86.lower.prepare;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/** Merges the allocas whose lifetime markers say that they are never alive together. */
final class SharedSlots {
  /** A set of slots is a {@code long}, so the largest are shared out in a few rounds of 64. */
  private static final int MOST_ROUNDS = 8;

  /** Less than this is not worth the search. */
  private static final long LEAST_BYTES = 128;

  /** A start or an end of a slot's life. */
  private record Marker(Node slot, int block, boolean starts) {}

  private final Function function;

  /** In the order of the text, so that those of a block are together. */
  private final ArrayList<Marker> markers = new ArrayList<>();

  /** Whether a marker is on a pointer that may be any slot. */
  private boolean isObscure;

  SharedSlots(Function function) {
    this.function = function;
  }

  /** Takes note of a call of {@code llvm.lifetime.start} or {@code llvm.lifetime.end}. */
  void note(Node call, boolean starts) {
    Node pointer = call.operand(Math.max(0, call.argumentCount() - 1));
    if (pointer.isFrameSlot()) {
      markers.add(new Marker(pointer, requireNonNull(call.block()).index(), starts));
    } else {
      isObscure |= pointer.op() != Op.ALLOCA && pointer.id() >= 0;
    }
  }

  /** Call before any block is split. */
  void merge() {
    if (isObscure || markers.size() < 2) {
      return;
    }
    Node[] slots = largestFirst();
    for (int first = 0;
        first + 1 < Math.min(slots.length, MOST_ROUNDS * Long.SIZE);
        first += Long.SIZE) {
      Node[] round = Arrays.copyOfRange(slots, first, Math.min(slots.length, first + Long.SIZE));
      merge(round, conflicts(round));
    }
  }

  /** The slots that have a start. Any other is alive throughout. */
  private Node[] largestFirst() {
    DataLayout layout = function.module().dataLayout();
    BitSet seen = new BitSet();
    long[] ranked = new long[markers.size()];
    int count = 0;
    long total = 0;
    for (int i = 0; i < ranked.length; i++) {
      Node slot = markers.get(i).slot();
      if (markers.get(i).starts()
          && !seen.get(slot.id())
          && layout.hasFixedSize(slot.elementType())) {
        seen.set(slot.id());
        long each = layout.allocationSize(slot.elementType());
        long length = slot.operand(0).bits().atMost(Integer.MAX_VALUE);
        if (each >= 0 && each < Integer.MAX_VALUE && each * length < Integer.MAX_VALUE) {
          total += each * length;
          ranked[count++] = ~(each * length) << Integer.SIZE | i;
        }
      }
    }
    Node[] slots = new Node[total < LEAST_BYTES ? 0 : count];
    Arrays.sort(ranked, 0, slots.length);
    for (int i = 0; i < slots.length; i++) {
      slots[i] = markers.get((int) ranked[i]).slot();
    }
    return slots;
  }

  /** For each slot, those that may be alive where it starts. */
  private long[] conflicts(Node[] slots) {
    Map<Node, Integer> numbers = new HashMap<>();
    for (int i = 0; i < slots.length; i++) {
      numbers.put(slots[i], i);
    }
    long[] bits = new long[markers.size()];
    long[] started = new long[function.blocks().size()];
    long[] ended = new long[started.length];
    for (int i = 0; i < bits.length; i++) {
      Marker marker = markers.get(i);
      Integer number = numbers.get(marker.slot());
      bits[i] = number == null ? 0 : 1L << number;
      started[marker.block()] = after(marker, bits[i], started[marker.block()]);
      ended[marker.block()] |= marker.starts() ? 0 : bits[i];
    }
    long[] alive = aliveOnEntry(started, ended);
    long[] conflicts = new long[slots.length];
    for (int i = 0; i < bits.length; i++) {
      Marker marker = markers.get(i);
      if (marker.starts() && bits[i] != 0) {
        conflicts[Long.numberOfTrailingZeros(bits[i])] |= alive[marker.block()];
      }
      alive[marker.block()] = after(marker, bits[i], alive[marker.block()]);
    }
    return conflicts;
  }

  private static long after(Marker marker, long bit, long alive) {
    return marker.starts() ? alive | bit : alive & ~bit;
  }

  /** A block is searched again only when it gains a slot, and so 64 times at most. */
  private long[] aliveOnEntry(long[] started, long[] ended) {
    long[] alive = new long[started.length];
    boolean[] settled = new boolean[alive.length];
    int[] pending = new int[alive.length];
    int count = 0;
    for (int b = alive.length - 1; b >= 0; b--) {
      pending[count++] = b;
    }
    while (count > 0) {
      int b = pending[--count];
      settled[b] = true;
      long leaving = (alive[b] & ~ended[b]) | started[b];
      Node end = function.blocks().get(b).terminator();
      for (int i = 0; leaving != 0 && i < end.successorCount(); i++) {
        int next = end.successor(i).index();
        if ((leaving & ~alive[next]) != 0 && settled[next]) {
          settled[next] = false;
          pending[count++] = next;
        }
        alive[next] |= leaving;
      }
    }
    return alive;
  }

  /** Each slot moves into the largest one whose tenants it never meets. */
  private static void merge(Node[] slots, long[] conflicts) {
    long[] tenants = new long[slots.length];
    for (int guest = 0; guest < slots.length; guest++) {
      int host = 0;
      while (host < guest
          && (tenants[host] == 0
              || (conflicts[guest] & tenants[host]) != 0
              || (conflicts[host] >> guest & 1) != 0)) {
        host++;
      }
      tenants[host] |= 1L << guest;
      conflicts[host] |= conflicts[guest];
      if (host != guest && slots[host].type() == slots[guest].type()) {
        moveIn(slots[guest], slots[host]);
      }
    }
  }

  private static void moveIn(Node guest, Node host) {
    if (guest.comesBefore(host)) {
      host.insertBefore(guest);
    }
    host.setAlignment(Math.max(host.alignment(), guest.alignment()));
    Code.replace(guest, host);
  }
}
