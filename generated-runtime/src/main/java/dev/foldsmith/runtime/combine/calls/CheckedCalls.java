package dev.foldsmith.runtime.combine.calls;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.Bits;
import org.jspecify.annotations.Nullable;

/** Turns a {@code _chk} function into the plain one, where its check cannot fail. */
final class CheckedCalls {
  private CheckedCalls() {}

  static @Nullable Node fold(LibraryCall call) {
    String plain = call.name.substring("__".length(), call.name.length() - "_chk".length());
    Node[] arguments = new Node[call.argumentCount() - 1];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = call.argument(i);
    }
    return fits(plain, call) ? call.call(plain, call.type(), arguments) : null;
  }

  private static boolean fits(String plain, LibraryCall call) {
    int last = call.argumentCount() - 1;
    Node room = call.argument(last);
    if (room.op() == Op.CONSTANT && room.bits().isAllOnes().isTrue()) {
      return true;
    }
    return switch (plain) {
      case "strcat", "strncat" -> false;
      case "strlen", "strcpy", "stpcpy" -> {
        String string = call.string(last - 1);
        yield string != null && string.length() < call.count(last);
      }
      default -> {
        Node bytes = call.argument(last - 1);
        Bits most = call.facts().answer(Analysis.UNSIGNED_MAX, bytes);
        yield bytes == room || (room.op() == Op.CONSTANT && most.ule(room.bits()).isTrue());
      }
    };
  }
}
