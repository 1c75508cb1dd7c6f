package dev.foldsmith.x86.machine;

/** Bytes on the stack, which an {@link Address} may be based on. */
public final class FrameSlot {
  /** The parts of a frame. */
  public enum Area {
    LOCAL,
    INCOMING,
    OUTGOING,
    DYNAMIC
  }

  /** The caller's stack arguments. The first is at 0, and the return address at -8. */
  public static final FrameSlot INCOMING = new FrameSlot(Area.INCOMING, 0, 0, 8);

  /** A callee's stack arguments: see {@link MachineFunction#reserveOutgoing}. */
  public static final FrameSlot OUTGOING = new FrameSlot(Area.OUTGOING, 0, 0, 16);

  /**
   * Just above the outgoing arguments, aligned to 16. A dynamic {@code alloca} subtracts a multiple
   * of 16 from {@code %rsp}, and then takes this address with a {@code lea} of its own.
   */
  public static final FrameSlot DYNAMIC = new FrameSlot(Area.DYNAMIC, 0, 0, 16);

  private final Area area;
  private final int index;
  private final long size;
  private final long alignment;
  private boolean buffer;
  private int x87Register = Places.NONE;

  FrameSlot(Area area, int index, long size, long alignment) {
    this.area = area;
    this.index = index;
    this.size = size;
    this.alignment = alignment;
  }

  /** Says that it holds an array or a struct, which the code may overrun. */
  public void markBuffer() {
    buffer = true;
  }

  public boolean isBuffer() {
    return buffer;
  }

  /** The {@link X87Stack} register that holds the value in this slot's stead, if one does. */
  public int x87Register() {
    return x87Register;
  }

  void setX87Register(int register) {
    x87Register = register;
  }

  public Area area() {
    return area;
  }

  /** A local's place among its function's {@link MachineFunction#slots}. */
  public int index() {
    return index;
  }

  public long size() {
    return size;
  }

  public long alignment() {
    return alignment;
  }
}
