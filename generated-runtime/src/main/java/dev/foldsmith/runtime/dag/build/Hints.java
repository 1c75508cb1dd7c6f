package dev.foldsmith.runtime.dag.build;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** The intrinsics that only inform an optimizer, and those that are the same on every target. */
public final class Hints {
  private static final String[] IDLE = {
    "lifetime",
    "assume",
    "experimental.noalias.scope.decl",
    "invariant",
    "donothing",
    "sideeffect",
    "dbg",
    "var.annotation",
    "codeview.annotation",
    "pseudoprobe",
    "fake.use"
  };

  private static final String[] IDENTITIES = {
    "expect",
    "launder.invariant.group",
    "strip.invariant.group",
    "ssa.copy",
    "annotation",
    "ptr.annotation"
  };

  private static final String[] TRUTHS = {
    "allow.runtime.check", "allow.ubsan.check", "experimental.widenable.condition"
  };

  private static final int FP_ENVIRONMENT_BYTES = 32;

  private Hints() {}

  /** Whether the call can go. Its result, if any, only feeds others like it. */
  public static boolean isIdle(Node call) {
    return hasAnyStem(Nodes.intrinsicName(call), IDLE);
  }

  /** What takes the place of a call, or null if it stays. */
  static @Nullable Node value(Node call, String name, DagBuilder builder) {
    Node first = call.operand(0);
    if (hasAnyStem(name, IDENTITIES)) {
      return first;
    } else if (hasAnyStem(name, TRUTHS)) {
      return Constants.TRUE;
    } else if (Nodes.hasStem(name, "is.constant")) {
      return first.op() == Op.CONSTANT ? Constants.TRUE : Constants.FALSE;
    } else if (Nodes.hasStem(name, "objectsize")) {
      return DagBuilder.constant(call.type(), Constants.isZero(call.operand(1)) ? -1 : 0);
    } else if (Nodes.hasStem(name, "arithmetic.fence")) {
      return builder.op(Op.FREEZE, first);
    } else if (Nodes.hasStem(name, "ptrmask")) {
      return builder.op(Op.AND, first, builder.resize(Op.ZEXT, call.operand(1), call.type()));
    } else if (Nodes.hasStem(name, "load.relative")) {
      Node entry = builder.op(Op.ADD, first, builder.resize(Op.SEXT, call.operand(1), Type.I64));
      Node offset = builder.cast(Op.SEXT, builder.load(Type.I32, entry), Type.I64);
      return builder.op(Op.ADD, first, offset);
    } else if (Nodes.hasStem(name, "get.fpenv")) {
      Node slot = environmentSlot(call, call.type(), builder);
      builder.build(Op.GET_FPENV, Type.VOID, 0, null, slot);
      return builder.load(call.type(), slot);
    } else if (Nodes.hasStem(name, "set.fpenv")) {
      Node slot = environmentSlot(call, first.type(), builder);
      builder.store(first, slot);
      return builder.build(Op.SET_FPENV, Type.VOID, 0, null, slot);
    }
    return null;
  }

  private static Node environmentSlot(Node call, Type bits, DagBuilder builder) {
    if (bits != Type.integer(FP_ENVIRONMENT_BYTES * Byte.SIZE)) {
      throw builder.unsupported(Nodes.describe(call));
    }
    return builder.frameSlot(FP_ENVIRONMENT_BYTES, Long.BYTES);
  }

  private static boolean hasAnyStem(String name, String[] stems) {
    for (int i = 0; i < stems.length && !name.isEmpty(); i++) {
      if (Nodes.hasStem(name, stems[i])) {
        return true;
      }
    }
    return false;
  }
}
