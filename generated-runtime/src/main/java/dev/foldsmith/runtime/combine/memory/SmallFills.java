package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;

/**
 * Turns a {@code memset} of 1, 2, 4 or 8 constant bytes into a store, which loads can read from.
 */
public final class SmallFills {
  private static final String[] ALIASING = {"alias.scope", "noalias"};

  private SmallFills() {}

  public static void store(Node call, Edits editor) {
    CallSite site = call.callSite();
    if (site == null
        || !Accesses.isPlainTransfer(call)
        || call.operand(1).op() != Op.CONSTANT
        || call.operand(2).op() != Op.CONSTANT
        || !site.bundles().isEmpty()) {
      return;
    }
    int bytes = call.operand(2).bits().atMost(Long.BYTES + 1);
    if (Integer.bitCount(bytes) != 1) {
      return;
    }
    long filled = call.operand(1).bits().unsignedLong() * 0x0101010101010101L;
    Node value = Constants.of(Type.integer(Byte.SIZE * bytes), filled);
    long alignment = Math.max(1, site.parameterAttributes(0).number("align"));
    Node store = editor.function().createStore(value, call.operand(0), alignment);
    editor.builder().insert(store, call);
    for (String kind : ALIASING) {
      if (call.metadata(kind) != null) {
        store.setMetadata(kind, call.metadata(kind));
      }
    }
    editor.erase(call);
  }
}
