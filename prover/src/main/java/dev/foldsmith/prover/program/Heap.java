package dev.foldsmith.prover.program;

import dev.foldsmith.prover.program.Allocations.Region;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Word;
import dev.foldsmith.runtime.semantics.Argument;
import dev.foldsmith.runtime.semantics.Frame;
import dev.foldsmith.runtime.semantics.Machine;
import dev.foldsmith.runtime.semantics.UnsupportedException;
import dev.foldsmith.runtime.semantics.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Memory as one function sees it: unknown bytes under its own writes. Each call begins an epoch, in
 * which all bytes but those of private slots are unknown again, and any allocation may be gone.
 */
final class Heap<W extends Word<W>> {
  /** Comparing two memories takes time by the square of this. */
  private static final int MOST_STORED_BYTES = 192;

  /** A load or a store, where it {@code happens}. */
  record Access<W extends Word<W>>(Node node, W happens, W epoch, Value.Pointer<W> at, int size) {}

  private final Outside<W> outside;
  private final Machine<W> machine;
  private final Function function;
  private final String side;
  private final Cells<W> cells;
  private final List<Access<W>> stores = new ArrayList<>();
  private final List<Access<W>> loads = new ArrayList<>();
  private final Set<Global> mentioned = new HashSet<>();
  private final List<Snapshot.Write<W>> constants = new ArrayList<>();
  private int privateSlots;
  private int exposedSlots;

  Heap(Outside<W> outside, Machine<W> machine, Function function, String side) {
    this.outside = outside;
    this.machine = machine;
    this.function = function;
    this.side = side;
    cells = new Cells<>(machine, function.module().dataLayout());
  }

  Value<W> addressOf(Global global, Frame<W> frame) {
    Value.Pointer<W> address = outside.allocations().global(global, machine);
    Node contents =
        global.isConstant() && global.hasDefinitiveInitializer() ? global.initializer() : null;
    if (mentioned.add(global) && contents != null && !frame.varies(contents)) {
      try {
        List<Cell<W>> bytes = cells.of(contents.type(), frame.read(contents));
        if (!bytes.isEmpty()) {
          constants.add(new Snapshot.Write<>(machine.constant(1, 1), address, bytes));
        }
      } catch (UnsupportedException tooLargeOrOdd) {
        // It may then hold anything, which takes in what it does hold.
      }
    }
    return address;
  }

  /** The exposed slots of two functions are paired in order. */
  Value<W> allocate(Node slot) {
    Type type = slot.elementType();
    if (slot.operand(0).op() != Op.CONSTANT
        || !cells.layout().hasFixedSize(type)
        || !slot.modifier().isEmpty()) {
      throw new UnsupportedException("an alloca of unknown size, or of a special kind");
    }
    int count = slot.operand(0).bits().atMost(Integer.MAX_VALUE);
    long each = cells.layout().allocationSize(type);
    long size = count == Integer.MAX_VALUE || each > Integer.MAX_VALUE ? -1 : count * each;
    long alignment = Math.max(1, slot.alignment());
    return Survey.isExposed(slot)
        ? outside
            .allocations()
            .slot(Region.EXPOSED_SLOT, "" + exposedSlots++, size, alignment, machine)
        : outside
            .allocations()
            .slot(Region.PRIVATE_SLOT, side + privateSlots++, size, alignment, machine);
  }

  void store(Node store, W epoch, Frame<W> frame) {
    stores.add(access(store, store.operand(1), store.operand(0).type(), epoch, frame));
    if (stores.stream().mapToInt(Access::size).sum() > MOST_STORED_BYTES) {
      throw new UnsupportedException("stores of over " + MOST_STORED_BYTES + " bytes in all");
    }
  }

  void load(Node load, W epoch, Frame<W> frame) {
    Access<W> access = access(load, load.operand(0), load.type(), epoch, frame);
    loads.add(access);
    List<Access<W>> earlier = List.copyOf(stores);
    boolean mayBeUndef = outside.allowsUndef() || privateSlots > 0 || hasPadding();
    frame.define(
        load,
        mayBeUndef || varies(frame),
        Promises.of(load),
        () -> {
          Argument<W> found =
              cells.valueIn(load.type(), bytesAt(access, snapshot(earlier, epoch, frame)));
          return mayBeUndef ? found.read(machine) : found.value();
        });
  }

  private boolean hasPadding() {
    return !constants.isEmpty()
        || stores.stream()
            .map(store -> store.node.operand(0).type())
            .anyMatch(type -> type.isAggregate() || type.width() % Byte.SIZE != 0);
  }

  /** Whether two snapshots may differ. */
  boolean varies(Frame<W> frame) {
    return stores.stream().anyMatch(store -> frame.varies(store.node.operand(0)));
  }

  private List<Cell<W>> bytesAt(Access<W> load, Snapshot<W> written) {
    W allocation = load.at.allocation();
    List<Cell<W>> bytes = new ArrayList<>();
    for (int i = 0; i < load.size; i++) {
      W address = load.at.address().plus(load.at.address().constant(i));
      Cell<W> cell = outside.cellAt(machine, load.epoch, allocation, address);
      if (privateSlots > 0) {
        cell = Cell.uninitialised(address).orElse(Region.PRIVATE_SLOT.holds(allocation), cell);
      }
      cell = new Snapshot<>(constants).cellAt(allocation, address, cell);
      bytes.add(written.cellAt(allocation, address, cell));
    }
    return bytes;
  }

  private Access<W> access(Node node, Node pointer, Type type, W epoch, Frame<W> frame) {
    int size = cells.sizeOf(type);
    if (size == 0 || function.attributes().has("null_pointer_is_valid")) {
      throw new UnsupportedException("an access of no bytes, or where null is valid");
    }
    var at = (Value.Pointer<W>) frame.read(pointer, Promises.ofAccess(size, node.alignment()));
    frame.machine().undefinedIf(outside.isAlive(machine, epoch, at.allocation()).not());
    return new Access<>(node, frame.path(), epoch, at, size);
  }

  Snapshot<W> snapshot(W epoch, Frame<W> frame) {
    return snapshot(stores, epoch, frame);
  }

  private Snapshot<W> snapshot(List<Access<W>> made, W epoch, Frame<W> frame) {
    List<Snapshot.Write<W>> writes = new ArrayList<>();
    for (Access<W> store : made) {
      Node value = store.node.operand(0);
      W lasts = store.epoch.eq(epoch);
      lasts = privateSlots > 0 ? lasts.or(Region.PRIVATE_SLOT.holds(store.at.allocation())) : lasts;
      writes.add(
          new Snapshot.Write<>(
              store.happens.and(lasts), store.at, cells.of(value.type(), frame.read(value))));
    }
    return new Snapshot<>(writes);
  }

  /** Whether it loads from outside its stack nothing that {@code before} does not. */
  W loadsOnlyAs(Heap<W> before) {
    W all = machine.constant(1, 1);
    for (Access<W> load : loads) {
      W isMatched = load.happens.not().or(Region.PRIVATE_SLOT.holds(load.at.allocation()));
      for (Access<W> known : before.loads) {
        if (load.size <= known.size) {
          W offset = load.at.address().minus(known.at.address());
          isMatched =
              isMatched.or(
                  known
                      .happens
                      .and(known.epoch.eq(load.epoch))
                      .and(known.at.allocation().eq(load.at.allocation()))
                      .and(offset.ule(offset.constant(known.size - load.size))));
        }
      }
      all = all.and(isMatched);
    }
    return all;
  }
}
