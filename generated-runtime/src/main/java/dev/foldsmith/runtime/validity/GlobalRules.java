package dev.foldsmith.runtime.validity;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Global.Linkage;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a global's linkage and kind ask of it, which is known only once the module is read. */
public final class GlobalRules {
  private static final List<String> LISTS =
      List.of("llvm.used", "llvm.compiler.used", "llvm.global_ctors", "llvm.global_dtors");

  private final boolean mentionsIntrinsics;
  private final Map<Global, Global> reachedFrom = new HashMap<>();
  private final Set<Global> misdeclared = new HashSet<>();

  private GlobalRules(boolean mentionsIntrinsics) {
    this.mentionsIntrinsics = mentionsIntrinsics;
  }

  /**
   * Checks all but the functions that have a body, which are checked with that.
   *
   * @param mentionsIntrinsics whether any of their initializers may name an intrinsic
   * @return the intrinsics that are declared with a wrong type, a fault only once they are called
   */
  public static Set<Global> check(List<Global> globals, boolean mentionsIntrinsics) {
    GlobalRules rules = new GlobalRules(mentionsIntrinsics);
    for (int i = 0, count = globals.size(); i < count; i++) {
      Global global = globals.get(i);
      if (global.isDeclaration() || !global.isFunction()) {
        rules.check(global);
      }
    }
    return rules.misdeclared;
  }

  private void check(Global global) {
    if (global.isFunction() && global.isIntrinsic() && !IntrinsicSignatures.admit(global, true)) {
      misdeclared.add(global);
    }
    String fault = global.isFunction() ? ofFunction(global) : ofOther(global);
    if (fault != null) {
      throw new Violation(global.position(), fault);
    }
  }

  /** What is wrong with the header of a function, or null. */
  public static @Nullable String ofFunction(Global function) {
    String fault = ofLinkage(function);
    Node personality = function.personality();
    if (personality != null && function.isDeclaration()) {
      fault = " is only declared, so it has no personality";
    } else if (personality != null && holdsIntrinsic(personality)) {
      fault = " takes the address of an intrinsic";
    }
    // LLVM gives an intrinsic its own attributes, whatever is written.
    return fault != null
        ? function + fault
        : function.isIntrinsic() ? null : SignatureRules.fault(function);
  }

  private @Nullable String ofOther(Global global) {
    String fault = ofLinkage(global);
    if (fault == null) {
      fault =
          global.kind() == Global.Kind.ALIAS
              ? ofAlias(global)
              : global.kind() == Global.Kind.IFUNC ? ofIfunc(global) : ofVariable(global);
    }
    if (fault == null && mentionsIntrinsics) {
      Node value = global.initializer();
      fault = value != null && holdsIntrinsic(value) ? " takes the address of an intrinsic" : null;
    }
    return fault == null ? null : global + fault;
  }

  private static boolean holdsIntrinsic(Node constant) {
    boolean holds = isIntrinsic(constant);
    for (int i = 0; !holds && i < constant.operandCount(); i++) {
      holds = holdsIntrinsic(constant.operand(i));
    }
    return holds;
  }

  public static boolean isIntrinsic(Node value) {
    return value.op() == Op.GLOBAL && value.global().isIntrinsic() && value.global().isFunction();
  }

  private static boolean isElsewhere(Global global) {
    return global.isDeclaration() || global.linkage() == Linkage.AVAILABLE_EXTERNALLY;
  }

  private static @Nullable String ofLinkage(Global global) {
    Linkage linkage = global.linkage();
    boolean isElsewhere = isElsewhere(global);
    if ((isElsewhere || linkage == Linkage.COMMON) && global.property("comdat") != null) {
      return " is not defined here for the linker, so it cannot be in a comdat";
    }
    boolean isLocal = linkage == Linkage.PRIVATE || linkage == Linkage.INTERNAL;
    if (global.property("dllimport") != null) {
      return isElsewhere
              && global.property("dso_local") == null
              && global.property("hidden") == null
              && global.property("protected") == null
          ? null
          : " is dllimport, so it must be external, of default visibility and not dso_local";
    }
    return global.property("dllexport") != null && (isLocal || global.property("hidden") != null)
        ? " is dllexport, so it cannot be private, internal or hidden"
        : null;
  }

