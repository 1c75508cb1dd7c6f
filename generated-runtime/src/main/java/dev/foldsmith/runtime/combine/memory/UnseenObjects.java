package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.analysis.Conditions;
import dev.foldsmith.runtime.combine.step.Calls;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Effects;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import dev.foldsmith.runtime.semantics.Predicates;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Erases a stack or heap object whose address never escapes, if it is never read or never written.
 * Nothing can guess such an address, so it also differs from every other pointer.
 */
public final class UnseenObjects {
  private final Node object;
  private final Edits editor;

  /** The allocator's, or null for a stack object. */
  private final @Nullable String family;

  /** The object, and all that uses it or a pointer into it. A user follows what it uses. */
  private final List<Node> users = new ArrayList<>();

  private boolean isLoaded;
  private boolean isWritten;
  private boolean isCompared;

  /** Whether it has a use that cannot be erased. */
  private boolean isNeeded;

  /** Whether a call may store its address in it, from where a load could fetch it unnoticed. */
  private boolean mayHoldItself;

  private UnseenObjects(Node object, @Nullable String family, Edits editor) {
    this.object = object;
    this.family = family;
    this.editor = editor;
  }

  public static boolean foldAlloca(Node alloca, Edits editor) {
    return alloca.modifier().isEmpty() && new UnseenObjects(alloca, null, editor).fold();
  }

  /** For a call that may allocate or free. */
  public static boolean foldCall(Node call, Edits editor) {
    Function caller = editor.function();
    if (call.type() == Type.VOID) {
      boolean freesNull =
          call.argumentCount() > 0
              && call.operand(0).op() == Op.NULL
              && HeapCalls.releases(call, 0, caller) != null;
      if (freesNull) {
        editor.erase(call);
      }
      return freesNull;
    }
    String family = HeapCalls.allocates(call, caller);
    return family != null && new UnseenObjects(call, family, editor).fold();
  }

  private boolean fold() {
    users.add(object);
    for (int next = 0; next < users.size(); next++) {
      Node pointer = users.get(next);
      boolean isAddress = pointer.type().isPointer() && pointer.op() != Op.LOAD;
      for (Use use = isAddress ? pointer.firstUse() : null; use != null; use = use.next()) {
        if (!admit(use)) {
          return false;
        }
      }
    }
    boolean isDead = !isNeeded && !(isLoaded && (isWritten || initialValue(Type.I8) == null));
    if (family != null && (!isDead || (isCompared && mayHaveToFail()))) {
      return false;
    }
    if (isCompared && ((mayHoldItself && !isDead) || !decideComparisons())) {
      return false;
    }
    for (int i = users.size() - 1; isDead && i >= 0; i--) {
      erase(users.get(i));
    }
    return isDead || isCompared;
  }

  /** The calls that give an address are the allocation itself, those that resize it, and hints. */
  private boolean mayHaveToFail() {
    for (Node user : users) {
      if (user.op() == Op.CALL
          && user.type().isPointer()
          && HeapCalls.mayHaveToFail(user, editor)) {
        return true;
      }
    }
    return false;
  }

  private @Nullable Node initialValue(Type type) {
    return family == null
        ? Constants.undef(type)
        : HeapCalls.initialValue(object, type, editor.function());
  }

  /** False if the address may escape through this use. */
  private boolean admit(Use use) {
    Node user = use.user();
    switch (user.op()) {
      case GEP, ADDRSPACECAST -> {
        if (!user.type().isPointer()) {
          return false;
        }
      }
      case LOAD -> {
        isLoaded = true;
        isNeeded |= !Effects.isPlain(user) || user.type().kind() == Type.Kind.TARGET;
      }
      case STORE -> {
        isWritten = true;
        if (use.index() == 0) {
          return false;
        }
      }
      case ICMP -> {
        isCompared = true;
        if (!Predicates.isEquality(user.predicate().code()).isTrue()
            || user.operand(0).type() != object.type()) {
          return false;
        }
      }
      case CALL -> {
        int index = use.index();
        if (!isOnlyAssumedOf(user)
            && (index >= user.argumentCount() || !admitArgument(user, index))) {
          return false;
        } else if (isNeeded) {
          return !user.type().isPointer() || !isDerived(user, index);
        }
      }
      default -> {
        return false;
      }
    }
    users.add(user);
    return !user.has(Flags.VOLATILE);
  }

