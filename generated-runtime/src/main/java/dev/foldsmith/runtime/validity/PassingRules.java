package dev.foldsmith.runtime.validity;

import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Use;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values that attributes confine: where they may come from, and what may use them. */
final class PassingRules {
  private static final String SWIFT_ERROR = "swifterror";

  private PassingRules() {}

  static void checkArguments(Function function) {
    boolean isNaked = function.attributes().has("naked");
    List<Node> arguments = function.arguments();
    for (int i = 0; i < arguments.size(); i++) {
      Use use = arguments.get(i).firstUse();
      if (isNaked && use != null) {
        throw new Violation(use.user().position(), "a naked function cannot use its arguments");
      }
      if (function.global().parameterAttributes(i).has(SWIFT_ERROR)) {
        checkErrorUses(arguments.get(i));
      }
    }
  }

  static void checkAlloca(Node alloca) {
    if (alloca.modifier().equals(SWIFT_ERROR)) {
      Node count = alloca.operand(0);
      if (!alloca.elementType().isPointer()
          || count.op() != Op.CONSTANT
          || count.bits().atMost(2) != 1) {
        throw new Violation(alloca.position(), "a swifterror alloca must hold one pointer");
      }
      checkErrorUses(alloca);
    }
  }

  private static void checkErrorUses(Node error) {
    for (Use use = error.firstUse(); use != null; use = use.next()) {
      Node user = use.user();
      CallSite site = user.callSite();
      boolean fits =
          site != null
              ? use.index() >= site.argumentCount() || passes(site, use.index(), SWIFT_ERROR)
              : user.op() == Op.LOAD || (user.op() == Op.STORE && user.operand(1) == error);
      if (!fits) {
        throw new Violation(
            user.position(),
            "a swifterror value can only be loaded from, stored to or passed as 'swifterror'");
      }
    }
  }

  private static Attributes declared(CallSite site, int index) {
    Global callee = site.callee();
    return callee == null ? Attributes.NONE : callee.parameterAttributes(index);
  }

  private static boolean passes(CallSite site, int index, String attribute) {
    return site.parameterAttributes(index).has(attribute) || declared(site, index).has(attribute);
  }

  /** What is wrong with the values that a call passes, or null. */
  static @Nullable String fault(Node call, CallSite site, Global caller) {
    String fault = null;
    for (int i = 0; fault == null && i < site.argumentCount(); i++) {
      if (site.parameterAttributes(i).bindsSignature() || declared(site, i).bindsSignature()) {
        fault = ofArgument(call.operand(i), i, site, caller);
      }
    }
    return fault;
  }

  private static @Nullable String ofArgument(Node value, int index, CallSite site, Global caller) {
    boolean isAlloca = value.op() == Op.ALLOCA;
    if (isAlloca && passes(site, index, "inalloca") && !value.modifier().equals("inalloca")) {
      return "an alloca that is passed as 'inalloca' must be marked so";
    } else if (index >= site.functionType().parameterCount()) {
      return null;
    } else if (passes(site, index, SWIFT_ERROR)) {
      boolean isError =
          isAlloca
              ? value.modifier().equals(SWIFT_ERROR)
              : value.op() == Op.ARGUMENT
                  && caller.parameterAttributes(value.id()).has(SWIFT_ERROR);
      return isError ? null : "a 'swifterror' argument must be a swifterror alloca or parameter";
    }
    return passes(site, index, "preallocated") && !hasPreallocation(site)
        ? "a 'preallocated' argument needs either that bundle or 'musttail'"
        : null;
  }

  private static boolean hasPreallocation(CallSite site) {
    return site.hasBundle("\"preallocated\"") != (site.tail() == CallSite.Tail.MUST_TAIL);
  }
}