  private static @Nullable String ofVariable(Global global) {
    Type type = global.valueType();
    String fault = isList(global) && !global.isDeclaration() ? ofList(global) : null;
    if (fault != null) {
      return fault;
    } else if (type.isScalable() || type == Type.TOKEN) {
      return " cannot have type " + type;
    } else if (global.linkage() == Linkage.APPENDING) {
      return type.kind() == Type.Kind.ARRAY ? null : " is appending, so it must be an array";
    }
    Node value = global.linkage() == Linkage.COMMON ? global.initializer() : null;
    return value != null && (global.isConstant() || !Constants.isZero(value))
        ? " is common, so it must be a variable that starts as zero"
        : null;
  }

  /** Whether it is one of the lists that LLVM gives a meaning. */
  static boolean isList(Global global) {
    return global.isIntrinsic() && LISTS.contains(global.name());
  }

  private static @Nullable String ofList(Global list) {
    boolean isUsed = list.name().endsWith(".used");
    if (list.linkage() != Linkage.APPENDING || list.valueType().kind() != Type.Kind.ARRAY) {
      return " must be an appending array";
    }
    Type entry = list.valueType().member(0);
    if (!isUsed) {
      return entry.kind() == Type.Kind.STRUCT
              && entry.length() == 3
              && entry.member(0) == Type.I32
              && entry.member(1).isPointer()
              && entry.member(2).isPointer()
          ? null
          : " must hold entries of type { i32, ptr, ptr }";
    }
    Node members = Objects.requireNonNull(list.initializer());
    boolean fits = entry.isPointer() && members.operandCount() > 0;
    for (int i = 0; fits && i < members.operandCount(); i++) {
      Global member = base(members.operand(i));
      fits = member != null && !member.name().isEmpty();
    }
    return fits ? null : " must list named globals";
  }

  private static @Nullable Global base(@Nullable Node address) {
    Node at = address;
    while (at != null && at.operandCount() > 0) {
      at = at.operand(0);
    }
    return at != null && at.op() == Op.GLOBAL ? at.global() : null;
  }

  private static boolean mayStandIn(Global global) {
    return global.linkage() != Linkage.COMMON
        && global.linkage() != Linkage.APPENDING
        && global.linkage() != Linkage.EXTERN_WEAK;
  }

  private static @Nullable String ofIfunc(Global ifunc) {
    Global resolver = base(ifunc.initializer());
    return mayStandIn(ifunc)
            && !isElsewhere(ifunc)
            && resolver != null
            && (resolver.kind() == Global.Kind.ALIAS
                || (resolver.isFunction()
                    && !isElsewhere(resolver)
                    && resolver.valueType().result().isPointer()))
        ? null
        : " needs the linkage of a definition, and a resolver that is defined and returns a pointer";
  }

  /** Follows a chain of aliases as far as one that an earlier chain has reached. */
  private @Nullable String ofAlias(Global alias) {
    Node value = Objects.requireNonNull(alias.initializer());
    if (!mayStandIn(alias) || (value.op() != Op.GLOBAL && value.op() != Op.OPAQUE)) {
      return " needs the linkage of a definition, and a global to stand for";
    }
    Global at = alias;
    while (at.kind() == Global.Kind.ALIAS) {
      Global earlier = reachedFrom.putIfAbsent(at, alias);
      if (earlier != null) {
        return earlier == alias ? " leads to a cycle of aliases" : null;
      }
      at = base(at.initializer());
      if (at == null) {
        return null;
      }
      if (at.kind() == Global.Kind.ALIAS && at.isInterposable()) {
        return " cannot stand for " + at + ", an alias that the linker may replace";
      }
    }
    if (isElsewhere(alias)) {
      return at.linkage() == alias.linkage() ? null : " must stand for a global of its linkage";
    }
    return isElsewhere(at) ? " must stand for a definition, but " + at + " is only declared" : null;
  }
}
