package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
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

  private PointerComparisons() {}

  public static @Nullable Node decide(Node comparison, Edits editor) {
    Predicate predicate = comparison.predicate();
    Node left = comparison.operand(0);
    Node right = comparison.operand(1);
    if ((predicate != Predicate.EQ && predicate != Predicate.NE) || left.type() != Type.PTR) {
      return null;
    }
    boolean differ =
        right.op() == Op.NULL
            ? isNeverNull(left, comparison, editor)
            : areApart(left, right, editor);
    if (!differ) {
      return null;
    }
    return predicate == Predicate.NE ? Constants.TRUE : Constants.FALSE;
  }

  /** An address within the bounds of an object is null only if the object's is. */
  private static boolean isNeverNull(Node pointer, Node place, Edits editor) {
    if (editor.function().attributes().has("null_pointer_is_valid")) {
      return false;
    }
    Node base = pointer;
    for (int steps = 0; steps < Accesses.MAX_STEPS; steps++) {
      if (editor.facts().answer(Analysis.NON_ZERO, base).isTrue()
          || wasAccessed(base, place, editor)) {
        return true;
      }
      if (base.op() != Op.GEP || !base.has(Flags.INBOUNDS) || base.operand(0).type() != Type.PTR) {
        return false;
      }
      base = base.operand(0);
    }
    return false;
  }

  private static boolean wasAccessed(Node pointer, Node place, Edits editor) {
    boolean found = false;
    int uses = 0;
    for (Use use = pointer.firstUse(); use != null; use = use.next()) {
      Node user = use.user();
      if (++uses > MAX_USES) {
        return false;
      }
      boolean isAddress = user.op() == Op.LOAD || (user.op() == Op.STORE && use.index() == 1);
      found =
          found
              || (isAddress
                  && !user.has(Flags.VOLATILE)
                  && Accesses.size(
                          user.op() == Op.LOAD ? user.type() : user.operand(0).type(),
                          editor.layout())
                      > 0
                  && editor.dominators().dominates(user, place));
    }
    return found;
  }

  private static boolean areApart(Node left, Node right, Edits editor) {
    Accesses.Place one = Accesses.place(left, editor.facts());
    Accesses.Place other = Accesses.place(right, editor.facts());
    if (Node.same(one.base(), other.base())) {
      return one.offset() != other.offset();
    }
    // Two stack objects may share a slot if their lifetimes are marked, and so may two globals.
    boolean neverOverlap =
        one.base().op() != other.base().op()
            || (one.base().op() == Op.ALLOCA
                && livesThroughout(one.base())
                && livesThroughout(other.base()));
    return isInside(one, editor) && isInside(other, editor) && neverOverlap;
  }

  private static boolean isInside(Accesses.Place place, Edits editor) {
    return place.offset() >= 0
        && place.offset() < Accesses.objectSize(place.base(), editor.layout());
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
