package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.combine.step.Calls;
import dev.foldsmith.runtime.ir.Attribute;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Effects;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.rules.Offsets;

/** What can be told of memory accesses from their addresses alone. */
public final class Accesses {
  /** How many {@code getelementptr} are looked through. */
  static final int MAX_STEPS = 6;

  private static final int ALIKE_DEPTH = 3;

  /** The size of an access that may touch any part of its object. */
  static final long ANY_SIZE = -1;

  private Accesses() {}

  /** A pointer as a number of bytes from another. */
  public record Place(Node base, long offset) {}

  /** Whether control always passes from this instruction to the next. */
  public static boolean alwaysContinues(Node node) {
    CallSite site = node.op() == Op.CALL ? node.callSite() : null;
    return !node.has(Flags.VOLATILE)
        && !node.has(Flags.STRICT_EXCEPTIONS)
        && !node.has(Flags.MAY_TRAP)
        && (site == null || (site.alwaysReturns() && !Effects.isVolatileCall(node)));
  }

  /** Whether it calls {@code memcpy}, {@code memmove} or {@code memset}, and is not volatile. */
  static boolean isPlainTransfer(Node node) {
    return node.argumentCount() == 4
        && node.operand(3).type() == Type.I1
        && Constants.isZero(node.operand(3))
        && (Calls.isIntrinsic(node, "llvm.memcpy.")
            || Calls.isIntrinsic(node, "llvm.memmove.")
            || Calls.isIntrinsic(node, "llvm.memset."));
  }

  static boolean isConstantGep(Node pointer) {
    return pointer.op() == Op.OPAQUE
        && pointer.opaque().op() == Op.GEP
        && pointer.type().isPointer()
        && Offsets.areConstant(pointer);
  }

  /** Whether two pointers are one, or are computed alike. */
  static boolean sameAddress(Node a, Node b) {
    return a == b
        || (a.op() == b.op() && (a.op() == Op.GEP || a.id() < 0) && areAlike(a, b, ALIKE_DEPTH));
  }

  private static boolean areAlike(Node a, Node b, int depth) {
    if (Node.same(a, b)) {
      return true;
    }
    if (depth == 0 || a.op() != b.op() || a.type() != b.type()) {
      return false;
    }
    if (a.op() == Op.ZEXT || a.op() == Op.SEXT) {
      return Node.same(a.operand(0), b.operand(0));
    }
    return a.op() == Op.GEP
        && a.operandCount() == 2
        && b.operandCount() == 2
        && a.elementType() == b.elementType()
        && areAlike(a.operand(0), b.operand(0), depth - 1)
        && areAlike(a.operand(1), b.operand(1), depth - 1);
  }

  public static Place place(Node pointer, Facts facts) {
    DataLayout layout = facts.layout();
    Node base = pointer;
    long offset = 0;
    for (int steps = 0; steps < MAX_STEPS && base.type().isPointer(); steps++) {
      Type source;
      if (base.op() == Op.GEP && Offsets.areConstant(base)) {
        source = base.elementType();
      } else if (isConstantGep(base)) {
        source = base.opaque().elementType();
      } else {
        break;
      }
      if (layout.indexWidth(base.type()) > Long.SIZE
          || !Offsets.isMeasurable(source, base, layout)) {
        break;
      }
      offset += Offsets.total(source, base, layout);
      base = base.operand(0);
    }
    return new Place(base, wrapped(offset, base, layout));
  }

  /** An offset from a pointer, as a signed number of the width of its index. */
  private static long wrapped(long offset, Node base, DataLayout layout) {
    int spare = offset == 0 ? 0 : Long.SIZE - layout.indexWidth(base.type());
    return offset << spare >> spare;
  }

  /** The bytes that a load or store of this type touches, or {@link #ANY_SIZE}. */
  static long size(Type type, DataLayout layout) {
    return layout.hasFixedSize(type) ? layout.storeSize(type) : ANY_SIZE;
  }

  /**
   * The size of a stack object that is made once, of an argument that is passed by value, or of a
   * global that is defined here; else 0.
   */
  static long objectSize(Node object, Function function) {
    DataLayout layout = function.module().dataLayout();
    Type type = null;
    long count = 1;
    if (object.isFrameSlot() && object.modifier().isEmpty()) {
      type = object.elementType();
      count = object.operand(0).bits().atMost(Integer.MAX_VALUE);
    } else if (object.op() == Op.ARGUMENT) {
      Attribute copied = function.argumentAttributes(object).get("byval");
      type = copied == null ? null : copied.type();
    } else if (isVariable(object) && object.global().hasDefinitiveInitializer()) {
      type = object.global().valueType();
    }
    long each = type != null && layout.hasFixedSize(type) ? layout.allocationSize(type) : 0;
    return count == 1 || Math.max(each, count) < Integer.MAX_VALUE ? each * count : 0;
  }

  /** Whether so many bytes at {@code a} share none with so many at {@code b}. */
  static boolean areDisjoint(Node a, long sizeOfA, Node b, long sizeOfB, Facts facts) {
    Node objectOfA = object(a);
    Node objectOfB = object(b);
    if (!Node.same(objectOfA, objectOfB)) {
      return areDistinct(objectOfA, objectOfB, facts.function());
    }
    Place first = place(a, facts);
    Place second = place(b, facts);
    long distance = wrapped(second.offset() - first.offset(), first.base(), facts.layout());
    return Node.same(first.base(), second.base())
        && sizeOfA >= 0
        && sizeOfB >= 0
        && (distance >= sizeOfA || distance <= -sizeOfB);
  }

  /** What a pointer is computed from by {@code getelementptr}. */
  static Node object(Node pointer) {
    Node base = pointer;
    for (int steps = 0;
        steps < MAX_STEPS && (base.op() == Op.GEP || (base.id() < 0 && isConstantGep(base)));
        steps++) {
      base = base.operand(0);
    }
    return base;
  }

  private static boolean areDistinct(Node a, Node b, Function function) {
    return (isLocal(a, function) && isNamedObject(b))
        || (isLocal(b, function) && isNamedObject(a))
        || (isVariable(a) && isVariable(b));
  }

  /** Whether no other argument or global can reach its memory while the function writes it. */
  private static boolean isLocal(Node object, Function function) {
    return object.op() == Op.ALLOCA
        || isAllocation(object)
        || (object.op() == Op.ARGUMENT && function.argumentAttributes(object).has("noalias"));
  }

  private static boolean isNamedObject(Node object) {
    return object.op() == Op.ALLOCA
        || object.op() == Op.ARGUMENT
        || isAllocation(object)
        || isVariable(object);
  }

  private static boolean isAllocation(Node object) {
    CallSite site = object.callSite();
    return site != null && site.returnAttributes().has("noalias");
  }

  private static boolean isVariable(Node object) {
    return object.op() == Op.GLOBAL
        && (object.global().kind() == Global.Kind.VARIABLE || object.global().isConstant())
        && !object.global().isAbsolute();
  }
}
