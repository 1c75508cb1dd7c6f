package dev.foldsmith.runtime.validity;

import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Type;
import java.util.List;

/** The names that the calls of constrained intrinsics give their modes. */
public final class StrictModes {
  /** By their code in {@link Flags#ROUNDING}. */
  public static final List<String> ROUNDINGS =
      List.of(
          "round.tonearest",
          "round.downward",
          "round.upward",
          "round.towardzero",
          "round.tonearestaway",
          "",
          "",
          "round.dynamic");

  /** By their value in {@link Flags#MAY_TRAP} and {@link Flags#STRICT_EXCEPTIONS}. */
  public static final List<String> EXCEPTIONS =
      List.of("fpexcept.ignore", "fpexcept.maytrap", "fpexcept.strict");

  private StrictModes() {}

  /** The text of an argument such as {@code metadata !"round.upward"}; else empty. */
  public static String string(Node argument) {
    String text = argument.type() == Type.METADATA ? argument.opaque().text() : "";
    return text.startsWith("!\"") ? text.substring(2, text.length() - 1) : "";
  }

  /** Whether a constrained call ends with its exception mode, after any rounding mode. */
  static boolean areNamedBy(Node call, Type type) {
    int last = call.argumentCount() - 1;
    String rounding = string(call.operand(last - 1));
    return EXCEPTIONS.contains(string(call.operand(last)))
        && (type.parameter(last - 1) != Type.METADATA
            || (!rounding.isEmpty() && ROUNDINGS.contains(rounding)));
  }
}
