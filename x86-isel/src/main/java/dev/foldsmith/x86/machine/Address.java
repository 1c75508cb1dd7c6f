package dev.foldsmith.x86.machine;

import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * A memory operand: {@code segment:symbol+displacement(base, index, scale)}. A frame slot stands in
 * for the base. The displacement must fit 32 bits.
 */
public final class Address extends Operand {
  /** What is wanted of a symbol. All but the two offsets are relative to {@code %rip}. */
  public enum Relocation {
    DIRECT,
    GOTPCREL,
    GOTTPOFF,
    TLSGD,
    TLSLD,
    TPOFF,
    DTPOFF
  }

  /** A segment override. */
  public enum Segment {
    NONE,
    FS,
    GS
  }

  private @Nullable Virtual base;
  private @Nullable FrameSlot slot;
  private @Nullable Virtual index;
  private int scale = 1;
  private long displacement;
  private @Nullable Symbol symbol;
  private Relocation relocation = Relocation.DIRECT;
  private Segment segment = Segment.NONE;

  private Address(Type type, long displacement) {
    super(type);
    this.displacement = displacement;
  }

  public static Address of(@Nullable Virtual base, long displacement) {
    return of(base, null, 1, displacement);
  }

  public static Address of(
      @Nullable Virtual base, @Nullable Virtual index, int scale, long displacement) {
    Address address = new Address(Type.I64, displacement);
    address.base = base;
    address.index = index;
    address.scale = scale;
    return address;
  }

  public static Address inFrame(FrameSlot slot, long displacement) {
    return inFrame(slot, null, 1, displacement);
  }

  public static Address inFrame(
      FrameSlot slot, @Nullable Virtual index, int scale, long displacement) {
    Address address = of(null, index, scale, displacement);
    address.slot = slot;
    return address;
  }

  /** {@code symbol+displacement(%rip)}, for a symbol that {@link Symbol#isLocal}. */
  public static Address at(Symbol symbol, long displacement) {
    Address address = new Address(Type.I64, displacement);
    address.symbol = symbol;
    return address;
  }

  public static Address at(Symbol symbol, Relocation relocation) {
    return of(null, 0).withSymbol(symbol, relocation);
  }

  /** With registers, only {@code TPOFF} and {@code DTPOFF} can be encoded. */
  public Address withSymbol(Symbol added, Relocation how) {
    Address copy = copy(type());
    copy.symbol = added;
    copy.relocation = how;
    return copy;
  }

  public Address withSegment(Segment override) {
    Address copy = copy(type());
    copy.segment = override;
    return copy;
  }

  /** Says what it points to, for the size suffix. That is {@code i64} otherwise. */
  public Address withType(Type accessed) {
    return copy(accessed);
  }

  public Address plus(long bytes) {
    Address copy = copy(type());
    copy.displacement += bytes;
    return copy;
  }

  Address replace(Virtual old, Virtual replacement) {
    Address copy = copy(type());
    copy.base = old.is(base) ? replacement : base;
    copy.index = old.is(index) ? replacement : index;
    return copy;
  }

  private Address copy(Type type) {
    Address copy = new Address(type, displacement);
    copy.base = base;
    copy.slot = slot;
    copy.index = index;
    copy.scale = scale;
    copy.symbol = symbol;
    copy.relocation = relocation;
    copy.segment = segment;
    return copy;
  }

  public @Nullable Virtual base() {
    return base;
  }

  public @Nullable FrameSlot slot() {
    return slot;
  }

  public @Nullable Virtual index() {
    return index;
  }

  public int scale() {
    return scale;
  }

  public long displacement() {
    return displacement;
  }

  public @Nullable Symbol symbol() {
    return symbol;
  }

  public Relocation relocation() {
    return relocation;
  }

  public Segment segment() {
    return segment;
  }
}
