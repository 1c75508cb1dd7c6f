package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Attribute;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.validity.StrictModes;
import dev.foldsmith.runtime.validity.TypeRules;
import dev.foldsmith.runtime.validity.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** How calls of intrinsics correspond to operations, whose flags hold some of the arguments. */
final class IntrinsicCalls {
  /** Intrinsics without an operation that only compute their result. */
  private static final List<String> PURE =
      List.of(
          "vector.reduce",
          "vector.reverse",
          "experimental.vector.reverse",
          "experimental.vp.reverse",
          "vector.extract",
          "vector.insert",
          "vector.splice",
          "ptrmask",
          "powi",
          "ldexp",
          "frexp",
          "modf",
          "sincos",
          "atan2",
          "lround",
          "llround",
          "lrint",
          "llrint",
          "vscale",
          "stepvector",
          "expect",
          "objectsize",
          "is.constant",
          "smul.fix",
          "umul.fix",
          "threadlocal.address",
          "strip.invariant.group",
          "get.active.lane.mask");

  /** Those that must stay in place, but change nothing that a load could see. */
  private static final List<String> MARKERS =
      List.of("assume", "experimental.noalias.scope.decl", "sideeffect", "launder.invariant.group");

  private static final List<String> WRITERS = List.of("lifetime", "memcpy", "memmove", "memset");

  /** The attributes that can say that a function writes nothing. */
  private static final List<String> CLAIMS = List.of("memory", "readnone", "readonly");

  private IntrinsicCalls() {}

  /**
   * Gives a declaration that was typed without attributes those that LLVM would give it. LLVM
   * ignores what is typed, so a claim that one with effects has none is not believed.
   */
  static void addImpliedAttributes(Global global) {
    if (!global.isIntrinsic() || !global.isFunction()) {
      return;
    }
    Attributes typed = global.attributes();
    String memory = impliedMemory(global);
    boolean isBelied = (typed.memory() & Attributes.WRITES) == 0 && hasEffects(global, memory);
    if (typed.has("memory") && !isBelied) {
      return;
    }
    List<Attribute> all = new ArrayList<>();
    for (Attribute attribute : typed.all()) {
      if (!isBelied || !CLAIMS.contains(attribute.name())) {
        all.add(attribute);
      }
    }
    if (memory != null) {
      all.add(new Attribute("nounwind", "", null));
      all.add(new Attribute("willreturn", "", null));
      all.add(new Attribute("memory", memory, null));
    }
    global.setAttributes(new Attributes(typed.toString(), all));
  }

  private static boolean hasEffects(Global global, @Nullable String memory) {
    return memory != null
        ? memory.endsWith("write")
        : global.valueType().result() == Type.VOID
            && !isNamed(global, "dbg")
            && !isNamed(global, "donothing");
  }

  private static @Nullable String impliedMemory(Global global) {
    Op op = global.intrinsic();
    if (op != null) {
      return op.isStrict() ? null : "none";
    }
    for (String stem : PURE) {
      if (isNamed(global, stem)) {
        return "none";
      }
    }
    for (String stem : MARKERS) {
      if (isNamed(global, stem)) {
        return "inaccessiblemem:readwrite";
      }
    }
    for (String stem : WRITERS) {
      if (isNamed(global, stem)) {
        return "argmem:readwrite";
      }
    }
    return isNamed(global, "masked.load") || isNamed(global, "masked.gather") ? "read" : null;
  }

  private static boolean isNamed(Global intrinsic, String stem) {
    String name = intrinsic.name();
    int end = "llvm.".length() + stem.length();
    return name.startsWith(stem, "llvm.".length())
        && (name.length() == end || name.charAt(end) == '.');
  }

  /**
   * Checks a call whose arguments are in {@code operands}, and makes its operation's node. Returns
   * null, and leaves the operands alone, if the call says more than such a node could.
   */
  static @Nullable Node read(Global callee, CallSite site, int written, Operands operands) {
    Op op = Objects.requireNonNull(callee.intrinsic());
    Type type = site.functionType();
    int values = op.signature().operands().size();
    if ((op == Op.CTLZ || op == Op.CTTZ) && type.parameterCount() == 1) {
      return null; // An old form, which LLVM upgrades.
    }
    if (type.parameterCount() != values + extraArguments(op).size() || !fits(op, type, values)) {
      throw new Violation(callee + " cannot have type " + type);
    }
    int flags = written;
    int at = values;
    Predicate predicate = null;
    if (poisonFlag(op) != 0) {
      flags |= immediate(callee, operands.values[at]).isTrue() ? poisonFlag(op) : 0;
    } else if (op == Op.IS_FPCLASS && immediate(callee, operands.values[1]).unsignedLong() > 1023) {
      throw new Violation("the mask of " + callee + " must be below 1024");
    } else if (op.isStrict()) {
      if (op.hasPredicate()) {
        predicate = predicate(operands.values[at++]);
      } else if (rounds(op)) {
        flags |=
            choice(StrictModes.ROUNDINGS, operands.values[at++], "rounding mode")
                << Flags.ROUNDING_SHIFT;
      }
      flags |=
          choice(StrictModes.EXCEPTIONS, operands.values[at], "exception mode") * Flags.MAY_TRAP;
    }
    if ((flags & ~op.allowedFlags()) != 0
        || !site.bundles().isEmpty()
        || !site.convention().isEmpty()
        || site.tail() == CallSite.Tail.MUST_TAIL
        || callee.address().type() != Type.PTR
        || type.result().scalar() == Type.PPC_FP128
        || type.parameter(0).scalar() == Type.PPC_FP128) {
      return null;
    }
    operands.count = values;
    return operands.build(op, type.result(), flags, predicate);
  }

