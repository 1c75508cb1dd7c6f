package dev.foldsmith.x86.machine;

/** Where the allocator has put a value, as an int: a register's number, or a spill slot. */
public final class Places {
  public static final int NONE = -1;

  private Places() {}

  public static int of(FrameSlot slot) {
    return Registers.COUNT + slot.index();
  }

  public static boolean isRegister(int place) {
    return place >= 0 && place < Registers.COUNT;
  }

  public static boolean isSlot(int place) {
    return place >= Registers.COUNT;
  }

  /** The {@link FrameSlot#index} of a spill slot. */
  public static int slotIndex(int place) {
    return place - Registers.COUNT;
  }
}
