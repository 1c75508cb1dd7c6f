package dev.foldsmith.x86.machine;

import dev.foldsmith.runtime.ir.Opcode;
import java.util.Arrays;

/** The registers of x86-64, by number. A set of them is an {@code int} with a bit for each. */
public final class Registers {
  public static final int RAX = 0;
  public static final int RCX = 1;
  public static final int RDX = 2;
  public static final int RBX = 3;
  public static final int RSP = 4;
  public static final int RBP = 5;
  public static final int RSI = 6;
  public static final int RDI = 7;
  public static final int R8 = 8;
  public static final int R9 = 9;
  public static final int R10 = 10;
  public static final int R11 = 11;
  public static final int R12 = 12;
  public static final int R13 = 13;
  public static final int R14 = 14;
  public static final int R15 = 15;

  /** The first of sixteen. */
  public static final int XMM0 = 16;

  public static final int XMM1 = 17;
  public static final int COUNT = 32;

  /** In place of a register: none, or whichever the allocator likes. */
  public static final int ANY = Opcode.ANY_REGISTER;

  public static final int GENERAL = 0xFFFF & ~(1 << RSP);
  public static final int XMM = 0xFFFF0000;
  public static final int CALLEE_SAVED = 1 << RBX | 1 << RBP | 0xF << R12;
  public static final int CALLER_SAVED = (GENERAL | XMM) & ~CALLEE_SAVED;

  /** Those with a second byte of their own: {@code ah} to {@code bh}. */
  public static final int WITH_HIGH_BYTE = 0xF;

  private static final String[] STEMS = {"ax", "cx", "dx", "bx", "sp", "bp", "si", "di"};
  private static final String[] NAMES = new String[4 * COUNT];

  /** Times a power of two, it has other top five bits for each. */
  private static final int DE_BRUIJN = 0x077CB531;

  private static final byte[] BY_PRODUCT = new byte[COUNT];

  static {
    for (int r = 0; r < COUNT; r++) {
      BY_PRODUCT[DE_BRUIJN << r >>> 27] = (byte) r;
      if (r >= XMM0) {
        Arrays.fill(NAMES, 4 * r, 4 * r + 4, "%xmm" + (r - XMM0));
      } else {
        boolean old = r < R8;
        NAMES[4 * r] = old ? "%" + STEMS[r].replace("x", "") + "l" : "%r" + r + "b";
        NAMES[4 * r + 1] = old ? "%" + STEMS[r] : "%r" + r + "w";
        NAMES[4 * r + 2] = old ? "%e" + STEMS[r] : "%r" + r + "d";
        NAMES[4 * r + 3] = old ? "%r" + STEMS[r] : "%r" + r;
      }
    }
  }

  private Registers() {}

  /** The first register of a set that is not empty. C1 has no instruction for counting zeros. */
  public static int lowest(int registers) {
    return BY_PRODUCT[((registers & -registers) * DE_BRUIJN) >>> 27];
  }

  /** The name, with its {@code %}, of the smallest part that holds so many bits. */
  public static String name(int register, int bits) {
    return NAMES[4 * register + (bits <= 8 ? 0 : bits <= 16 ? 1 : bits <= 32 ? 2 : 3)];
  }

  /** The register that has a part of this name, without the {@code %}; or {@link #ANY}. */
  public static int named(String name) {
    int index = Arrays.asList(NAMES).indexOf("%" + name);
    return index < 0 ? ANY : index / 4;
  }
}
