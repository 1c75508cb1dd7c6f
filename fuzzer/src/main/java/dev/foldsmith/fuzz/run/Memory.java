package dev.foldsmith.fuzz.run;

import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** The objects of one run. The first is the buffer, whose address real code shares. */
public final class Memory {
  public static final long BUFFER = 1L << 40;

  private static final int SPACING = 1 << 16;
  private static final Cell ZERO = new Cell(Type.I8, Possible.of(Bits.of(Byte.SIZE, 0)), 0);

  /** One byte of a scalar that was stored. */
  private record Cell(Type type, Possible value, int index) {
    Possible asByte() {
      int low = Byte.SIZE * index;
      int high = Math.min(low + Byte.SIZE, Scalars.width(type)) - 1;
      return value.map(bits -> bits.extract(high, low).zextOrTrunc(Byte.SIZE));
    }

    int meaningfulBits() {
      return Math.min(Byte.SIZE, Scalars.width(type) - Byte.SIZE * index);
    }
  }

  private final List<Cell[]> objects = new ArrayList<>();
  private final boolean isConcrete;

  Memory(Input input, boolean isConcrete) {
    this.isConcrete = isConcrete;
    allocate(input.size(), ZERO.value());
    for (Input.Slot slot : input.slots()) {
      store(BUFFER + slot.offset(), slot.type(), slot.scalars());
    }
  }

  long allocate(long size, Possible eachByte) {
    Undefined.unless(size >= 0 && size < SPACING / 2, "an object is too large");
    Cell[] cells = new Cell[(int) size];
    Arrays.fill(cells, new Cell(Type.I8, eachByte, 0));
    objects.add(cells);
    return BUFFER + (objects.size() - 1L) * SPACING;
  }

  /** Whether two addresses lie within one object or just past it. */
  boolean shareAnObject(long one, long other) {
    return spans(one, 0) && spans(other, 0) && objectOf(one) == objectOf(other);
  }

  /** Whether it lies in an object that may be placed anywhere, so that its bits mean nothing. */
  boolean isUnplaced(Bits address) {
    return objectOf(address.unsignedLong()) > 0 && spans(address.unsignedLong(), 0);
  }

  boolean spans(long address, long size) {
    long object = objectOf(address);
    return object >= 0
        && object < objects.size()
        && size >= 0
        && address % SPACING + size <= objects.get((int) object).length;
  }

  private static long objectOf(long address) {
    return Math.floorDiv(address - BUFFER, SPACING);
  }

  private List<Cell> cells(long address, long size) {
    Undefined.unless(spans(address, size), "an access is out of bounds");
    int from = (int) (address % SPACING);
    return Arrays.asList(objects.get((int) objectOf(address))).subList(from, from + (int) size);
  }

  void copy(long to, long from, long size) {
    Collections.copy(cells(to, size), List.copyOf(cells(from, size)));
  }

  void fill(long to, Possible eachByte, long size) {
    Collections.fill(cells(to, size), new Cell(Type.I8, eachByte, 0));
  }

  /** Fills the whole object at an address, as the start or the end of its lifetime does. */
  void forget(long address, Possible eachByte) {
    Undefined.unless(
        isUnplaced(Bits.of(Long.SIZE, address)), "a lifetime is not of a stack object");
    fill(address, eachByte, objects.get((int) objectOf(address)).length);
  }

  /** As the instruction does it, which leaves an aggregate's padding undefined. */
  void overwrite(long address, Type type, List<Possible> scalars) {
    if (type.isAggregate() && !isConcrete) {
      fill(address, Possible.ANY, Scalars.LAYOUT.storeSize(type));
    }
    store(address, type, scalars);
  }

  void store(long address, Type type, List<Possible> scalars) {
    if (isPacked(type)) {
      store(address, asInteger(type), Scalars.regroup(scalars, type, asInteger(type)));
    } else if (Scalars.isGroup(type)) {
      for (int i = 0; i < type.length(); i++) {
        List<Possible> member = scalars.subList(Scalars.start(type, i), Scalars.start(type, i + 1));
        store(address + offset(type, i), type.member(i), member);
      }
    } else {
      List<Cell> cells = cells(address, Scalars.LAYOUT.storeSize(type));
      for (int i = 0; i < cells.size(); i++) {
        cells.set(i, new Cell(type, scalars.get(0), i));
      }
    }
  }

  List<Possible> load(long address, Type type) {
    if (isPacked(type)) {
      return Scalars.regroup(load(address, asInteger(type)), asInteger(type), type);
    } else if (!Scalars.isGroup(type)) {
      return List.of(assemble(cells(address, Scalars.LAYOUT.storeSize(type)), type));
    }
    List<Possible> scalars = new ArrayList<>();
    for (int i = 0; i < type.length(); i++) {
      scalars.addAll(load(address + offset(type, i), type.member(i)));
    }
    return scalars;
  }

  private Possible assemble(List<Cell> cells, Type type) {
    Possible stored = cells.get(0).value();
    if (IntStream.range(0, cells.size())
        .allMatch(i -> cells.get(i).equals(new Cell(type, stored, i)))) {
      return stored;
    }
    Possible whole = read(cells.get(0));
    for (Cell cell : cells.subList(1, cells.size())) {
      whole = read(cell).with(whole, Bits::concat);
    }
    int width = Scalars.width(type);
    // An odd width may only be loaded from where it was stored.
    boolean isUnspecified = width % Byte.SIZE != 0 || Scalars.mayBeMalformed(type, whole);
    return isUnspecified && !isConcrete
        ? Possible.POISON
        : whole.map(bits -> bits.zextOrTrunc(width));
  }

  private Possible read(Cell cell) {
    boolean hasPadding = cell.meaningfulBits() < Byte.SIZE;
    return hasPadding && !isConcrete ? Possible.ANY.or(cell.value()) : significant(cell);
  }

  private Possible significant(Cell cell) {
    boolean isAddress =
        cell.type().isPointer() && cell.value().numbers().stream().anyMatch(this::isUnplaced);
    return isAddress && !isConcrete ? Possible.ANY : cell.asByte();
  }

  private static boolean isPacked(Type type) {
    return type.isVector() && Scalars.width(type.scalar()) % Byte.SIZE != 0;
  }

  private static Type asInteger(Type vector) {
    return Type.integer((int) vector.length() * vector.width());
  }

  static long offset(Type group, long index) {
    if (group.kind() == Type.Kind.STRUCT) {
      return Scalars.LAYOUT.fieldOffset(group, (int) index);
    }
    Type member = group.member(0);
    return index
        * (group.isVector()
            ? Scalars.LAYOUT.storeSize(member)
            : Scalars.LAYOUT.allocationSize(member));
  }

  int bufferSize() {
    return objects.get(0).length;
  }

  Possible bufferByte(int offset) {
    return significant(objects.get(0)[offset]);
  }

  Bits meaningfulBits(int offset) {
    return Bits.of(Byte.SIZE, objects.get(0)[offset].meaningfulBits()).lowBits();
  }

  byte[] image() {
    byte[] bytes = new byte[bufferSize()];
    for (int i = 0; i < bytes.length; i++) {
      Possible value = bufferByte(i);
      bytes[i] = value.isListed() ? (byte) value.numbers().get(0).unsignedLong() : 0;
    }
    return bytes;
  }
}
