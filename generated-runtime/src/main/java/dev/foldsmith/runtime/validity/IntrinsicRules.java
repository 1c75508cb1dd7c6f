package dev.foldsmith.runtime.validity;

import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a call of an intrinsic needs beyond the form that its type has been found to have. */
final class IntrinsicRules {
  private IntrinsicRules() {}

  /** What is wrong with the call, or null. */
  static @Nullable String fault(Node call, Global callee, Global caller) {
    String stem = callee.stem();
    String wanted =
        call.op() != Op.CALL
            ? unless(stem.isEmpty() || stem.equals("donothing"), "'call', not 'invoke'")
            : callee.intrinsic() == null ? wanted(call, stem, caller) : null;
    return wanted == null ? null : callee + " needs " + wanted;
  }

  private static @Nullable String unless(boolean holds, String wanted) {
    return holds ? null : wanted;
  }

  private static @Nullable String wanted(Node call, String stem, Global caller) {
    Node first = call.operand(0);
    return switch (stem) {
      case "", "memcpy", "memmove", "memset", "expect", "is.constant", "objectsize" -> null;
      // The older form, which starts with a size, takes any pointer.
      case "lifetime.start", "lifetime.end" ->
          unless(
              call.argumentCount() == 2 || first.op() == Op.ALLOCA || first.op() == Op.POISON,
              "an alloca");
      case "assume" -> site(call).bundles().isEmpty() ? null : wantedOfBundles(call);
      case "experimental.noalias.scope.decl" -> unless(isOneScope(first), "a list of one scope");
      case "threadlocal.address" ->
          unless(
              first.op() == Op.GLOBAL && first.global().property("thread_local") != null,
              "a thread-local variable");
      case "va_start" -> unless(caller.valueType().isVariadic(), "a variadic function");
      default -> wantedOfRare(call, stem, caller);
    };
  }

  private static @Nullable String wantedOfRare(Node call, String stem, Global caller) {
    Type type = call.type();
    Type first = call.operand(0).type();
    DataLayout layout = caller.module().dataLayout();
    return switch (stem) {
      case "prefetch" ->
          unless(
              Constants.isBelow(call.operand(1), 2)
                  && Constants.isBelow(call.operand(2), 4)
                  && Constants.isBelow(call.operand(3), 2),
              "a 0 or 1, a locality from 0 to 3, and a 0 or 1");
      case "ptrmask" -> {
        Type mask = call.operand(1).type();
        boolean fits =
            !layout.hasFixedSize(Type.PTR) || mask.width() == layout.indexWidth(type.scalar());
        yield unless(
            fits && TypeRules.sameShape(type, mask),
            "a mask as wide as an index, for each pointer");
      }
      case "get.dynamic.area.offset" ->
          unless(
              !layout.hasFixedSize(Type.PTR)
                  || type.width() == layout.pointerWidth(Type.pointer(layout.allocaAddressSpace())),
              "a result as wide as a pointer");
      case "lround", "llround", "lrint", "llrint" ->
          unless(TypeRules.sameShape(type, first), "a result for each lane");
      case "powi", "ldexp" -> wantedOfExponent(call);
      case "stepvector" -> unless(type.width() >= Byte.SIZE, "lanes of 8 bits or more");
      case "vector.extract" -> wantedOfPart(type, first, call.operand(1));
      case "vector.insert" -> wantedOfPart(call.operand(1).type(), type, call.operand(2));
      case "experimental.deoptimize" ->
          unless(
              leavesFunction(call, caller),
              "a \"deopt\" bundle, and a 'ret' of its result to follow");
      default -> wantedOfFamily(call, stem);
    };
  }

  private static @Nullable String wantedOfExponent(Node call) {
    Type exponent = call.operand(1).type();
    return unless(
        !exponent.isVector() || TypeRules.sameShape(call.type(), exponent),
        "one exponent, or one for each lane");
  }

  private static @Nullable String wantedOfFamily(Node call, String stem) {
    if (stem.contains(".fix")) {
      int limit = call.type().width() + (stem.startsWith("u") ? 1 : 0);
      return unless(Constants.isBelow(call.operand(2), limit), "a scale below " + limit);
    } else if (stem.endsWith(".atomic")) {
      return unless(
          areElementsAligned(call), "a size that is a power of two, and pointers aligned to it");
    } else if (stem.startsWith("vector.interleave")) {
      return unless(isWoven(call), "equal parts of its result");
    } else if (stem.startsWith("matrix.")) {
      return unless(hasShapes(call, stem), "rows and columns that fit its vectors and its stride");
    } else if (stem.equals("experimental.constrained.ldexp") && wantedOfExponent(call) != null) {
      return wantedOfExponent(call);
    } else if (stem.startsWith("experimental.constrained.")) {
      return unless(
          StrictModes.areNamedBy(call, site(call).functionType()),
          "the names of modes, such as !\"fpexcept.strict\"");
    }
    return null;
  }

