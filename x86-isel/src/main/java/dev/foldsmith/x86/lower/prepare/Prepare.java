package dev.foldsmith.x86.lower.prepare;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.x86.machine.ModuleOptions;
import java.util.ArrayList;
import java.util.List;

/**
 * Runs this package's passes over one function. Afterwards a {@code switch} is a jump table, a
 * {@code musttail} call is any call that becomes a jump, and few intrinsics are still calls.
 */
public final class Prepare {
  private final Function function;
  private final DagBuilder builder;
  private final boolean optimises;

  /** The atomic updates and square roots, which need blocks of their own. */
  private final List<Node> branching = new ArrayList<>();

  private final SharedSlots slots;
  private boolean returnsTwice;

  private Prepare(Function function, boolean optimises) {
    this.optimises = optimises;
    this.function = function;
    this.builder = new DagBuilder(function);
    this.slots = new SharedSlots(function);
  }

  /**
   * Prepares a function. Unless it optimises, every call but a {@code musttail} one stays a call.
   */
  public static void run(Function function, ModuleOptions options, boolean optimises) {
    new Prepare(function, optimises).run(options);
  }

  private void run(ModuleOptions options) {
    Signatures.check(function);
    Hooks.insert(function, builder);
    List<Block> blocks = function.blocks();
    for (int i = 0; i < blocks.size(); i++) {
      visit(blocks.get(i));
    }
    if (optimises && !returnsTwice) {
      slots.merge();
    }
    Splits splits = new Splits(function);
    // From the last, so that no instruction moves to a new block twice.
    for (int i = branching.size() - 1; i >= 0; i--) {
      Node node = branching.get(i);
      if (node.op() == Op.CALL) {
        LibraryShortcuts.inlineSquareRoot(node, splits, builder);
      } else {
        Atomics.expandToLoop(node, splits, builder);
      }
    }
    splits.mendPhis();
    if (optimises && !returnsTwice) {
      TailCalls.mark(function);
    }
    StackProtector.protect(function, options, builder);
    Signatures.extendResults(builder);
    Switches.lower(function, builder);
    if (optimises) {
      LoopCounters.merge(function, builder);
      ShortCircuits.split(function);
    }
  }

  private void visit(Block block) {
    for (Node node = block.first(), next; node != null; node = next) {
      next = node.next();
      visit(node);
    }
  }

  private void visit(Node node) {
    switch (node.op()) {
      case DEBUG_RECORD -> node.erase();
      case CALL, INVOKE, CALLBR -> call(node);
      case VA_ARG -> Code.replace(node, VariableArguments.next(node, builder.before(node)));
      case LOAD, STORE, CMPXCHG, ATOMIC_RMW -> access(node);
      default -> {}
    }
  }

  private void access(Node node) {
    if (node.has(Flags.ATOMIC) && !Atomics.lower(node, builder.before(node))) {
      branching.add(node);
    }
  }

  private void call(Node call) {
    Global callee = call.callee();
    builder.before(call);
    if (callee == null || !callee.isIntrinsic()) {
      returnsTwice |= requireNonNull(call.callSite()).has("returns_twice");
      Signatures.prepareCall(call, builder);
      if (optimises && callee != null && LibraryShortcuts.shorten(call, callee, builder)) {
        branching.add(call);
      }
    } else if (call.op() == Op.CALL && call.isUnused() && callee.stem().startsWith("lifetime.")) {
      slots.note(call, callee.stem().equals("lifetime.start"));
      call.erase();
    } else if (call.op() == Op.CALL) {
      Code.replace(call, IntrinsicCalls.lower(call, callee.stem(), builder));
    } else {
      throw builder.unsupported(callee + " in '" + call.op().spelling() + "'");
    }
  }
}
