package dev.foldsmith.runtime.combine.calls;

import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** {@code strcmp}, {@code strncmp}, {@code memcmp} and {@code bcmp}. */
final class StringComparisons {
  private StringComparisons() {}

  static @Nullable Node fold(LibraryCall call) {
    int limit = call.argumentCount() == 3 ? call.count(2) : LibraryCall.HUGE;
    if (limit == 0 || call.areSame(0, 1)) {
      return call.result(0);
    }
    boolean stopsAtZero = call.name.startsWith("str");
    String left = call.bytes(0);
    String right = call.bytes(1);
    if (left != null && right != null) {
      return ofConstants(left, right, limit, stopsAtZero, call);
    }
    String known = left == null ? right : left;
    boolean isEmpty = stopsAtZero && known != null && known.startsWith("\0");
    if (limit != 1 && (limit == LibraryCall.UNKNOWN || !isEmpty)) {
      return null;
    }
    return call.draft.binary(Op.SUB, Flags.NSW, firstByte(0, call), firstByte(1, call));
  }

  private static Node firstByte(int index, LibraryCall call) {
    return call.draft.resize(Op.ZEXT, call.load(Type.I8, call.argument(index)), call.type());
  }

  private static @Nullable Node ofConstants(
      String left, String right, int limit, boolean stopsAtZero, LibraryCall call) {
    int common = Math.min(left.length(), right.length());
    for (int i = 0; i < common && i != limit; i++) {
      int order = Integer.signum(left.charAt(i) - right.charAt(i));
      if (order != 0 && limit == LibraryCall.UNKNOWN) {
        Node reaches = call.draft.compare(Predicate.UGT, call.argument(2), i);
        return call.draft.select(reaches, call.result(order), call.result(0));
      } else if (order != 0 || (stopsAtZero && left.charAt(i) == 0)) {
        return call.result(order);
      }
    }
    // A count that is sure to run off the end is left for a sanitiser to report.
    return limit <= common ? call.result(0) : null;
  }
}