  private static boolean fits(Op op, Type type, int values) {
    Type first = type.parameter(0);
    Type result = type.result();
    List<Type> extra = extraArguments(op);
    for (int i = 1; i < type.parameterCount(); i++) {
      if (type.parameter(i)
          != (i >= values ? extra.get(i - values) : op == Op.IS_FPCLASS ? Type.I32 : first)) {
        return false;
      }
    }
    boolean integers = TypeRules.isInteger(first);
    return !type.isVariadic()
        && switch (op.signature()) {
          case INT_UNARY, INT_BINARY, INT_TERNARY ->
              integers && result == first && (op != Op.BSWAP || first.width() % 16 == 0);
          case INT_ORDER ->
              integers
                  && TypeRules.isInteger(result)
                  && result.width() > 1
                  && TypeRules.sameShape(first, result);
          case INT_CHECKED -> integers && result == Type.pair(first);
          case FP_UNARY, FP_BINARY, FP_TERNARY -> TypeRules.isFloat(first) && result == first;
          case FP_TEST, FP_COMPARE ->
              TypeRules.isFloat(first) && result == first.withScalar(Type.I1);
          default -> TypeRules.canConvert(op, first, result);
        };
  }

  /** The types of the arguments that follow an operation's operands. */
  static List<Type> extraArguments(Op op) {
    if (op.isStrict()) {
      return op.hasPredicate() || rounds(op)
          ? List.of(Type.METADATA, Type.METADATA)
          : List.of(Type.METADATA);
    }
    return poisonFlag(op) == 0 ? List.of() : List.of(Type.I1);
  }

  /** Writes those arguments, each after a comma. */
  static void writeExtraArguments(Output out, Node node) {
    Op op = node.op();
    if (poisonFlag(op) != 0) {
      out.put(node.has(poisonFlag(op)) ? ", i1 true" : ", i1 false");
    } else if (op.isStrict()) {
      if (op.hasPredicate()) {
        writeString(out, node.predicate().spelling());
      } else if (rounds(op)) {
        writeString(
            out,
            StrictModes.ROUNDINGS.get((node.flags() & Flags.ROUNDING) >> Flags.ROUNDING_SHIFT));
      }
      writeString(
          out,
          StrictModes.EXCEPTIONS.get(
              node.has(Flags.STRICT_EXCEPTIONS) ? 2 : node.has(Flags.MAY_TRAP) ? 1 : 0));
    }
  }

  private static void writeString(Output out, String text) {
    out.put(", metadata !\"").put(text).put('"');
  }

  private static int poisonFlag(Op op) {
    return op.allowedFlags() & (Flags.ZERO_POISON | Flags.MIN_POISON);
  }

  private static boolean rounds(Op strict) {
    return strict.signature() != Signature.FP_WIDEN && strict.signature() != Signature.FP_TO_INT;
  }

  private static Bits immediate(Global callee, Node argument) {
    if (argument.op() != Op.CONSTANT) {
      throw new Violation("the last argument of " + callee + " must be a number");
    }
    return argument.bits();
  }

  private static int choice(List<String> choices, Node argument, String what) {
    String text = StrictModes.string(argument);
    if (text.isEmpty() || !choices.contains(text)) {
      throw new Violation("'" + text + "' is no " + what);
    }
    return choices.indexOf(text);
  }

  private static Predicate predicate(Node argument) {
    String text = StrictModes.string(argument);
    for (Predicate each : Predicate.values()) {
      if (each.isFloat()
          && each != Predicate.F_TRUE
          && each != Predicate.F_FALSE
          && each.spelling().equals(text)) {
        return each;
      }
    }
    throw new Violation("'" + text + "' is no predicate of a constrained comparison");
  }
}
