package dev.foldsmith.prover.program;

import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Word;
import dev.foldsmith.runtime.semantics.Argument;
import dev.foldsmith.runtime.semantics.Machine;
import dev.foldsmith.runtime.semantics.PointerMeanings;
import dev.foldsmith.runtime.semantics.UnsupportedException;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Turns values into bytes and back. Padding is undef. */
record Cells<W extends Word<W>>(Machine<W> machine, DataLayout layout) {
  private static final int MOST_BYTES = 256;

  int sizeOf(Type type) {
    if (layout.isBigEndian()) {
      throw new UnsupportedException("memory on a big-endian target");
    }
    if (!layout.hasFixedSize(type) || layout.storeSize(type) > MOST_BYTES) {
      throw new UnsupportedException("an access of " + type);
    }
    return (int) layout.storeSize(type);
  }

  private int offsetOf(Type whole, int member) {
    if (whole.kind() == Type.Kind.STRUCT) {
      return (int) layout.fieldOffset(whole, member);
    }
    Type element = whole.member(0);
    if (whole.isVector() && layout.sizeInBits(element) % Byte.SIZE != 0) {
      throw new UnsupportedException("an access of " + whole);
    }
    return member
        * (int) (whole.isVector() ? layout.storeSize(element) : layout.allocationSize(element));
  }

  List<Cell<W>> of(Type type, Value<W> value) {
    W zero = machine.constant(Byte.SIZE, 0);
    List<Cell<W>> cells =
        new ArrayList<>(Collections.nCopies(sizeOf(type), Cell.uninitialised(zero)));
    if (value instanceof Value.Group<W> group) {
      for (int i = 0; i < group.members().size(); i++) {
        int start = offsetOf(type, i);
        Collections.copy(
            cells.subList(start, cells.size()), of(type.member(i), group.members().get(i)));
      }
      return cells;
    }
    W whole = machine.constant(cells.size() * Byte.SIZE, 0);
    W bits = Values.bits(value).zextOrTrunc(whole);
    W padding = Values.bits(value).allOnes().zextOrTrunc(whole).not();
    W allocation = value instanceof Value.Pointer<W> pointer ? pointer.allocation() : zero;
    for (int i = 0; i < cells.size(); i++) {
      cells.set(
          i,
          new Cell<>(
              byteOf(bits, i), Values.anyPoison(value, zero), allocation, byteOf(padding, i)));
    }
    return cells;
  }

  private W byteOf(W word, int index) {
    return word.extract(index * Byte.SIZE + Byte.SIZE - 1, index * Byte.SIZE);
  }

  /** The value that starts at the first cell, with its undef bits. */
  Argument<W> valueIn(Type type, List<Cell<W>> cells) {
    if (type.isVector() || type.isAggregate()) {
      List<Value<W>> values = new ArrayList<>();
      List<Value<W>> masks = new ArrayList<>();
      for (int i = 0; i < type.length(); i++) {
        Argument<W> member =
            valueIn(type.member(i), cells.subList(offsetOf(type, i), cells.size()));
        values.add(member.value());
        masks.add(Objects.requireNonNull(member.undefBits()));
      }
      return new Argument<>(new Value.Group<>(values), new Value.Group<>(masks));
    }
    Cell<W> first = cells.get(0);
    W bits = first.bits();
    W undef = first.undef();
    W poison = first.poison();
    for (Cell<W> next : cells.subList(1, sizeOf(type))) {
      bits = next.bits().concat(bits);
      undef = next.undef().concat(undef);
      poison = poison.or(next.poison());
    }
    W like = Values.bits(Values.zero(machine, type));
    Value<W> value =
        type.isPointer()
            ? new Value.Pointer<>(bits, ownerOf(bits, first.allocation()), poison)
            : new Value.Number<>(bits.zextOrTrunc(like), poison);
    return new Argument<>(value, new Value.Number<>(undef.zextOrTrunc(like), poison));
  }

  /** The bytes of a number are read as {@code inttoptr} would. */
  private W ownerOf(W address, W stored) {
    W guessed = machine.unknown(PointerMeanings.OWNER, stored, List.of(address));
    return stored.isZero().andNot(address.isZero()).pick(guessed, stored);
  }
}
