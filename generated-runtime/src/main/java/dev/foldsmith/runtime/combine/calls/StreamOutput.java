package dev.foldsmith.runtime.combine.calls;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import org.jspecify.annotations.Nullable;

/**
 * Prints by a simpler function. Their results differ, so the result must be unused. Printing no
 * text still fixes the stream's orientation and may fail, so only an empty {@code fwrite} goes.
 */
final class StreamOutput {
  private StreamOutput() {}

  static @Nullable Node fold(LibraryCall call) {
    if (call.name.equals("fwrite")) {
      return call.count(1) == 0 || call.count(2) == 0 ? call.result(0) : null;
    }
    boolean isToFile = call.name.startsWith("f");
    int first = call.name.equals("fprintf") ? 1 : 0;
    String text = call.string(first);
    if (text == null) {
      return null;
    }
    Node file = isToFile ? call.argument(1 - first) : null;
    boolean isDone =
        call.isResultUnused()
            && switch (call.name) {
              case "puts" -> text.isEmpty() && printText("\n", call.argument(0), null, call);
              case "fputs" -> printText(text, call.argument(0), file, call);
              default -> printFormatted(text, first, file, call);
            };
    return isDone ? call.nothing() : null;
  }

  private static boolean printFormatted(
      String format, int first, @Nullable Node file, LibraryCall call) {
    if (format.indexOf('%') < 0 || format.equals("%%")) {
      return printText(format.replace("%%", "%"), call.argument(first), file, call);
    } else if (call.argumentCount() < first + 2) {
      return false;
    }
    Node value = call.argument(first + 1);
    String text = call.string(first + 1);
    if (format.equals("%c") && value.type() == call.type()) {
      printCharacter(value, file, call);
    } else if (format.equals("%s") && text != null) {
      return printText(text, value, file, call);
    } else if (format.equals("%s") && file != null && value.type().isPointer()) {
      call.call("fputs", call.type(), value, file);
    } else if (format.equals("%s\n") && file == null && value.type().isPointer()) {
      call.call("puts", call.type(), value);
    } else {
      return false;
    }
    return true;
  }

  private static boolean printText(String text, Node start, @Nullable Node file, LibraryCall call) {
    if (text.length() == 1) {
      printCharacter(Constants.of(call.type(), text.charAt(0)), file, call);
    } else if (text.length() > 1 && file != null) {
      Node length = call.size(text.length());
      call.call("fwrite", length.type(), start, length, call.size(1), file);
    }
    return text.length() == 1 || (text.length() > 1 && file != null);
  }

  private static void printCharacter(Node character, @Nullable Node file, LibraryCall call) {
    if (file == null) {
      call.call("putchar", call.type(), character);
    } else {
      call.call("fputc", call.type(), character, file);
    }
  }
}
