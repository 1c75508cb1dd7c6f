package dev.foldsmith.dsl;

import dev.foldsmith.runtime.ir.Flags;

/** What an instruction may promise or allow. */
public enum Flag {
  NUW(Flags.NUW),
  NSW(Flags.NSW),
  EXACT(Flags.EXACT),
  DISJOINT(Flags.DISJOINT),
  NNEG(Flags.NNEG),
  SAMESIGN(Flags.SAMESIGN),
  /** Brings {@link #NUSW} with it. */
  INBOUNDS(Flags.INBOUNDS),
  NUSW(Flags.NUSW),
  /** {@code ctlz} or {@code cttz} of zero is poison. */
  ZERO_POISON(Flags.ZERO_POISON),
  /** {@code abs} of the lowest integer is poison. */
  MIN_POISON(Flags.MIN_POISON),
  NNAN(Flags.NNAN),
  NINF(Flags.NINF),
  NSZ(Flags.NSZ),
  ARCP(Flags.ARCP),
  CONTRACT(Flags.CONTRACT),
  AFN(Flags.AFN),
  REASSOC(Flags.REASSOC);

  private final int bit;

  Flag(int bit) {
    this.bit = bit;
  }

  /** Its bit in a node's flag word. */
  public int bit() {
    return bit;
  }
}
