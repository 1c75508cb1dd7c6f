package dev.foldsmith.x86.lower.prepare;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.build.Hints;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import dev.foldsmith.x86.lower.Opcodes;
import java.util.Objects;

/** Lowers the calls of those intrinsics that are best gone before the DAG is first combined. */
final class IntrinsicCalls {
  private static final Node DEFAULT_ENVIRONMENT = Constants.of(Type.I64, -1);

  private IntrinsicCalls() {}

  /** Returns the call's value, or the call itself if it stays for a later pass. */
  static Node lower(Node call, String stem, DagBuilder builder) {
    if (call.isUnused() && Hints.isIdle(call)) {
      return Code.NOTHING; // It might stand between a tail call and its return.
    }
    return switch (stem) {
      case "va_end", "clear_cache" -> Code.NOTHING;
      case "threadlocal.address" -> threadLocal(call, builder);
      case "trap", "debugtrap", "ubsantrap" -> trap(call, stem, builder);
      case "memcpy", "memmove", "memset" -> MemoryIntrinsics.lower(call, stem, false, builder);
      case "memcpy.inline" -> MemoryIntrinsics.lower(call, "memcpy", true, builder);
      case "memset.inline" -> MemoryIntrinsics.lower(call, "memset", true, builder);
      case "va_copy" -> {
        int bytes = VariableArguments.LIST_BYTES;
        MemoryIntrinsics.copy(call.operand(0), call.operand(1), bytes, 0, builder);
        yield Code.NOTHING;
      }
      case "experimental.cttz.elts" -> LaneSearches.first(call, builder);
      case "experimental.vector.extract.last.active" -> LaneSearches.last(call, builder);
      case "readsteadycounter" -> Constants.zero(call.type()); // The answer where there is none.
      case "reset.fpenv" -> builder.call("fesetenv", Type.I32, DEFAULT_ENVIRONMENT);
      default -> Objects.requireNonNullElse(AssemblyIntrinsics.lower(call, stem, builder), call);
    };
  }

  /** Each block works out the address for itself, unless it has been hoisted, as out of a loop. */
  private static Node threadLocal(Node call, DagBuilder builder) {
    for (Use use = call.firstUse(); use != null; use = use.next()) {
      if (use.user().block() != call.block()) {
        return builder.machine(Opcodes.LOAD_ADDRESS, call.type(), call.operand(0));
      }
    }
    return call.operand(0);
  }

  private static Node trap(Node call, String stem, DagBuilder builder) {
    String handler = requireNonNull(call.callSite()).attributes().value("\"trap-func-name\"");
    if (handler == null || handler.isEmpty()) {
      return AssemblyIntrinsics.call(
          stem.equals("debugtrap") ? "int3" : "ud2", "~{memory}", Type.VOID, builder);
    }
    return call.argumentCount() == 0
        ? builder.call(handler, Type.VOID)
        : builder.call(handler, Type.VOID, builder.cast(Op.ZEXT, call.operand(0), Type.I32));
  }
}
