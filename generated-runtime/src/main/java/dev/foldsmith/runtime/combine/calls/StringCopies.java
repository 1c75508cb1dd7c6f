package dev.foldsmith.runtime.combine.calls;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** Turns the functions that copy or fill into intrinsics, once the number of bytes is known. */
final class StringCopies {
  private StringCopies() {}

  static @Nullable Node fold(LibraryCall call) {
    Node to = call.argument(0);
    Node from = call.argument(1);
    switch (call.name) {
      case "strcpy", "stpcpy" -> {
        return copy(call);
      }
      case "strncpy", "stpncpy" -> {
        return copyPadded(call);
      }
      case "strcat", "strncat" -> {
        return append(call);
      }
      case "strlcpy" -> {
        return copyTruncated(call);
      }
      case "memccpy" -> {
        return copyUntil(call);
      }
      case "memset" -> call.fill(to, from, call.argument(2));
      case "bzero" -> call.fill(to, Constants.zero(Type.I8), from);
      case "bcopy" -> call.transfer("memmove", from, to, call.argument(2));
      case "memmove" -> call.transfer("memmove", to, from, call.argument(2));
      default -> call.transfer("memcpy", to, from, call.argument(2));
    }
    if (call.isResultUnused()) {
      return call.nothing();
    }
    return call.name.equals("mempcpy") ? call.plus(to, call.argument(2)) : to;
  }

  private static @Nullable Node copy(LibraryCall call) {
    Node to = call.argument(0);
    boolean givesEnd = call.name.equals("stpcpy") && !call.isResultUnused();
    if (call.areSame(0, 1)) {
      return givesEnd ? call.plus(to, call.lengthOf(to)) : to;
    }
    String string = call.string(1);
    if (string == null) {
      return null;
    }
    call.copy(to, call.argument(1), string.length() + 1L);
    return call.at(0, givesEnd ? string.length() : 0);
  }

  private static @Nullable Node copyPadded(LibraryCall call) {
    Node to = call.argument(0);
    int limit = call.count(2);
    String string = call.string(1);
    if (limit == 0 || (limit == 1 && call.areSame(0, 1) && call.name.equals("strncpy"))) {
      return to;
    } else if ("".equals(string)) {
      call.fill(to, Constants.zero(Type.I8), call.argument(2));
      return to;
    }
    String bytes = call.bytes(1);
    if (bytes == null || limit < 0 || limit > bytes.length()) {
      return null;
    }
    // The source must itself hold the zeros that pad the copy.
    int length = string == null ? limit : Math.min(string.length(), limit);
    for (int i = length; i < limit; i++) {
      if (bytes.charAt(i) != 0) {
        return null;
      }
    }
    call.copy(to, call.argument(1), limit);
    return call.at(0, call.name.equals("stpncpy") ? length : 0);
  }

  private static @Nullable Node append(LibraryCall call) {
    Node to = call.argument(0);
    int limit = call.argumentCount() == 3 ? call.count(2) : LibraryCall.HUGE;
    String string = call.string(1);
    if (limit == 0 || "".equals(string)) {
      return to;
    } else if (string == null || limit < string.length()) {
      return null;
    }
    call.copy(call.plus(to, call.lengthOf(to)), call.argument(1), string.length() + 1L);
    return to;
  }

  private static @Nullable Node copyTruncated(LibraryCall call) {
    int room = call.count(2);
    String string = call.string(1);
    if (room == LibraryCall.UNKNOWN || (string == null && room > 0)) {
      return null;
    } else if (string == null) {
      return call.lengthOf(call.argument(1));
    }
    copyWithin(room, call.argument(1), string.length(), call);
    return call.result(string.length());
  }

  /** Writes as much of a string as leaves room for its zero, to the first argument. */
  static void copyWithin(int room, Node from, int length, LibraryCall call) {
    Node to = call.argument(0);
    if (room > length && length > 0) {
      call.copy(to, from, length + 1L);
    } else if (room > 0) {
      int kept = Math.min(length, room - 1);
      call.copy(to, from, kept);
      call.storeZero(call.plus(to, kept));
    }
  }

  private static @Nullable Node copyUntil(LibraryCall call) {
    int limit = call.count(3);
    int last = call.character(2);
    String bytes = call.bytes(1);
    if (limit == 0 || (call.areSame(0, 1) && call.isResultUnused())) {
      return call.result(0);
    } else if (bytes == null || limit == LibraryCall.UNKNOWN || last == LibraryCall.UNKNOWN) {
      return null;
    }
    int found = bytes.indexOf(last);
    boolean stopsEarly = found >= 0 && found < limit;
    if (!stopsEarly && limit > bytes.length()) {
      return null;
    }
    call.copy(call.argument(0), call.argument(1), stopsEarly ? found + 1 : limit);
    return call.at(0, stopsEarly ? found + 1 : -1);
  }
}
