package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Use;
import java.util.ArrayList;
import java.util.List;

/** Erases a stack object that is never read and never escapes, with all that writes it. */
public final class DeadAllocas {
  private DeadAllocas() {}

  public static boolean remove(Node alloca, Edits editor) {
    if (!alloca.modifier().isEmpty()) {
      return false;
    }
    List<Node> doomed = new ArrayList<>();
    doomed.add(alloca);
    for (int next = 0; next < doomed.size(); next++) {
      for (Use use = doomed.get(next).firstUse(); use != null; use = use.next()) {
        if (!onlyWrites(use)) {
          return false;
        }
        doomed.add(use.user());
      }
    }
    for (int i = doomed.size() - 1; i >= 0; i--) {
      editor.erase(doomed.get(i));
    }
    return true;
  }

  /** Whether the use writes through the address, or computes another address from it. */
  private static boolean onlyWrites(Use use) {
    Node user = use.user();
    return switch (user.op()) {
      case GEP, ADDRSPACECAST -> true;
      case STORE -> use.index() == 1 && Accesses.isPlain(user);
      case CALL ->
          IdleIntrinsics.isLifetimeMarker(user)
              || (use.index() == 0 && Accesses.isPlainTransfer(user));
      default -> false;
    };
  }
}
