package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Use;
import java.util.ArrayList;
import java.util.List;

/** Reads a constant global in place of a stack object that is only ever a copy of it. */
public final class CopiedConstants {
  private CopiedConstants() {}

  public static boolean replace(Node alloca, Edits editor) {
    Node copy = null;
    List<Node> markers = new ArrayList<>();
    List<Node> addresses = new ArrayList<>();
    addresses.add(alloca);
    for (int next = 0; next < addresses.size(); next++) {
      for (Use use = addresses.get(next).firstUse(); use != null; use = use.next()) {
        Node user = use.user();
        if (user.op() == Op.GEP) {
          addresses.add(user);
        } else if (IdleIntrinsics.isLifetimeMarker(user)) {
          markers.add(user);
        } else if (next == 0
            && copy == null
            && use.index() == 0
            && copiesConstant(user, alloca, editor)) {
          copy = user;
        } else if (!onlyReads(use)) {
          return false;
        }
      }
    }
    if (copy == null) {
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
    if (!Accesses.isPlainTransfer(call) || call.operand(1).op() != Op.GLOBAL) {
      return false;
    }
    Node source = call.operand(1);
    long size = Accesses.objectSize(alloca, editor.layout());
    return source.type() == alloca.type()
        && source.global().isConstant()
        && alloca.alignment() > 0
        && source.global().alignment() >= alloca.alignment()
        && size > 0
        && size <= Accesses.objectSize(source, editor.layout());
  }

  private static boolean onlyReads(Use use) {
    Node user = use.user();
    return user.op() == Op.LOAD
        ? Accesses.isPlain(user)
        : use.index() == 1 && Accesses.isPlainTransfer(user);
  }
}
