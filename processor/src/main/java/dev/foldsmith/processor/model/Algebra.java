package dev.foldsmith.processor.model;

import dev.foldsmith.dsl.Flag;
import dev.foldsmith.prover.claim.Chains;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Prints the parts of a claim as algebra, for diagnostics, comments and the catalogue. */
public final class Algebra {
  private static final Map<Op, String> INFIX =
      Map.ofEntries(
          Map.entry(Op.ADD, "+"),
          Map.entry(Op.SUB, "-"),
          Map.entry(Op.MUL, "*"),
          Map.entry(Op.AND, "&"),
          Map.entry(Op.OR, "|"),
          Map.entry(Op.XOR, "^"),
          Map.entry(Op.SHL, "<<"),
          Map.entry(Op.FADD, "+"),
          Map.entry(Op.FSUB, "-"),
          Map.entry(Op.FMUL, "*"),
          Map.entry(Op.FDIV, "/"));

  private Algebra() {}

  public static String of(Expr expr) {
    if (expr instanceof Expr.Operation node) {
      return node(node);
    } else if (expr instanceof Expr.Nested tree) {
      return name(tree.op()) + "(..." + list(tree.leaves()) + "...)";
    } else if (expr instanceof Expr.Variable variable) {
      return variable.name();
    } else if (expr instanceof Expr.Static word) {
      return word(word);
    }
    return expr instanceof Expr.Poison ? "poison" : "undef";
  }

  /** An operation's name without the prefixes of its intrinsic. */
  public static String name(Op op) {
    return op.spelling().replace("llvm.", "").replace("experimental.constrained.", "strict.");
  }

  /** The constant of {@link Flag} that has this bit. */
  public static Flag flag(int bit) {
    return Arrays.stream(Flag.values()).filter(flag -> flag.bit() == bit).findFirst().orElseThrow();
  }

  private static String node(Expr.Operation node) {
    List<Expr> operands = new ArrayList<>(Chains.values(node));
    Expr chain = Chains.input(node);
    if (chain != null) {
      operands.add(0, chain);
    }
    String flags = flags(node);
    if (node.op() == Op.FNEG && flags.isEmpty()) {
      return "-" + operand(operands.get(0));
    }
    String infix = INFIX.get(node.op());
    if (infix != null) {
      return operand(operands.get(0)) + " " + infix + flags + " " + operand(operands.get(1));
    }
    List<String> arguments = new ArrayList<>();
    if (node.predicate() != null) {
      arguments.add(of(node.predicate()));
    }
    arguments.add(list(operands));
    boolean isCast =
        node.op().form() == Op.Form.CAST && node.op().signature() != Signature.INT_TO_PTR;
    return (node.op() == Op.MACHINE ? node.name() : name(node.op()))
        + flags
        + "("
        + String.join(", ", arguments)
        + (isCast && isNamed(node.type()) ? " to " + type(node.type()) : "")
        + ")";
  }

  private static boolean isNamed(TypeRef type) {
    return !(type instanceof TypeRef.Variable variable && variable.name().startsWith("typeOf("));
  }

  /** The flags that a node always has, and with a question mark those that it may have. */
  private static String flags(Expr.Operation node) {
    List<String> words = new ArrayList<>();
    boolean isInbounds = node.flags().stream().anyMatch(flag -> flag.flag() == Flags.INBOUNDS);
    for (Expr.FlagSetting setting : node.flags()) {
      if ((setting.flag() & Flags.STRICT_MODES) != 0) {
        continue;
      }
      boolean isCopied = setting.when() != null && (setting.flag() & Flags.FAST_MATH) != 0;
      String word =
          isCopied ? "fmf?" : lowerCase(flag(setting.flag())) + (setting.when() == null ? "" : "?");
      if (!words.contains(word) && !(isInbounds && setting.flag() == Flags.NUSW)) {
        words.add(word);
      }
    }
    return words.isEmpty() ? "" : "{" + String.join(" ", words) + "}";
  }

  private static String operand(Expr expr) {
    return expr instanceof Expr.Operation node && INFIX.containsKey(node.op())
        ? "(" + of(expr) + ")"
        : of(expr);
  }

  private static String word(Expr.Static word) {
    if (word instanceof Expr.Constant constant) {
      return constant.name();
    } else if (word instanceof Expr.IntLiteral literal) {
      return literal.type().equals(Exprs.TRUTH)
          ? Boolean.toString(literal.value().testBit(0))
          : literal.value().toString();
    } else if (word instanceof Expr.FloatLiteral literal) {
      return Double.toString(literal.value());
    } else if (word instanceof Expr.PredicateLiteral literal) {
      return literal.predicate().spelling();
    } else if (word instanceof Expr.Computed computed) {
      return computed(computed);
    } else if (word instanceof Expr.Known known) {
      return lowerCase(known.analysis()) + "(" + brief(known.subject()) + ")";
    } else if (word instanceof Expr.HasFlag test) {
      return operand(test.subject())
          + " has "
          + ((test.flag() & Flags.STRICT_MODES) != 0 ? "a mode bit" : lowerCase(flag(test.flag())));
    } else if (word instanceof Expr.Hint hint) {
      String question =
          switch (hint.kind()) {
            case ONE_USE -> "hasOneUse";
            case CONSTANT -> "isConstant";
            case FRAME_SLOT -> "isFrameSlot";
            case ONLY_USED_HERE -> "isOnlyUsedHere";
          };
      return question + "(" + brief(hint.subject()) + ")";
    } else if (word instanceof Expr.Independent test) {
      return "independentOf(" + brief(test.value()) + ", " + brief(test.effect()) + ")";
    } else if (word instanceof Expr.Legal test) {
      return "isLegal(" + name(test.op()) + ")";
    }
    return "modes(" + type(((Expr.DeclaredModes) word).of()) + ")";
  }

  private static String computed(Expr.Computed computed) {
    String name = computed.computation().name();
    List<Expr.Static> arguments = computed.arguments();
    if (name.equals("bitWidth")) {
      return "width";
    } else if (name.endsWith("OrTrunc")) {
      return of(arguments.get(0)) + "." + name + "(" + type(computed.type()) + ")";
    }
    return of(arguments.get(0))
        + "."
        + name
        + "("
        + list(arguments.subList(1, arguments.size()))
        + ")";
  }

  /** A value by the author's name for it, if it has one. */
  public static String brief(Expr value) {
    return value instanceof Expr.Operation node && node.name() != null ? node.name() : of(value);
  }

  private static String type(TypeRef type) {
    return type instanceof TypeRef.Variable variable ? variable.name() : TypeSets.describe(type);
  }

  private static String list(List<? extends Expr> exprs) {
    return exprs.stream().map(Algebra::of).collect(Collectors.joining(", "));
  }

  private static String lowerCase(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT);
  }
}
