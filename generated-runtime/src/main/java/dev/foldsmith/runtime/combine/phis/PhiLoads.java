package dev.foldsmith.runtime.combine.phis;

import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.combine.memory.Accesses;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Effects;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;

/** phi(load(a), load(b)) becomes load(phi(a, b)), where each load could stand last in its block. */
public final class PhiLoads {
  /** How many instructions may follow a load in its block. */
  private static final int WINDOW = 10;

  private PhiLoads() {}

  public static boolean sink(Node phi, Edits editor) {
    Node first = phi.operand(0);
    for (int i = 0; i < phi.operandCount(); i++) {
      Node load = phi.operand(i);
      if (!canSink(load, phi.incomingBlock(i), editor.facts())
          || load.operand(0).type() != first.operand(0).type()) {
        return false;
      }
    }
    Node place = editor.placeAfter(phi);
    if (place == null || phi.operandCount() < 2) {
      return false;
    }
    Node[] addresses = new Node[phi.operandCount()];
    long alignment = first.alignment();
    Metadata tag = first.metadata("tbaa");
    for (int i = 0; i < addresses.length; i++) {
      Node load = phi.operand(i);
      addresses[i] = load.operand(0);
      alignment = Math.min(alignment, load.alignment());
      tag = load.metadata("tbaa") == tag ? tag : null;
    }
    Node address = Phis.buildBeside(phi, addresses, editor);
    Node sunk = editor.function().createLoad(phi.type(), address, alignment);
    editor.builder().insert(sunk, place);
    if (tag != null) {
      sunk.setMetadata("tbaa", tag);
    }
    editor.replace(phi, sunk);
    return true;
  }

  private static boolean canSink(Node load, Block from, Facts facts) {
    // A stack object whose address enters a phi can no longer be kept in registers.
    if (load.op() != Op.LOAD
        || load.block() != from
        || !load.hasOneUse()
        || !Effects.isPlain(load)
        || load.alignment() == 0
        || Accesses.place(load.operand(0), facts).base().op() == Op.ALLOCA
        || (load.operand(0).op() == Op.ARGUMENT
            && from.function().argumentAttributes(load.operand(0)).has("swifterror"))) {
      return false;
    }
    int seen = 0;
    for (Node node = load.next(); node != null; node = node.next()) {
      if (node.op() != Op.DEBUG_RECORD && (++seen > WINDOW || Effects.mayWriteMemory(node))) {
        return false;
      }
    }
    return true;
  }
}
