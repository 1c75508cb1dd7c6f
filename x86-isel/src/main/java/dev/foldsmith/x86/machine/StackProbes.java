package dev.foldsmith.x86.machine;

import dev.foldsmith.runtime.ir.Global;

/** Grows the stack a page at a time, so that a large frame cannot step over the guard page. */
public final class StackProbes {
  public static final int PAGE = 4096;

  private StackProbes() {}

  public static boolean areWanted(Global function) {
    return function.attributes().has("\"probe-stack\"");
  }

  /** The instructions that take {@code %rsp} down to the address in a register. */
  public static String downTo(String register) {
    return "7001: cmpb $0, (%rsp); subq $"
        + PAGE
        + ", %rsp; cmpq "
        + register
        + ", %rsp; ja 7001b; movq "
        + register
        + ", %rsp; cmpb $0, (%rsp)";
  }
}
