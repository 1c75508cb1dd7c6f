package dev.foldsmith.runtime.validity;

import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the operand bundles of a call may hold. */
final class BundleRules {
  private BundleRules() {}

  /** What is wrong with them, or null. */
  static @Nullable String fault(Node call, CallSite site) {
    List<CallSite.Bundle> bundles = site.bundles();
    int operand = site.argumentCount();
    for (int i = 0; i < bundles.size(); operand += bundles.get(i++).inputs()) {
      String tag = bundles.get(i).tag();
      String wanted = wanted(call, bundles.get(i), operand);
      if (wanted != null) {
        return "a " + tag + " bundle holds " + wanted;
      }
      for (int j = 0; j < i && isUnique(tag); j++) {
        if (bundles.get(j).tag().equals(tag)) {
          return "a call may have only one " + tag + " bundle";
        }
      }
    }
    Global callee = call.callee();
    return callee != null && callee.isFunction() && site.hasBundle("\"ptrauth\"")
        ? "only an indirect call may have a \"ptrauth\" bundle"
        : null;
  }

  /** What a bundle whose inputs start at this operand should hold instead, or null. */
  private static @Nullable String wanted(Node call, CallSite.Bundle bundle, int start) {
    // An empty bundle is followed by the callee at least.
    Node first = call.operand(start);
    boolean isSingle = bundle.inputs() == 1;
    boolean isKey = first.op() == Op.CONSTANT && first.type() == Type.I32;
    return switch (bundle.tag()) {
      case "\"funclet\"" ->
          isSingle && FuncletRules.isFunclet(first)
              ? null
              : "the token of a catchpad or a cleanuppad";
      case "\"convergencectrl\"", "\"preallocated\"" ->
          isSingle && first.type() == Type.TOKEN ? null : "one token";
      case "\"cfguardtarget\"" -> isSingle ? null : "one value";
      case "\"kcfi\"" -> isSingle && isKey ? null : "one constant i32";
      case "\"ptrauth\"" ->
          bundle.inputs() == 2 && isKey && call.operand(start + 1).type() == Type.I64
              ? null
              : "a constant i32 and an i64";
      default -> null;
    };
  }

  private static boolean isUnique(String tag) {
    return switch (tag) {
      case "\"funclet\"",
          "\"deopt\"",
          "\"gc-transition\"",
          "\"gc-live\"",
          "\"cfguardtarget\"",
          "\"ptrauth\"",
          "\"kcfi\"",
          "\"preallocated\"",
          "\"convergencectrl\"",
          "\"clang.arc.attachedcall\"" ->
          true;
      default -> false;
    };
  }
}
