package dev.foldsmith.x86.lower.schedule;

import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.x86.lower.Convention;
import dev.foldsmith.x86.machine.Constraint;
import dev.foldsmith.x86.machine.RegisterClass;
import dev.foldsmith.x86.machine.Registers;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * One entry in the constraints of inline assembly, under one of its alternatives.
 *
 * @param isIndirect whether its argument points to the operand
 * @param codes any of which will do: letters, {@code ^} and two letters, a number for a tied input,
 *     or a register's name in braces
 */
record AssemblyConstraint(
    AssemblyConstraint.Role role, boolean isIndirect, boolean isEarly, List<String> codes) {
  /** What an entry describes. */
  enum Role {
    OUTPUT,
    INPUT,
    CLOBBER,
    LABEL
  }

  private static final String MARKS = "=~!*&%";
  private static final String FLAG_PREFIX = "{@cc";

  /** By the register's number. */
  private static final List<String> SINGLE_REGISTERS =
      List.of("a", "c", "d", "b", "", "", "S", "D");

  /** An entry with fewer alternatives repeats its last. */
  static AssemblyConstraint parse(String text, int alternative) {
    int start = 0;
    while (start < text.length() && MARKS.indexOf(text.charAt(start)) >= 0) {
      start++;
    }
    String marks = text.substring(0, start);
    Role role =
        marks.contains("=")
            ? Role.OUTPUT
            : marks.contains("~") ? Role.CLOBBER : marks.contains("!") ? Role.LABEL : Role.INPUT;
    List<String> codes = new ArrayList<>();
    for (int at = start, left = alternative, end; at < text.length(); at = end) {
      end = endOfCode(text, at);
      if (text.charAt(at) != '|') {
        codes.add(plain(text.substring(at, end)));
      } else if (left-- > 0) {
        codes.clear();
      } else {
        break;
      }
    }
    return new AssemblyConstraint(role, marks.contains("*"), marks.contains("&"), codes);
  }

  private static int endOfCode(String text, int start) {
    char first = text.charAt(start);
    int end = first == '{' ? text.indexOf('}', start) + 1 : first == '^' ? start + 3 : start + 1;
    while (isDigit(first) && end < text.length() && isDigit(text.charAt(end))) {
      end++;
    }
    return end <= start ? text.length() : Math.min(end, text.length());
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }

  /** The usual code for what a rarer one means on this machine. */
  private static String plain(String code) {
    return switch (code) {
      case "^jr", "^jR" -> "r";
      case "Y", "^Yi", "^Yt", "^Y2" -> "x";
      case "^Ws" -> "s";
      case "^Yz" -> "{xmm0}";
      case "A" -> "a";
      case "t", "{st(0)}" -> "{st}";
      case "u" -> "{st(1)}";
      default -> code.startsWith("{") ? code.toLowerCase(Locale.ROOT) : code;
    };
  }

  /** Whether it has one of these letters. */
  boolean allows(String letters) {
    for (int i = 0; i < codes.size(); i++) {
      if (codes.get(i).length() == 1 && letters.contains(codes.get(i))) {
        return true;
      }
    }
    return false;
  }

  /** Whether it allows this constant as an immediate. */
  boolean takes(Bits number) {
    long signed = number.signedLong();
    long unsigned = number.unsignedLong();
    // What only some instructions can hold goes in a register, if it may.
    boolean isSmall = signed == (int) signed;
    return (allows("inX") && (isSmall || !allowsGeneral()))
        || (allows("eg") && isSmall)
        || (allows("K") && signed == (byte) signed)
        || (allows("L") && (unsigned == 0xFF || unsigned == 0xFFFF || unsigned == 0xFFFFFFFFL))
        || (allows("M") && unsigned >>> 2 == 0)
        || (allows("I") && unsigned >>> 5 == 0)
        || (allows("J") && unsigned >>> 6 == 0)
        || (allows("O") && unsigned >>> 7 == 0)
        || (allows("N") && unsigned >>> 8 == 0)
        || (allows("Z") && unsigned >>> 32 == 0);
  }

  boolean takesSymbol() {
    return allows("isX") && !allows("r");
  }

  boolean allowsMemory() {
    return allows("moVgX");
  }

  private boolean allowsGeneral() {
    return allows("rqQRlgXp") || !condition().isEmpty();
  }

  /** The class of register that it gives a value of this type; null if none will do. */
  @Nullable RegisterClass registerClass(Type type) {
    if (type == Type.X86_FP80 || (x87Depth() >= 0 && (type == Type.FLOAT || type == Type.DOUBLE))) {
      return x87Depth() >= 0 && !isIndirect ? RegisterClass.X87 : null;
    }
    long bytes = type.isVector() ? Convention.laneBytes(type) * type.length() : 0;
    if (Parts.isSplit(type) && (bytes == 0 || bytes > Convention.XMM_BYTES)) {
      return null;
    }
    int named = namedRegister();
    boolean mayBeXmm = allows("xv") || named >= Registers.XMM0;
    boolean mayBeGeneral =
        allowsGeneral() || (named >= 0 && named < Registers.XMM0 && named != Registers.RSP);
    if ((type.isFloat() || type.isVector()) && (mayBeXmm || allows("X"))) {
      return RegisterClass.XMM;
    }
    if (mayBeGeneral && !type.isVector() && type.width() <= Long.SIZE) {
      return RegisterClass.GENERAL;
    }
    return mayBeXmm ? RegisterClass.XMM : null;
  }

  /** What it asks of a register of this class, as a {@link Constraint}. */
  int within(RegisterClass registers) {
    boolean isFree = registers == RegisterClass.XMM ? allows("xvX") : allowsGeneral();
    boolean needsHighByte =
        isFree && registers == RegisterClass.GENERAL && allows("QR") && !allows("rqg");
    return Constraint.in(isFree ? Registers.ANY : namedRegister())
        | (needsHighByte ? Constraint.HIGH_BYTE : 0);
  }

  /** The index of the output that it shares a place with, or -1. */
  int tiedOutput() {
    for (String code : codes) {
      if (isDigit(code.charAt(0))) {
        return code.length() > 4 ? Integer.MAX_VALUE : Integer.parseInt(code);
      }
    }
    return -1;
  }

  /** The condition, such as {@code nz}, of an output that is a flag; or empty. */
  String condition() {
    String code = codes.isEmpty() ? "" : codes.get(0);
    return code.startsWith(FLAG_PREFIX) && code.endsWith("}")
        ? code.substring(FLAG_PREFIX.length(), code.length() - 1)
        : "";
  }

  /** Its place on the x87 stack, or -1. */
  int x87Depth() {
    return codes.contains("{st}") ? 0 : codes.contains("{st(1)}") ? 1 : -1;
  }

  /** The first register that it names, or {@link Registers#ANY}. */
  int namedRegister() {
    for (String code : codes) {
      int register = SINGLE_REGISTERS.indexOf(code);
      if (code.startsWith("{") && code.endsWith("}")) {
        String name =
            code.substring(1, code.length() - 1).replace("ymm", "xmm").replace("zmm", "xmm");
        register = Registers.named(role == Role.CLOBBER ? name.replace('h', 'l') : name);
      }
      if (register != Registers.ANY) {
        return register;
      }
    }
    return Registers.ANY;
  }

  @Override
  public String toString() {
    return String.join("", codes);
  }
}