  private static boolean isOnlyAssumedOf(Node call) {
    return Conditions.isAssumption(call) && Node.same(call.operand(0), Constants.TRUE);
  }

  private boolean isDerived(Node call, int index) {
    return PointerIntrinsics.isInvariantBarrier(call)
        || (family != null && HeapCalls.releases(call, index, editor.function()) != null);
  }

  private boolean admitArgument(Node call, int index) {
    if (IdleIntrinsics.isLifetimeMarker(call)
        || PointerIntrinsics.isInvariantBarrier(call)
        || Calls.isIntrinsic(call, "llvm.invariant.")
        || Calls.isIntrinsic(call, "llvm.va_end.")) {
      return true;
    } else if (family != null
        && family.equals(HeapCalls.releases(call, index, editor.function()))) {
      // What realloc adds is not zeroed.
      isWritten |= call.type() != Type.VOID;
      return true;
    } else if (index == 0 && (Accesses.isPlainTransfer(call) || startsList(call))) {
      isWritten = true;
      return true;
    } else if (onlyWritesThrough(call, index)) {
      isWritten = true;
      mayHoldItself |= !Calls.keepsNoCopy(call, index);
      return true;
    }
    isNeeded = true;
    return Accesses.isPlainTransfer(call) || Calls.keepsNoCopy(call, index);
  }

  private static boolean startsList(Node call) {
    return Calls.isIntrinsic(call, "llvm.va_start.") || Calls.isIntrinsic(call, "llvm.va_copy.");
  }

  /** Whether all that a call does is to change what one argument points to. */
  private static boolean onlyWritesThrough(Node call, int index) {
    CallSite site = Calls.site(call);
    if (!call.isUnused()
        || (site.memory() & Attributes.WRITES & ~Attributes.WRITES_ARGUMENTS) != 0
        || !Accesses.alwaysContinues(call)
        || call.callee() == null
        || site.tail() == CallSite.Tail.MUST_TAIL) {
      return false;
    }
    for (int i = 0; i < call.argumentCount(); i++) {
      Node argument = call.operand(i);
      if (argument != call.operand(index)
          && argument.type().scalar().isPointer()
          && !Calls.argumentHas(call, i, "readonly")
          && !Calls.argumentHas(call, i, "readnone")) {
        return false;
      }
    }
    return true;
  }

  /** All of them or none, since one that stayed could show another to be wrong. */
  private boolean decideComparisons() {
    Set<Node> comparisons = new HashSet<>();
    for (Node user : users) {
      if (user.op() == Op.ICMP && (!comparisons.add(user) || mayBeAtNull(user))) {
        return false;
      }
    }
    for (Node user : users) {
      if (user.op() == Op.ICMP) {
        editor.replace(user, user.predicate() == Predicate.NE ? Constants.TRUE : Constants.FALSE);
      }
    }
    return true;
  }

  /** Where null is an address like any other, a stack object may have it. */
  private boolean mayBeAtNull(Node comparison) {
    return family == null
        && comparison.operand(1).op() == Op.NULL
        && !editor.function().nullIsInvalid(object.type());
  }

  private void erase(Node user) {
    Node loaded = user.op() == Op.LOAD ? initialValue(user.type()) : null;
    if (user.isErased()) {
      return;
    } else if (loaded != null) {
      editor.replace(user, loaded);
    } else {
      editor.discard(user);
    }
  }
}
