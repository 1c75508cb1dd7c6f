package dev.foldsmith.runtime.combine.calls;

import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.number.Bits;
import org.jspecify.annotations.Nullable;

/** {@code sprintf} and {@code snprintf} of plain text, of one string or of one character. */
final class FormattedStrings {
  private FormattedStrings() {}

  static @Nullable Node fold(LibraryCall call) {
    int first = call.name.equals("snprintf") ? 2 : 1;
    String format = call.string(first);
    long most = Bits.of(call.type().width(), 0).signedMax().unsignedLong();
    int room = first == 2 ? call.count(1) : LibraryCall.HUGE;
    // POSIX makes a size beyond INT_MAX an error.
    if (format == null
        || room == LibraryCall.UNKNOWN
        || (first == 2 && Long.compareUnsigned(call.argument(1).bits().unsignedLong(), most) > 0)) {
      return null;
    }
    int source = format.indexOf('%') < 0 ? first : first + 1;
    if (source >= call.argumentCount()) {
      return null;
    } else if (format.equals("%c") && call.argument(source).type().isInteger()) {
      return character(call.argument(source), room, call);
    } else if (source != first && !format.equals("%s")) {
      return null;
    }
    String text = call.string(source);
    if (text != null && text.length() <= most) {
      StringCopies.copyWithin(room, call.argument(source), text.length(), call);
      return call.result(text.length());
    } else if (first == 2 || !call.isResultUnused() || !call.argument(source).type().isPointer()) {
      return null;
    }
    call.call("strcpy", call.argument(0).type(), call.argument(0), call.argument(source));
    return call.nothing();
  }

  private static Node character(Node value, int room, LibraryCall call) {
    if (room > 1) {
      call.store(call.asByte(value), call.argument(0));
    }
    if (room > 0) {
      call.storeZero(call.at(0, room > 1 ? 1 : 0));
    }
    return call.result(1);
  }
}
