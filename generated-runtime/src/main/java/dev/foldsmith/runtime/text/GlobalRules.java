package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a global's linkage and kind ask of it, which is known only once the module is read. */
final class GlobalRules {
  private static final List<String> LISTS =
      List.of("llvm.used", "llvm.compiler.used", "llvm.global_ctors", "llvm.global_dtors");

  private GlobalRules() {}

  static void check(List<Global> globals, Lexer in) {
    Map<Global, Global> reachedFrom = new HashMap<>();
    for (Global global : globals) {
      if (!global.isFunction()) {
        String fault =
            global.kind() == Global.Kind.ALIAS ? ofAlias(global, reachedFrom) : ofVariable(global);
        if (fault != null) {
          throw in.error(global.position(), global + fault);
        }
      } else if (global.isIntrinsic()) {
        IntrinsicSignatures.check(global, in, global.position());
      }
    }
  }

  private static @Nullable String ofVariable(Global global) {
    if (global.linkage() == Global.Linkage.APPENDING) {
      return global.valueType().kind() == Type.Kind.ARRAY
          ? null
          : " is appending, so it must be an array";
    }
    if (global.isIntrinsic() && !global.isDeclaration() && LISTS.contains(global.name())) {
      return " must be appending";
    }
    Node value = global.linkage() == Global.Linkage.COMMON ? global.initializer() : null;
    return value != null && (global.isConstant() || !Constants.isZero(value))
        ? " is common, so it must be a variable that starts as zero"
        : null;
  }

  /** Follows a chain of aliases as far as one that an earlier chain has reached. */
  private static @Nullable String ofAlias(Global alias, Map<Global, Global> reachedFrom) {
    Global at = alias;
    while (at.kind() == Global.Kind.ALIAS) {
      Global earlier = reachedFrom.putIfAbsent(at, alias);
      if (earlier != null) {
        return earlier == alias ? " leads to a cycle of aliases" : null;
      }
      Node target = at.initializer();
      while (target != null && target.operandCount() > 0) {
        target = target.operand(0);
      }
      if (target == null || target.op() != Op.GLOBAL) {
        return null;
      }
      at = target.global();
    }
    return at.isDeclaration()
        ? " must stand for a definition, but " + at + " is only declared"
        : null;
  }
}
