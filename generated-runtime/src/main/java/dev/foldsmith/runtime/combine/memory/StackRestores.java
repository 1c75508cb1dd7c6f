package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.combine.step.Calls;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import org.jspecify.annotations.Nullable;

/** Erases an {@code llvm.stackrestore} that frees nothing, or whose work is soon done anyway. */
public final class StackRestores {
  private static final int WINDOW = 32;
  private static final String RESTORE = "llvm.stackrestore";

  private StackRestores() {}

  public static boolean remove(Node restore, Edits editor) {
    boolean isIdle = freesNothing(restore) || isDoneAnyway(restore);
    if (isIdle) {
      editor.erase(restore);
    }
    return isIdle;
  }

  private static boolean freesNothing(Node restore) {
    Node reached = nextToTouchStack(restore, false);
    return reached == restore.operand(0) && Calls.isIntrinsic(reached, "llvm.stacksave");
  }

  private static boolean isDoneAnyway(Node restore) {
    Node reached = nextToTouchStack(restore, true);
    return reached != null
        && (reached.op() == Op.RET
            || reached.op() == Op.RESUME
            || Calls.isIntrinsic(reached, RESTORE));
  }

  private static @Nullable Node nextToTouchStack(Node start, boolean isForward) {
    int seen = 0;
    Node node = start;
    while (node != null && seen < WINDOW) {
      node = isForward ? node.next() : node.previous();
      if (node == null || node.op() == Op.ALLOCA || node.op() == Op.CALL || node.isTerminator()) {
        return node;
      }
      seen += node.op() == Op.DEBUG_RECORD ? 0 : 1;
    }
    return null;
  }
}
