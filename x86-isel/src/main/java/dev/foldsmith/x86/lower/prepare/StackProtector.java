package dev.foldsmith.x86.lower.prepare;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.lower.Convention;
import dev.foldsmith.x86.machine.Features;
import dev.foldsmith.x86.machine.ModuleOptions;
import java.util.ArrayList;
import java.util.List;

/** Puts a canary above a function's arrays, if its attributes ask, and checks it at each exit. */
final class StackProtector {
  /** The smallest array that plain {@code ssp} protects, unless the function says otherwise. */
  private static final int SMALLEST_BUFFER = 8;

  /** Where the C library keeps it, from the thread pointer. */
  private static final int CANARY_OFFSET = 40;

  private StackProtector() {}

  static void protect(Function function, ModuleOptions options, DagBuilder builder) {
    if (!isWanted(function, builder.layout())) {
      return;
    }
    builder.before(requireNonNull(function.entry().first()));
    Node slot = Code.slot(Type.I64, builder);
    slot.setModifier(Convention.CANARY);
    builder.store(canary(options, builder), slot).setFlags(Flags.VOLATILE);

    Splits splits = new Splits(function); // An exit has no successors, so no phi needs mending.
    List<Block> blocks = new ArrayList<>(function.blocks());
    Block failure = function.add(function.createBlock());
    builder.before(failure.append(function.create(Op.UNREACHABLE, Type.VOID, 0, null)));
    builder.call("__stack_chk_fail", Type.VOID);
    for (Block block : blocks) {
      if (block.terminator().op() == Op.RET) {
        Node exit = Code.exit(block);
        Node kept = builder.before(exit).load(Type.I64, slot);
        kept.setFlags(Flags.VOLATILE);
        Node isIntact = builder.compare(Predicate.EQ, kept, canary(options, builder));
        block.append(function.createBranch(isIntact, splits.before(exit), failure));
      }
    }
  }

  private static Node canary(ModuleOptions options, DagBuilder builder) {
    String guard = options.string("stack-protector-guard", "tls");
    if (guard.equals("global")) {
      Node value = builder.load(Type.I64, builder.external("__stack_chk_guard", Type.I64));
      value.setFlags(Flags.VOLATILE);
      return value;
    }
    String segment =
        options.string("stack-protector-guard-reg", options.isForKernel() ? "gs" : "fs");
    if (!guard.equals("tls")
        || !(segment.equals("fs") || segment.equals("gs"))
        || options.has("stack-protector-guard-symbol")) {
      throw builder.unsupported("this module's kind of stack protector");
    }
    long offset = builder.function().module().number("stack-protector-guard-offset", CANARY_OFFSET);
    return AssemblyIntrinsics.call(
        "movq %" + segment + ":" + offset + ", $0", "=r", Type.I64, builder);
  }

  private static boolean isWanted(Function function, DataLayout layout) {
    Attributes attributes = function.attributes();
    boolean isStrong = attributes.has("sspstrong");
    if (attributes.has("sspreq") || !(isStrong || attributes.has("ssp"))) {
      return attributes.has("sspreq") && !attributes.has("naked");
    }
    long smallest =
        Features.number(function.global(), "\"stack-protector-buffer-size\"", SMALLEST_BUFFER);
    for (Block block : function.blocks()) {
      for (Node node = block.first(); node != null; node = node.next()) {
        if (node.op() == Op.ALLOCA && (isStrong || mayHoldBuffer(node, smallest, layout))) {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean mayHoldBuffer(Node alloca, long smallest, DataLayout layout) {
    Type type = alloca.elementType();
    Node count = alloca.operand(0);
    return count.op() != Op.CONSTANT
        || count.bits().unsignedLong() > 1
        || (type.isAggregate()
            && layout.hasFixedSize(type)
            && layout.allocationSize(type) >= smallest);
  }
}
