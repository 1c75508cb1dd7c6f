package dev.foldsmith.runtime.validity;

import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a call asks of its operands and its surroundings, which its whole function shows. */
final class CallRules {
  private CallRules() {}

  /** What is wrong with a call, or null. */
  static @Nullable String fault(Node call, CallSite site, Global caller) {
    Global callee = site.callee();
    String fault =
        callee != null && callee.isIntrinsic() ? IntrinsicRules.fault(call, callee, caller) : null;
    if (SignatureRules.isForIntrinsics(call.type()) && (callee == null || !callee.isIntrinsic())) {
      return "only an intrinsic may return a " + call.type();
    }
    if (fault == null) {
      fault = PassingRules.fault(call, site, caller);
    }
    if (fault == null && site.tail() == CallSite.Tail.MUST_TAIL) {
      fault = ofTailCall(call, site, caller);
    }
    return fault == null && !site.bundles().isEmpty() ? BundleRules.fault(call, site) : fault;
  }

  private static @Nullable String ofTailCall(Node call, CallSite site, Global caller) {
    Node result = call;
    Node next = call.next();
    for (;
        next != null && (next.op() == Op.DEBUG_RECORD || next.op() == Op.BITCAST);
        next = next.next()) {
      result = next.op() == Op.BITCAST && next.operand(0) == result ? next : result;
    }
    if (next == null || next.op() != Op.RET) {
      return "a musttail call must be followed by 'ret'";
    }
    Node returned = next.operandCount() == 0 ? result : next.operand(0);
    if (returned != result && returned.op() != Op.POISON && returned.op() != Op.UNDEF) {
      return "the result of a musttail call must be returned";
    }
    return hasSignatureOf(caller, site)
        ? null
        : "a musttail call must have the convention, types and passing attributes of its function";
  }

  private static boolean hasSignatureOf(Global caller, CallSite site) {
    Type own = caller.valueType();
    Type called = site.functionType();
    String convention = site.convention();
    // A number may stand for a named convention.
    boolean isNumbered = convention.startsWith("cc") || caller.convention().startsWith("cc");
    if (own.result() != called.result()
        || own.isVariadic() != called.isVariadic()
        || !(isNumbered || convention.equals(caller.convention()))) {
      return false;
    }
    Global callee = site.callee();
    if (isNumbered || convention.endsWith("tailcc") || (callee != null && callee.isIntrinsic())) {
      return true;
    }
    boolean same = own == called;
    for (int i = 0; same && i < own.parameterCount(); i++) {
      same = passAlike(caller.parameterAttributes(i), site.parameterAttributes(i));
    }
    return same;
  }

  private static boolean passAlike(Attributes a, Attributes b) {
    String names =
        "sret byval byref inalloca preallocated inreg alignstack swiftself swiftasync swifterror";
    for (String name :
        (a.has("byval") || a.has("byref") ? names + " align" : names).split(" ", -1)) {
      if (!Objects.equals(a.get(name), b.get(name))) {
        return false;
      }
    }
    return true;
  }
}
