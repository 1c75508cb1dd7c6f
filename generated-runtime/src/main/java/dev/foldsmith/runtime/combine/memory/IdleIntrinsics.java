package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.analysis.Conditions;
import dev.foldsmith.runtime.combine.step.Calls;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** Erases calls of intrinsics that neither do nor say anything. */
public final class IdleIntrinsics {
  /** How many other markers may stand between the two ends of an empty lifetime. */
  private static final int MAX_MARKERS = 16;

  private IdleIntrinsics() {}

  public static void remove(Node call, ScopeDeclarations scopes, Edits editor) {
    if (call.type() == Type.I1
        && call.argumentCount() == 1
        && isManifest(call.operand(0))
        && Calls.isIntrinsic(call, "llvm.is.constant.")) {
      editor.replace(call, Constants.TRUE);
      return;
    }
    Global callee = call.callee();
    CallSite site = call.callSite();
    if (callee == null
        || site == null
        || call.type() != Type.VOID
        || call.argumentCount() == 0
        || !callee.isIntrinsic()) {
      return;
    }
    if (!site.bundles().isEmpty()) {
      if (Conditions.isAssumption(call) && AssumedBundles.areIdle(call, editor.facts())) {
        editor.erase(call);
      }
    } else if (isLifetimeMarker(call)) {
      removeEmptyLifetime(call, editor);
    } else if (callee.name().startsWith("llvm.stackrestore")) {
      StackRestores.remove(call, editor);
    } else if (isIdle(call, callee.name(), scopes) || movesOntoLoad(call, editor)) {
      editor.erase(call);
    } else {
      SmallFills.store(call, editor);
    }
  }

  /** Whether it is a constant that holds no address. */
  private static boolean isManifest(Node value) {
    boolean isManifest = value.id() < 0 && value.op() != Op.GLOBAL && value.op() != Op.OPAQUE;
    for (int i = 0; isManifest && i < value.operandCount(); i++) {
      isManifest = isManifest(value.operand(i));
    }
    return isManifest;
  }

  private static boolean isIdle(Node call, String name, ScopeDeclarations scopes) {
    if (name.equals("llvm.assume")) {
      return Node.same(call.operand(0), Constants.TRUE);
    }
    if (name.equals("llvm.experimental.noalias.scope.decl")) {
      return !scopes.isUseful(call);
    }
    if (name.startsWith("llvm.mem") && name.contains(".element.unordered.atomic")) {
      return call.argumentCount() == 4 && IdleWrites.isIdleTransfer(call);
    }
    return Accesses.isPlainTransfer(call) && IdleWrites.isIdleTransfer(call);
  }

  /** An assumption that a pointer just loaded is not null becomes metadata of the load. */
  private static boolean movesOntoLoad(Node call, Edits editor) {
    Node test = call.operand(0);
    if (!Conditions.isAssumption(call)
        || test.op() != Op.ICMP
        || test.predicate() != Predicate.NE
        || test.operand(0).op() != Op.LOAD
        || test.operand(1).op() != Op.NULL) {
      return false;
    }
    Node load = test.operand(0);
    int seen = 0;
    for (Node node = call.previous(); node != load; node = node.previous()) {
      if (node == null
          || !Accesses.alwaysContinues(node)
          || (node.op() != Op.DEBUG_RECORD && ++seen > MAX_MARKERS)) {
        return false;
      }
    }
    load.setMetadata("nonnull", Metadata.tuple());
    load.setMetadata("noundef", Metadata.tuple());
    editor.edited(load);
    return true;
  }

  static boolean isLifetimeMarker(Node node) {
    return Calls.isIntrinsic(node, "llvm.lifetime.")
        && node.type() == Type.VOID
        && node.argumentCount() > 0;
  }

  /** Before LLVM 22, a size comes first. */
  static Node markedObject(Node marker) {
    return marker.operand(marker.argumentCount() - 1);
  }

  private static void removeEmptyLifetime(Node end, Edits editor) {
    if (markedObject(end).op() == Op.POISON) {
      editor.erase(end);
      return;
    }
    Node start = Calls.isIntrinsic(end, "llvm.lifetime.end") ? startJustBefore(end) : null;
    if (start != null && !isSanitised(editor.function().attributes())) {
      editor.erase(start);
      editor.erase(end);
    }
  }

  private static @Nullable Node startJustBefore(Node end) {
    int seen = 0;
    for (Node node = end.previous(); node != null && seen < MAX_MARKERS; node = node.previous()) {
      if (node.op() == Op.DEBUG_RECORD) {
        continue;
      }
      if (!isLifetimeMarker(node)) {
        return null;
      }
      if (markedObject(node) == markedObject(end)) {
        boolean matches =
            Calls.isIntrinsic(node, "llvm.lifetime.start")
                && Node.same(node.operand(0), end.operand(0));
        return matches ? node : null;
      }
      seen++;
    }
    return null;
  }

  /** A sanitiser uses even an empty lifetime to catch accesses outside it. */
  private static boolean isSanitised(Attributes function) {
    return function.has("sanitize_address")
        || function.has("sanitize_hwaddress")
        || function.has("sanitize_memory")
        || function.has("sanitize_memtag");
  }
}
