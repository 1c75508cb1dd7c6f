package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.analysis.Conditions;
import dev.foldsmith.runtime.combine.step.Calls;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import org.jspecify.annotations.Nullable;

/** Decides whether two pointers are equal from the objects that they point into. */
public final class PointerComparisons {
  /** A pointer with more uses than this is not searched for an access. */
  private static final int MAX_USES = 48;

  private static final int MAX_CHOICES = 3;

  private PointerComparisons() {}

  public static @Nullable Node decide(Node comparison, Edits editor) {
    Predicate predicate = comparison.predicate();
    Node left = comparison.operand(0);
    Node right = comparison.operand(1);
    if ((predicate != Predicate.EQ && predicate != Predicate.NE) || !left.type().isPointer()) {
      return null;
    }
    boolean differ =
        right.op() == Op.NULL
            ? isNeverNull(left, comparison, editor)
            : areApart(left, right, editor, 0);
    if (!differ) {
      return null;
    }
    return predicate == Predicate.NE ? Constants.TRUE : Constants.FALSE;
  }

  /** An address within the bounds of an object is null only if the object's is. */
  private static boolean isNeverNull(Node pointer, Node place, Edits editor) {
    boolean nullIsInvalid = editor.function().nullIsInvalid(pointer.type());
    Node base = pointer;
    for (int steps = 0; steps < Accesses.MAX_STEPS; steps++) {
      if (editor.facts().answer(Analysis.NON_ZERO, base).isTrue()
          || (nullIsInvalid && wasAccessed(base, place, editor))) {
        return true;
      }
      int keepsOffNull = Flags.NUW | (nullIsInvalid ? Flags.INBOUNDS : 0);
      if (ConstantExpressions.operationOf(base) != Op.GEP
          || (ConstantExpressions.flagsOf(base) & keepsOffNull) == 0) {
        return false;
      } else if (alwaysMoves(base, editor)) {
        return true;
      }
      base = base.operand(0);
    }
    return false;
  }

  private static boolean alwaysMoves(Node gep, Edits editor) {
    return gep.operandCount() == 2
        && Accesses.size(ConstantExpressions.sourceOf(gep), editor.layout()) > 0
        && editor.facts().answer(Analysis.NON_ZERO, gep.operand(1)).isTrue();
  }

  private static boolean wasAccessed(Node pointer, Node place, Edits editor) {
    boolean found = false;
    int uses = 0;
    for (Use use = pointer.firstUse(); use != null; use = use.next()) {
      if (++uses > MAX_USES) {
        return false;
      }
      found =
          found || (forbidsNull(use, editor) && editor.dominators().dominates(use.user(), place));
    }
    return found;
  }

  private static boolean forbidsNull(Use use, Edits editor) {
    Node user = use.user();
    int index = use.index();
    if (Conditions.isAssumption(user)) {
      return AssumedBundles.saysNotNull(user, index);
    } else if (user.op() == Op.CALL) {
      return index < user.argumentCount()
          && (Calls.argumentHas(user, index, "dereferenceable")
              || (Calls.argumentHas(user, index, "nonnull")
                  && Calls.argumentHas(user, index, "noundef")));
    } else if (user.op() != Op.LOAD && (user.op() != Op.STORE || index == 0)) {
      return false;
    }
    Type accessed = user.op() == Op.LOAD ? user.type() : user.operand(0).type();
    return !user.has(Flags.VOLATILE) && Accesses.size(accessed, editor.layout()) > 0;
  }

  private static boolean areApart(Node left, Node right, Edits editor, int choices) {
    if (left.op() == Op.SELECT || right.op() == Op.SELECT) {
      Node choice = left.op() == Op.SELECT ? left : right;
      Node other = left.op() == Op.SELECT ? right : left;
      return choices < MAX_CHOICES
          && areApart(choice.operand(1), other, editor, choices + 1)
          && areApart(choice.operand(2), other, editor, choices + 1);
    }
    Accesses.Place one = Accesses.place(left, editor.facts());
    Accesses.Place other = Accesses.place(right, editor.facts());
    long distance = one.offset() - other.offset();
    if (Node.same(one.base(), other.base())) {
      return distance != 0;
    } else if (distance != 0 && areMisaligned(one.base(), other.base(), distance, editor)) {
      return true;
    }
    // Were they equal, one object would start inside the other.
    long sizeOfOne = leastSize(one.base(), editor);
    long sizeOfOther = sizeOfOne == 0 ? 0 : leastSize(other.base(), editor);
    return sizeOfOther > 0
        && distance < sizeOfOne
        && distance > -sizeOfOther
        && neverOverlap(one.base(), other.base(), distance, editor);
  }

  private static boolean areMisaligned(Node one, Node other, long distance, Edits editor) {
    long below = 2 * Long.lowestOneBit(distance) - 1;
    return (editor.facts().answer(Analysis.ZEROS, one).unsignedLong() & below) == below
        && (editor.facts().answer(Analysis.ZEROS, other).unsignedLong() & below) == below;
  }

  /** A block of the heap, or a function, is taken to have just its first byte. */
  private static long leastSize(Node object, Edits editor) {
    if (object.op() == Op.CALL) {
      return HeapCalls.allocates(object, editor.function()) == null ? 0 : 1;
    } else if (object.op() != Op.GLOBAL) {
      return Accesses.objectSize(object, editor.function());
    }
    Global global = object.global();
    if (global.linkage() == Global.Linkage.EXTERN_WEAK
        || global.isAbsolute()
        || global.kind() == Global.Kind.ALIAS
        || global.kind() == Global.Kind.IFUNC) {
      return 0;
    }
    return global.isFunction()
        ? 1
        : Math.max(0, Accesses.size(global.valueType(), editor.layout()));
  }

  private static boolean neverOverlap(Node one, Node other, long distance, Edits editor) {
    if (one.op() == Op.CALL || other.op() == Op.CALL) {
      // A block that was freed may be handed out again, and an allocator may carve up a global.
      Node rest = one.op() == Op.CALL ? other : one;
      return distance == 0
          && rest.op() == Op.ALLOCA
          && editor.function().nullIsInvalid(rest.type());
    } else if (one.op() != other.op()) {
      return true;
    }
    return switch (one.op()) {
      // Two stack objects may share a slot if their lifetimes are marked.
      case ALLOCA -> livesThroughout(one) && livesThroughout(other);
      case GLOBAL -> hasOwnAddress(one.global()) && hasOwnAddress(other.global());
      default -> true;
    };
  }

  private static boolean hasOwnAddress(Global global) {
    return !global.isInterposable() && global.property("unnamed_addr") == null;
  }

  private static boolean livesThroughout(Node alloca) {
    int uses = 0;
    for (Use use = alloca.firstUse(); use != null; use = use.next()) {
      if (++uses > MAX_USES || IdleIntrinsics.isLifetimeMarker(use.user())) {
        return false;
      }
    }
    return true;
  }
}
