package dev.foldsmith.runtime.validity;

import dev.foldsmith.runtime.ir.Attribute;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What attributes and conventions ask of the whole signature of a function or a call. */
public final class SignatureRules {
  /** What a signature belongs to. */
  public enum Callee {
    ORDINARY,
    INTRINSIC,
    ASSEMBLY
  }

  /** At most one parameter may have each of these. */
  private static final List<String> UNIQUE =
      List.of("sret", "returned", "nest", "swiftself", "swiftasync", "swifterror");

  /** The bit of the first of those. */
  private static final int STRUCT_RETURN = 1;

  private static final List<String> WITHOUT_VARIADICS =
      List.of(
          "fastcc",
          "coldcc",
          "intel_ocl_bicc",
          "ptx_kernel",
          "ptx_device",
          "amdgpu_kernel",
          "spir_kernel");

  private final DataLayout layout;
  private final Type type;
  private final Attributes ofFunction;
  private final Callee kind;
  private int seen;

  private SignatureRules(DataLayout layout, Type type, Attributes ofFunction, Callee kind) {
    this.layout = layout;
    this.type = type;
    this.ofFunction = ofFunction;
    this.kind = kind;
  }

  /** What is wrong with a function that is no intrinsic, or null. */
  public static @Nullable String fault(Global function) {
    Type type = function.valueType();
    Attributes attributes = function.attributes();
    SignatureRules rules =
        new SignatureRules(function.module().dataLayout(), type, attributes, Callee.ORDINARY);
    for (int i = 0; i < type.parameterCount(); i++) {
      Attributes parameter = function.parameterAttributes(i);
      String fault =
          !parameter.bindsSignature() ? null : rules.ofParameter(i, type.parameter(i), parameter);
      if (fault != null || isForIntrinsics(type.parameter(i))) {
        return fault != null ? fault : "only an intrinsic may take a " + type.parameter(i);
      }
    }
    if (isForIntrinsics(type.result())) {
      return "only an intrinsic may return a " + type.result();
    } else if ((rules.seen & STRUCT_RETURN) != 0 && type.result() != Type.VOID) {
      return "a function with an 'sret' parameter must return void";
    } else if (type.isVariadic() && WITHOUT_VARIADICS.contains(function.convention())) {
      return "a " + function.convention() + " function cannot be variadic";
    } else if (function.convention().equals("x86_intrcc")
        && type.parameterCount() > 0
        && !function.parameterAttributes(0).has("byval")) {
      return "the first parameter of an x86_intrcc function must be 'byval'";
    } else if (!attributes.bindsSignature()) {
      return null;
    } else if (attributes.has("builtin")) {
      return "only a call may be 'builtin'";
    } else if (attributes.has("jumptable") && function.property("unnamed_addr") == null) {
      return "'jumptable' needs 'unnamed_addr'";
    }
    return rules.ofAllocationSize();
  }

  static boolean isForIntrinsics(Type type) {
    return type == Type.TOKEN || type == Type.X86_AMX;
  }

  /** What is wrong with a call, or null. */
  public static @Nullable String fault(
      CallSite site, List<Type> arguments, Callee kind, DataLayout layout) {
    SignatureRules rules = new SignatureRules(layout, site.functionType(), site.attributes(), kind);
    for (int i = 0; i < arguments.size(); i++) {
      String fault =
          site.parameterAttributes(i).bindsSignature()
              ? rules.ofParameter(i, arguments.get(i), site.parameterAttributes(i))
              : null;
      if (fault != null) {
        return fault;
      }
    }
    Global callee = site.callee();
    if (site.attributes().has("jumptable")) {
      return "a call cannot be 'jumptable'";
    } else if (site.attributes().has("preallocated")
        && (callee == null || !callee.name().equals("llvm.call.preallocated.arg"))) {
      return "only a call of llvm.call.preallocated.arg may be 'preallocated'";
    }
    return site.attributes().has("speculatable") && (callee == null || !isSpeculatable(callee))
        ? "a call may be 'speculatable' only if its callee is"
        : rules.ofAllocationSize();
  }

  private static boolean isSpeculatable(Global callee) {
    Op op = callee.intrinsic();
    return op == null ? callee.attributes().has("speculatable") : !op.isStrict();
  }

  private @Nullable String ofParameter(int index, Type parameter, Attributes attributes) {
    int earlier = seen;
    for (Attribute attribute : attributes.all()) {
      String name = attribute.name();
      if (attribute.bindsSignature()) {
        int bit = UNIQUE.contains(name) ? 1 << UNIQUE.indexOf(name) : 0;
        String fault =
            (earlier & bit) != 0 ? "may be on only one parameter" : wanted(name, index, parameter);
        Type held = attribute.type();
        if (held != null && !name.equals("elementtype") && !SizedTypes.isSized(held)) {
          fault = "needs a type that has a size";
        } else if (held != null
            && !name.equals("elementtype")
            && !name.equals("sret")
            && isHuge(held)) {
          fault = "needs a type of less than 4 GB";
        }
        if (fault != null) {
          return "'" + name + "' " + fault;
        }
        seen |= bit;
      }
    }
    return null;
  }

  private @Nullable String wanted(String attribute, int index, Type parameter) {
    boolean isFixed = index < type.parameterCount();
    return switch (attribute) {
      case "sret" -> index < 2 && isFixed ? null : "must be on the first or second parameter";
      case "returned" -> isLike(parameter, type.result()) ? null : "needs the type of the result";
      case "inalloca" ->
          index == type.parameterCount() - 1 || !isFixed ? null : "must be on the last parameter";
      case "immarg" -> kind == Callee.INTRINSIC || !isFixed ? null : "is only for intrinsics";
      case "elementtype" -> kind != Callee.ORDINARY || !isFixed ? null : "is only for intrinsics";
      case "writable" ->
          !isFixed || (ofFunction.memory() & Attributes.WRITES_ARGUMENTS) != 0
              ? null
              : "needs a function that may write through its arguments";
      default -> null;
    };
  }

  private boolean isHuge(Type held) {
    return layout.hasFixedSize(held) && layout.allocationSize(held) >>> Integer.SIZE != 0;
  }

  private static boolean isLike(Type a, Type b) {
    return a == b
        || (a.isVector() && b.isVector() && a.length() * a.width() == b.length() * b.width());
  }

  private @Nullable String ofAllocationSize() {
    String indices = ofFunction.value("allocsize");
    if (indices != null) {
      for (String each : indices.split(",", -1)) {
        long index = Long.parseLong(each);
        if (index >= type.parameterCount() || !type.parameter((int) index).isInteger()) {
          return "'allocsize' must name integer parameters";
        }
      }
    }
    return null;
  }
}
