package dev.foldsmith.x86.lower.prepare;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Effects;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.machine.Features;
import java.util.ArrayList;
import java.util.List;

/** Copies and fills memory: a few bytes inline, and more through the C library. */
final class MemoryIntrinsics {
  private static final int WIDEST = 16;
  private static final int MOST_INLINE = 8 * WIDEST;
  private static final long EVERY_BYTE = 0x0101010101010101L;

  private MemoryIntrinsics() {}

  /** {@code function} is {@code memcpy}, {@code memmove} or {@code memset}. */
  static Node lower(Node call, String function, boolean mustInline, DagBuilder builder) {
    Node to = call.operand(0);
    Node from = call.operand(1);
    Node length = builder.resize(Op.ZEXT, call.operand(2), Type.I64);
    if (to.type() != Type.PTR || (from.type().isPointer() && from.type() != Type.PTR)) {
      throw builder.unsupported(function + " outside address space 0");
    }
    boolean fills = function.equals("memset");
    long bytes = length.op() == Op.CONSTANT ? length.bits().signedLong() : -1;
    int flags = Effects.isVolatileCall(call) ? Flags.VOLATILE : 0;
    if (bytes >= 0 && bytes <= MOST_INLINE) {
      if (fills) {
        fill(to, from, (int) bytes, flags, builder);
      } else {
        copy(to, from, (int) bytes, flags, builder);
      }
    } else {
      inBulk(call, function, length, mustInline, builder);
    }
    return Code.NOTHING;
  }

  private static void inBulk(
      Node call, String function, Node length, boolean mustInline, DagBuilder builder) {
    Node to = call.operand(0);
    Node from = call.operand(1);
    boolean fills = function.equals("memset");
    if (mustInline) {
      String constraints = "={di}," + (fills ? "={ax}" : "={si}") + ",={cx},0,1,2,~{memory}";
      Type result = Type.struct(false, Type.I64, Type.I64, Type.I64);
      String text = fills ? "rep stosb" : "rep movsb";
      AssemblyIntrinsics.call(text, constraints, result, builder, to, from, length);
    } else {
      Node source = fills ? builder.cast(Op.ZEXT, from, Type.I32) : from;
      Node library = builder.call(function, Type.VOID, to, source, length);
      if (requireNonNull(call.callSite()).tail() == CallSite.Tail.TAIL) {
        TailCalls.setMarker(library, CallSite.Tail.TAIL);
      }
    }
  }

  /** Everything is read before anything is written, so the two may overlap. */
  static void copy(Node to, Node from, int bytes, int flags, DagBuilder builder) {
    List<Node> loads = new ArrayList<>();
    int widest = widest(builder);
    for (int done = 0; done < bytes; ) {
      int size = nextSize(bytes, done, widest);
      int at = Math.min(done, bytes - size);
      Node load = builder.load(typeOf(size), Code.offset(from, at, builder));
      load.setFlags(flags);
      loads.add(load);
      done = at + size;
    }
    int done = 0;
    for (Node load : loads) {
      int size = load.type().width() / Byte.SIZE;
      int at = Math.min(done, bytes - size);
      builder.store(load, Code.offset(to, at, builder)).setFlags(flags);
      done = at + size;
    }
  }

  private static void fill(Node to, Node value, int bytes, int flags, DagBuilder builder) {
    Node wide = builder.cast(Op.ZEXT, value, Type.I64);
    Node word = Constants.isZero(wide) ? wide : builder.op(Op.MUL, wide, EVERY_BYTE);
    for (int done = 0; done < bytes; ) {
      int size = nextSize(bytes, done, word.op() == Op.CONSTANT ? widest(builder) : Long.BYTES);
      int at = Math.min(done, bytes - size);
      Node piece =
          size == WIDEST
              ? Constants.of(Type.FP128, word.bits().concat(word.bits()))
              : builder.cast(Op.TRUNC, word, typeOf(size));
      builder.store(piece, Code.offset(to, at, builder)).setFlags(flags);
      done = at + size;
    }
  }

  private static int widest(DagBuilder builder) {
    return Features.mayBorrowXmm(builder.function().global()) ? WIDEST : Long.BYTES;
  }

  /** The last piece reaches back over the one before, where that saves a piece. */
  private static int nextSize(int bytes, int done, int widest) {
    int left = bytes - done;
    int size = Math.min(widest, Integer.highestOneBit(left));
    return size < left && size < widest && 2 * size <= bytes ? 2 * size : size;
  }

  /** An {@code fp128} is sixteen bytes in an XMM register. */
  private static Type typeOf(int size) {
    return size == WIDEST ? Type.FP128 : Type.integer(size * Byte.SIZE);
  }
}
