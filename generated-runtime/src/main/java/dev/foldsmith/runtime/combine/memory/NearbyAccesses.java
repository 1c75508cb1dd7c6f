package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.combine.step.Calls;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Atomicity;
import dev.foldsmith.runtime.ir.Effects;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Removes loads and stores that an access a few instructions earlier makes needless. */
public final class NearbyAccesses {
  /** How many instructions are looked at. Debug records do not count. */
  private static final int WINDOW = 10;

  private static final int MAX_USES = 16;

  /** What makes a loaded value poison when it does not hold. */
  private static final String[] PROMISES = {"range", "nonnull", "align", "nofpclass"};

  private NearbyAccesses() {}

  /** Replaces a load by the value that was just stored to its address, or loaded from it. */
  public static void forwardTo(Node load, Edits editor) {
    if (load.hasSideEffects()) {
      return;
    }
    Node source = lastAccess(load, load.operand(0), load.type(), editor);
    if (source == null) {
      forwardThroughSelect(load, editor);
      return;
    }
    Node value = KnownContents.valueAs(source, load, editor);
    if (value != null) {
      if (source.op() == Op.LOAD) {
        keepCommonPromises(source, load);
      }
      editor.replace(load, value);
    }
  }

  /** load(c ? p : q) becomes a choice between the values that were just seen at p and at q. */
  private static void forwardThroughSelect(Node load, Edits editor) {
    Node choice = load.operand(0);
    if (choice.op() != Op.SELECT) {
      return;
    }
    Node first = lastAccess(load, choice.operand(1), load.type(), editor);
    Node second = first == null ? null : lastAccess(load, choice.operand(2), load.type(), editor);
    if (first == null
        || second == null
        || KnownContents.valueOf(first).type() != load.type()
        || KnownContents.valueOf(second).type() != load.type()) {
      return;
    }
    for (Node source : List.of(first, second)) {
      if (source.op() == Op.LOAD) {
        keepCommonPromises(source, load);
      }
    }
    Node[] operands = {
      choice.operand(0), KnownContents.valueOf(first), KnownContents.valueOf(second)
    };
    editor.replace(load, editor.builder().build(load, Op.SELECT, load.type(), 0, null, operands));
  }

  /** With {@code !noundef}, a broken promise has already been undefined behaviour. */
  private static void keepCommonPromises(Node kept, Node removed) {
    if (kept.attachments() != null && kept.metadata("noundef") == null) {
      for (String kind : PROMISES) {
        if (kept.metadata(kind) != removed.metadata(kind)) {
          kept.dropMetadata(kind);
        }
      }
    }
  }

  /** Erases a store that changes nothing, or an earlier one that it overwrites unseen. */
  public static void removeIdleStore(Node store, Edits editor) {
    if (!isUnordered(store)) {
      return;
    }
    Node value = store.operand(0);
    Node source = lastAccess(store, store.operand(1), value.type(), editor);
    if (source != null
        && Node.same(KnownContents.valueOf(source), value)
        && standsFor(source, store)) {
      editor.erase(store);
    } else if (source != null
        && source.op() == Op.STORE
        && isUnordered(source)
        && (store.has(Flags.ATOMIC) || !source.has(Flags.ATOMIC))
        && source.operand(0).type() == value.type()
        && isUnseenUntil(source, store)) {
      editor.erase(source);
      editor.revisit(store);
    }
  }

  /**
   * A store of the same bits may still give the memory a new type, or let a pointer be used for
   * more than before.
   */
  private static boolean standsFor(Node earlier, Node store) {
    Metadata type = earlier.metadata("tbaa");
    return (type == store.metadata("tbaa") || (type == null && earlier.op() == Op.STORE))
        && earlier.metadata("captures") == null;
  }

  private static boolean isUnordered(Node access) {
    Atomicity atomicity = access.atomicity();
    return !access.has(Flags.VOLATILE)
        && (atomicity == null || atomicity.ordering() == Atomicity.Ordering.UNORDERED);
  }

  private static boolean isUnseenUntil(Node store, Node end) {
    for (Node node = store.next(); node != null && node != end; node = node.next()) {
      if (Effects.mayReadMemory(node) || !Accesses.alwaysContinues(node)) {
        return false;
      }
    }
    return true;
  }

  /** The latest access of the address before {@code from}, if nothing since may write it. */
  private static @Nullable Node lastAccess(Node from, Node address, Type type, Edits editor) {
    // Most searches find nothing, so aliasing is only worked out once there is a candidate.
    Node found = from.previous();
    for (int seen = 0; found != null; found = found.previous()) {
      Op op = found.op();
      if ((op == Op.LOAD || op == Op.STORE)
          ? Accesses.sameAddress(found.operand(found.operandCount() - 1), address)
          : op == Op.CALL && fills(found, address)) {
        break;
      } else if (op != Op.DEBUG_RECORD && ++seen == WINDOW) {
        return null;
      }
    }
    // A volatile access, even a load, may leave anything at its address.
    if (found == null
        || found.has(Flags.VOLATILE)
        || (from.has(Flags.ATOMIC) && !found.has(Flags.ATOMIC))) {
      return null;
    }
    for (Node node = found.next(); node != null && node != from; node = node.next()) {
      if (Effects.mayWriteMemory(node)
          && !spares(node, address, type, editor)
          && !AccessTypes.areDisjoint(node, from, found)
          && !cannotReach(node, address)) {
        return null;
      }
    }
    return found;
  }

  /** Whether the address is of a stack object that only other plain accesses use. */
  private static boolean cannotReach(Node writer, Node address) {
    int uses = 0;
    for (Use use = address.firstUse(); address.op() == Op.ALLOCA && use != null; use = use.next()) {
      Node user = use.user();
      boolean isAccess = user.op() == Op.LOAD || (user.op() == Op.STORE && use.index() == 1);
      if (++uses > MAX_USES
          || user == writer
          || !(isAccess || IdleIntrinsics.isLifetimeMarker(user))) {
        return false;
      }
    }
    // It may free the object, or come back a second time.
    return uses > 0
        && !Calls.isIntrinsic(writer, "llvm.stackrestore")
        && !(writer.op() == Op.CALL && Calls.site(writer).has("returns_twice"));
  }

  private static boolean fills(Node call, Node address) {
    return call.operandCount() == 5
        && call.operand(1).op() == Op.CONSTANT
        && call.operand(2).op() == Op.CONSTANT
        && (Accesses.sameAddress(call.operand(0), address)
            || KnownContents.isPast(call.operand(0), address))
        && Accesses.isPlainTransfer(call);
  }

  private static boolean spares(Node writer, Node address, Type type, Edits editor) {
    Node written;
    long size = Accesses.ANY_SIZE;
    if (writer.op() == Op.STORE && Effects.isPlain(writer)) {
      written = writer.operand(1);
      size = Accesses.size(writer.operand(0).type(), editor.layout());
    } else if (Accesses.isPlainTransfer(writer)) {
      written = writer.operand(0);
      Node length = writer.operand(2);
      size = length.op() == Op.CONSTANT ? length.bits().unsignedLong() : size;
    } else if (IdleIntrinsics.isLifetimeMarker(writer)) {
      written = IdleIntrinsics.markedObject(writer);
    } else {
      return false;
    }
    return Accesses.areDisjoint(
        written, size, address, Accesses.size(type, editor.layout()), editor.facts());
  }
}
