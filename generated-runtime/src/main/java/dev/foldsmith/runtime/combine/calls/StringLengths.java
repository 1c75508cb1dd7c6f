package dev.foldsmith.runtime.combine.calls;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** {@code strlen}, {@code strnlen} and {@code wcslen} of constant strings. */
final class StringLengths {
  private StringLengths() {}

  static @Nullable Node fold(LibraryCall call) {
    int unit = call.name.equals("wcslen") ? wideCharacterSize(call.module()) : 1;
    boolean isBounded = call.argumentCount() == 2;
    int bound = isBounded ? call.count(1) : LibraryCall.UNKNOWN;
    if (bound == 0 || unit == 0) {
      return bound == 0 ? call.result(0) : null;
    }
    Node length = lengthAt(call.argument(0), unit, bound, call, true);
    if (length == null && call.isOnlyTestedForZero() && (!isBounded || isNonZero(1, call))) {
      Node first = call.load(Type.integer(Byte.SIZE * unit), call.argument(0));
      return call.draft.resize(Op.ZEXT, call.draft.compare(Predicate.NE, first, 0), call.type());
    }
    return length != null && isBounded
        ? call.draft.binary(Op.UMIN, 0, length, call.argument(1))
        : length;
  }

  private static boolean isNonZero(int argument, LibraryCall call) {
    return call.facts().answer(Analysis.NON_ZERO, call.argument(argument)).isTrue();
  }

  private static int wideCharacterSize(Module module) {
    long size = module.number("wchar_size", 0);
    return size == 1 || size == 2 || size == 4 ? (int) size : 0;
  }

  private static @Nullable Node lengthAt(
      Node pointer, int unit, int bound, LibraryCall call, boolean mayChoose) {
    String bytes = call.bytesAt(pointer);
    if (bytes != null) {
      int length = length(bytes, unit);
      boolean ends = length < bytes.length() / unit || (bound >= 0 && bound <= length);
      return ends ? call.result(length) : null;
    } else if (pointer.op() == Op.SELECT && mayChoose) {
      Node first = lengthAt(pointer.operand(1), unit, bound, call, false);
      Node second = lengthAt(pointer.operand(2), unit, bound, call, false);
      return first == null || second == null
          ? null
          : call.draft.select(pointer.operand(0), first, second);
    }
    return pointer.op() == Op.GEP ? lengthFromIndex(pointer, unit, call) : null;
  }

  /** The units before the first that is zero; all of them if none is. */
  private static int length(String bytes, int unit) {
    int zeros = 0;
    for (int i = 0; i < bytes.length(); i++) {
      zeros = (i % unit == 0 ? 0 : zeros) + (bytes.charAt(i) == 0 ? 1 : 0);
      if (zeros == unit) {
        return i / unit;
      }
    }
    return bytes.length() / unit;
  }

  /** strlen(s + i) is strlen(s) - i, where i cannot pass the first zero. */
  private static @Nullable Node lengthFromIndex(Node gep, int unit, LibraryCall call) {
    DataLayout layout = call.module().dataLayout();
    String bytes = call.bytesAt(gep.operand(0));
    if (bytes == null
        || gep.operandCount() != 2
        || gep.operand(1).type() != call.type()
        || !layout.hasFixedSize(gep.elementType())
        || layout.allocationSize(gep.elementType()) != unit) {
      return null;
    }
    Node index = gep.operand(1);
    int length = length(bytes, unit);
    boolean endsWithItsObject =
        gep.operand(0).op() == Op.GLOBAL
            && (length + 1) * unit == bytes.length()
            && (unit == 1 || gep.has(Flags.NUSW));
    boolean staysBefore =
        length < bytes.length() / unit
            && call.facts().answer(Analysis.UNSIGNED_MAX, index).atMost(length + 1) <= length;
    return endsWithItsObject || staysBefore
        ? call.draft.binary(Op.SUB, 0, call.result(length), index)
        : null;
  }
}
