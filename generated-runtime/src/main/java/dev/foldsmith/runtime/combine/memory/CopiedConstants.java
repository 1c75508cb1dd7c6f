package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.combine.step.Calls;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.Effects;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Use;
import java.util.ArrayList;
import java.util.List;

/** Reads a constant global in place of a stack object that is only ever a copy of it. */
public final class CopiedConstants {
  private static final int MAX_CHOICES = 16;

  private CopiedConstants() {}

  public static boolean replace(Node alloca, Edits editor) {
    Node copy = null;
    for (Use use = alloca.firstUse(); use != null && copy == null; use = use.next()) {
      copy = use.index() == 0 && copiesConstant(use.user(), alloca, editor) ? use.user() : null;
    }
    if (copy == null) {
      return false;
    }
    List<Node> markers = new ArrayList<>();
    List<Node> addresses = new ArrayList<>(List.of(alloca));
    long needed = 1;
    for (int next = 0; next < addresses.size(); next++) {
      for (Use use = addresses.get(next).firstUse(); use != null; use = use.next()) {
        Node user = use.user();
        if (user.op() == Op.GEP || user.op() == Op.ADDRSPACECAST) {
          addresses.add(user);
        } else if ((user.op() == Op.PHI || user.op() == Op.SELECT) && next < MAX_CHOICES) {
          if (!addresses.contains(user)) {
            addresses.add(user);
          }
        } else if (IdleIntrinsics.isLifetimeMarker(user) && next == 0) {
          markers.add(user);
        } else if (user != copy) {
          long alignment = alignmentOfRead(use, alloca);
          if (alignment == 0) {
            return false;
          }
          needed = Math.max(needed, alignment);
        }
      }
    }
    if (alignmentOfSource(copy, editor) < Math.min(needed, alloca.alignment())) {
      return false;
    }
    Node constant = copy.operand(1);
    editor.erase(copy);
    for (Node marker : markers) {
      editor.erase(marker);
    }
    editor.replace(alloca, constant);
    return true;
  }

  private static boolean copiesConstant(Node call, Node alloca, Edits editor) {
    if (call.op() != Op.CALL
        || !Accesses.isPlainTransfer(call)
        || call.operand(1).id() >= 0
        || call.operand(1).type() != alloca.type()) {
      return false;
    }
    Accesses.Place source = Accesses.place(call.operand(1), editor.facts());
    long size = Accesses.objectSize(alloca, editor.function());
    return source.base().op() == Op.GLOBAL
        && source.base().global().isConstant()
        && alloca.alignment() > 0
        && size > 0
        && source.offset() >= 0
        && size <= Accesses.objectSize(source.base(), editor.function()) - source.offset();
  }

  private static long alignmentOfSource(Node copy, Edits editor) {
    Accesses.Place source = Accesses.place(copy.operand(1), editor.facts());
    Global global = source.base().global();
    long own =
        global.alignment() > 0 ? global.alignment() : editor.layout().alignment(global.valueType());
    // What the copy promises of its source does not count, since it may never run.
    return Long.lowestOneBit(own | source.offset());
  }

  /** The alignment that a use relies on, if it only reads; else 0. */
  private static long alignmentOfRead(Use use, Node alloca) {
    Node user = use.user();
    int index = use.index();
    if (user.op() == Op.LOAD) {
      return !Effects.isPlain(user)
          ? 0
          : user.alignment() > 0 ? user.alignment() : alloca.alignment();
    } else if (user.op() != Op.CALL || index >= user.argumentCount()) {
      return 0;
    }
    long stated = Calls.site(user).parameterAttributes(index).number("align");
    if (Accesses.isPlainTransfer(user)) {
      return index == 1 ? Math.max(1, stated) : 0;
    } else if (Calls.isIntrinsic(user, "llvm.masked.load.")) {
      return index == 0 ? alloca.alignment() : 0;
    }
    boolean neverWrites = (Calls.site(user).memory() & Attributes.WRITES) == 0;
    boolean onlyReads =
        Calls.argumentHas(user, index, "byval")
            || (Calls.keepsNoCopy(user, index)
                && (neverWrites || Calls.argumentHas(user, index, "readonly")));
    return onlyReads ? alloca.alignment() : 0;
  }
}