  private static CallSite site(Node call) {
    return Objects.requireNonNull(call.callSite());
  }

  private static boolean isOneScope(Node operand) {
    Metadata list = operand.op() == Op.OPAQUE ? operand.opaque().metadata() : null;
    return list != null && list.size() == 1 && MetadataShapes.isScopes(list);
  }

  private static @Nullable String wantedOfBundles(Node assumption) {
    int at = assumption.argumentCount();
    for (CallSite.Bundle bundle : site(assumption).bundles()) {
      String name = bundle.tag().substring(1, bundle.tag().length() - 1);
      StringBuilder inputs = new StringBuilder();
      for (int i = 0; i < bundle.inputs(); i++) {
        Type type = assumption.operand(at++).type();
        inputs.append(type.isPointer() ? 'p' : type.isInteger() ? 'n' : '?');
      }
      if (!name.equals("ignore")
          && !name.equals("separate_storage")
          && !AttributeNames.contains(name)) {
        return "bundles that are named after attributes";
      } else if (!takes(name, inputs.toString())) {
        return "other operands in its " + bundle.tag() + " bundle";
      }
    }
    return unless(
        Node.same(assumption.operand(0), Constants.TRUE), "the condition 'true' with its bundles");
  }

  /** Whether a bundle may have these pointers and numbers. */
  private static boolean takes(String bundle, String inputs) {
    return switch (bundle) {
      case "ignore" -> true;
      case "separate_storage" -> inputs.equals("pp");
      case "align" -> inputs.equals("pn") || inputs.equals("pnn");
      case "dereferenceable" -> inputs.equals("pn");
      case "dereferenceable_or_null" -> inputs.length() == 2;
      case "nonnull", "noundef" -> inputs.length() == 1;
      default -> inputs.length() <= 2;
    };
  }

  private static @Nullable String wantedOfPart(Type part, Type whole, Node index) {
    long start = index.bits().unsignedLong();
    // A scalable vector may be long enough for a fixed one.
    boolean fits =
        part.isScalable() != whole.isScalable()
            || (start >= 0 && start <= whole.length() - part.length());
    return unless(
        fits
            && part.scalar() == whole.scalar()
            && Long.remainderUnsigned(start, part.length()) == 0,
        "a part that lies in its vector, at a multiple of its own length");
  }

  private static boolean isWoven(Node call) {
    Type whole = call.type();
    Type part = call.operand(0).type();
    return whole.length() == call.argumentCount() * part.length()
        && whole.scalar() == part.scalar()
        && whole.isScalable() == part.isScalable();
  }

  private static boolean leavesFunction(Node call, Global caller) {
    Node next = call.next();
    while (next != null && next.op() == Op.DEBUG_RECORD) {
      next = next.next();
    }
    boolean hasState = false;
    for (CallSite.Bundle bundle : site(call).bundles()) {
      hasState |= bundle.tag().equals("\"deopt\"");
    }
    return hasState
        && call.type() == caller.valueType().result()
        && next != null
        && next.op() == Op.RET
        && (next.operandCount() == 0 || next.operand(0) == call);
  }

  private static boolean areElementsAligned(Node call) {
    long size = number(call, 3);
    boolean fits = Long.bitCount(size) == 1;
    for (int i = 0; i < 2; i++) {
      fits &=
          !call.operand(i).type().isPointer()
              || site(call).parameterAttributes(i).number("align") >= size;
    }
    return fits;
  }

  private static boolean hasShapes(Node call, String stem) {
    int count = call.argumentCount();
    long rows = number(call, count - 2);
    long columns = number(call, count - 1);
    Type matrix = call.type() == Type.VOID ? call.operand(0).type() : call.type();
    if (stem.equals("matrix.multiply")) {
      long inner = rows;
      return isMatrix(matrix, number(call, 2), columns, matrix)
          && isMatrix(call.operand(0).type(), number(call, 2), inner, matrix)
          && isMatrix(call.operand(1).type(), inner, columns, matrix);
    }
    Node stride = stem.equals("matrix.transpose") ? null : call.operand(count - 4);
    return isMatrix(matrix, rows, columns, matrix)
        && (stride == null
            || (stride.type().width() <= Long.SIZE && !Constants.isBelow(stride, (int) rows)));
  }

  private static boolean isMatrix(Type vector, long rows, long columns, Type like) {
    return !vector.isScalable()
        && vector.length() == rows * columns
        && vector.scalar() == like.scalar();
  }

  private static long number(Node call, int constant) {
    return call.operand(constant).bits().unsignedLong();
  }
}
