package dev.foldsmith.prover.program;

import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.number.Word;
import dev.foldsmith.runtime.semantics.Machine;
import dev.foldsmith.runtime.semantics.PointerMeanings;
import dev.foldsmith.runtime.semantics.UnsupportedException;
import dev.foldsmith.runtime.semantics.Value;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The allocations that two functions name. The top two bits of an allocation give its region. */
final class Allocations<W extends Word<W>> {
  private static final int PER_REGION = 64;
  private static final long MOST_BYTES = 1L << 40;

  /** Where an allocation lives. The rest of the numbers are for what the functions do not name. */
  enum Region {
    GLOBAL(0),
    /** A stack slot whose address other code may see. */
    EXPOSED_SLOT(2),
    PRIVATE_SLOT(3);

    private final int code;

    Region(int code) {
      this.code = code;
    }

    <W extends Word<W>> W holds(W allocation) {
      return allocation.extract(7, 6).eq(allocation.constant(2, code));
    }
  }

  /** Two sizes never share a number, as their axioms would contradict each other. */
  private record Key(Region region, String name, long size, boolean isDistinct) {}

  private record Extent<W>(W start, W end) {}

  private final Map<Key, Integer> numbers = new HashMap<>();
  private final Map<Region, Integer> counts = new EnumMap<>(Region.class);
  private final List<Extent<W>> distinct = new ArrayList<>();

  /** An allocation that comes from other code, which cannot know of a private slot. */
  static <W extends Word<W>> W foreign(W any) {
    return Region.PRIVATE_SLOT.holds(any).pick(any.and(any.constant(2L * PER_REGION - 1)), any);
  }

  Value.Pointer<W> global(Global global, Machine<W> machine) {
    DataLayout layout = global.module().dataLayout();
    if (global.kind() == Global.Kind.ALIAS
        || global.kind() == Global.Kind.IFUNC
        || global.linkage() == Global.Linkage.EXTERN_WEAK
        || global.property("thread_local") != null) {
      throw new UnsupportedException("the address of " + global);
    }
    boolean isSized = !global.isFunction() && layout.hasFixedSize(global.valueType());
    long size = isSized ? layout.allocationSize(global.valueType()) : 0;
    boolean isDistinct =
        global.hasDefinitiveInitializer()
            && global.property("unnamed_addr") == null
            && global.property("local_unnamed_addr") == null;
    long alignment =
        global.alignment() == 0 && isSized
            ? layout.alignment(global.valueType())
            : Math.max(1, global.alignment());
    return place(new Key(Region.GLOBAL, global.toString(), size, isDistinct), alignment, machine);
  }

  Value.Pointer<W> slot(Region region, String name, long size, long alignment, Machine<W> machine) {
    return place(new Key(region, name, size, true), alignment, machine);
  }

  /** One that is not distinct may be larger than it says, or share its address. */
  private Value.Pointer<W> place(Key key, long alignment, Machine<W> machine) {
    boolean isNew = !numbers.containsKey(key);
    int number = numbers.computeIfAbsent(key, unused -> counts.merge(key.region, 1, Integer::sum));
    if (number >= PER_REGION || key.size < 0 || key.size > MOST_BYTES) {
      throw new UnsupportedException("so many allocations, or one so large");
    }
    W allocation =
        machine.constant(
            Value.Pointer.ALLOCATION_WIDTH, (long) key.region.code * PER_REGION + number);
    W size = machine.constant(Value.Pointer.ADDRESS_WIDTH, key.size);
    W start = machine.unknown(PointerMeanings.START, size, List.of(allocation));
    W end = machine.unknown(PointerMeanings.END, size, List.of(allocation));
    machine.axiom(start.isZero().or(start.intersects(start.constant(alignment - 1))).not());
    machine.axiom(start.ule(end));
    machine.axiom(key.isDistinct ? end.eq(start.plus(size)) : end.minus(start).uge(size));
    if (isNew && key.isDistinct && key.size > 0 && key.region != Region.PRIVATE_SLOT) {
      distinct.forEach(other -> machine.axiom(end.ule(other.start).or(other.end.ule(start))));
      distinct.add(new Extent<>(start, end));
    }
    return new Value.Pointer<>(start, allocation, machine.constant(1, 0));
  }
}
