package dev.foldsmith.x86.machine;

import dev.foldsmith.runtime.ir.Opcode;

/**
 * What the text of an opcode does with the x87 stack. A pack may bring any text, so only what is
 * recognised here runs beside values in registers.
 */
public final class X87Sequence {
  public static final String LOAD = "fldt ";
  public static final String STORE = "fstpt ";

  private static final int ROOM = 8 - X87Stack.REGISTERS;
  private static final int UNKNOWN = ROOM + 1;

  /** These name the place below the top, so they need two values of their own. */
  private static final String BELOW_TOP = "%st(1)";

  private final Opcode opcode;
  final boolean isUnderstood;
  final int growth;

  X87Sequence(Opcode opcode) {
    this.opcode = opcode;
    String[] steps = opcode.form().split("; *", -1);
    int depth = 0;
    boolean fits = true;
    for (String step : steps) {
      int reach = !step.contains("%st(") || step.endsWith("%st(0)") ? 0 : ROOM;
      fits &= depth >= reach && (reach == 0 || step.contains(BELOW_TOP));
      depth += growth(step);
      fits &= depth <= ROOM && (depth >= 0 || steps.length == 1);
    }
    isUnderstood = fits && (depth == 0 || steps.length == 1);
    growth = isUnderstood ? depth : 0;
  }

  /** By how much a piece of text, which starts with its mnemonic, deepens the stack. */
  public static int growth(String text) {
    int end = text.indexOf(' ');
    return switch (end < 0 ? text : text.substring(0, end)) {
      case "flds", "fldl", "fldt", "fildll" -> 1;
      case "fchs", "fabs", "fsqrt", "fcmovne", "fnstcw", "fldcw" -> 0;
      case "fstp", "fstps", "fstpl", "fstpt", "fistpll" -> -1;
      case "faddp", "fsubp", "fmulp", "fdivp", "fucomip" -> -1;
      case "fcompp" -> -2;
      default -> text.startsWith("f") ? UNKNOWN : 0;
    };
  }

  /** Whether an operand is first loaded, and after that at most used as scratch. */
  boolean loads(int operand) {
    String form = opcode.form();
    String name = "{" + operand;
    int first = form.indexOf(name);
    Opcode.Access access = opcode.operands().get(operand).access();
    return form.startsWith(LOAD, first - LOAD.length())
        && (access == Opcode.Access.READ
            ? form.lastIndexOf(name) == first
            : access == Opcode.Access.DESTROYED && isScratchAfter(first, name));
  }

  /** The scratch may be read only once it has been written, which a store of any kind does. */
  private boolean isScratchAfter(int first, String name) {
    String rest = opcode.form().substring(first + 1);
    String before = rest.substring(0, Math.max(0, rest.indexOf(name)));
    return !rest.contains(LOAD + name)
        && !rest.contains(STORE + name)
        && (before.isEmpty()
            || before.endsWith("fstps ")
            || before.endsWith("fstpl ")
            || before.endsWith("fnstcw "));
  }

  /** Whether the result is stored once, after every load, or else after its use as scratch. */
  boolean storesResult() {
    String form = opcode.form();
    int store = form.indexOf(STORE + "{r");
    return store >= 0
        && form.lastIndexOf("{r") == store + STORE.length()
        && form.indexOf(LOAD, form.indexOf("{r") > store ? store : 0) < 0;
  }
}
