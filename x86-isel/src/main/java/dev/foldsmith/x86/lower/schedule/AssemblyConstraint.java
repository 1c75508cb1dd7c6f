package dev.foldsmith.x86.lower.schedule;

import dev.foldsmith.x86.machine.Registers;
import java.util.Locale;

/**
 * One entry in the constraints of inline assembly. Of several alternatives, the first is taken.
 *
 * @param isIndirect whether its argument points to the operand
 * @param codes its letters, a digit for a tied input, or a register's name in braces
 */
record AssemblyConstraint(
    AssemblyConstraint.Role role, boolean isIndirect, boolean isEarly, String codes) {
  /** What an entry describes. */
  enum Role {
    OUTPUT,
    INPUT,
    CLOBBER,
    LABEL
  }

  private static final String FLAG_PREFIX = "@cc";
  private static final String SINGLE_REGISTERS = "acdb  SD";

  static AssemblyConstraint parse(String text) {
    int start = 0;
    while (start < text.length() && "=~!*&%".indexOf(text.charAt(start)) >= 0) {
      start++;
    }
    String marks = text.substring(0, start);
    Role role =
        marks.contains("=")
            ? Role.OUTPUT
            : marks.contains("~") ? Role.CLOBBER : marks.contains("!") ? Role.LABEL : Role.INPUT;
    int bar = text.indexOf('|');
    String codes = text.substring(start, bar < 0 ? text.length() : bar);
    return new AssemblyConstraint(role, marks.contains("*"), marks.contains("&"), codes);
  }

  /** The name in braces, in lower case; or empty. */
  String name() {
    return codes.startsWith("{") && codes.endsWith("}")
        ? codes.substring(1, codes.length() - 1).toLowerCase(Locale.ROOT)
        : "";
  }

  /** Whether it has one of these letters. */
  boolean allows(String letters) {
    for (int i = 0; i < letters.length() && name().isEmpty(); i++) {
      if (codes.indexOf(letters.charAt(i)) >= 0) {
        return true;
      }
    }
    return false;
  }

  /** The index of the output that it shares a register with, or -1. */
  int tiedOutput() {
    int index = codes.isEmpty() || codes.length() > 4 ? -1 : 0;
    for (int i = 0; i < codes.length() && index >= 0; i++) {
      int digit = Character.digit(codes.charAt(i), 10);
      index = digit < 0 ? -1 : 10 * index + digit;
    }
    return index;
  }

  /** The condition, such as {@code nz}, of an output that is a flag; or empty. */
  String condition() {
    return name().startsWith(FLAG_PREFIX) ? name().substring(FLAG_PREFIX.length()) : "";
  }

  /** Its place on the x87 stack, or -1. */
  int x87Depth() {
    String name = name();
    if (name.equals("st") || name.equals("st(0)") || codes.equals("t")) {
      return 0;
    }
    return name.equals("st(1)") || codes.equals("u") ? 1 : -1;
  }

  /** The one register that it names, or {@link Registers#ANY}. */
  int register() {
    String name = name();
    if (name.isEmpty()) {
      if (codes.equals("^Yz")) {
        return Registers.XMM0;
      }
      return codes.length() == 1 ? SINGLE_REGISTERS.indexOf(codes.charAt(0)) : Registers.ANY;
    }
    if (name.startsWith("ymm") || name.startsWith("zmm")) {
      return Registers.named("x" + name.substring(1));
    }
    return Registers.named(role == Role.CLOBBER ? name.replace('h', 'l') : name);
  }
}
