package dev.foldsmith.x86.lower.legalise;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.lower.Convention;
import dev.foldsmith.x86.lower.Opcodes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The intrinsics without an {@link Op}, constrained or not, that are calls of the math library. */
final class MathIntrinsics {
  private static final String CONSTRAINED = "experimental.constrained.";

  /** Those that the C library has under the same name. */
  private static final String SAME_NAME =
      " sin cos tan asin acos atan atan2 sinh cosh tanh exp exp2 exp10 log log2 log10 pow floor"
          + " ceil trunc round roundeven rint nearbyint ";

  private static final List<String> PAIRS = List.of("frexp", "modf", "sincos");

  private static final Opcode ROUND_TO_INTEGER = Opcodes.pure("cvts{0:z}2si {0}, {r}", 1);

  private final DagBuilder builder;
  private final Node call;

  /** The type of the first argument, and the one that it is computed in. */
  private final Type own;

  private final Type format;

  private MathIntrinsics(Node call, DagBuilder builder) {
    this.builder = builder;
    this.call = call;
    this.own = call.operand(0).type();
    this.format = MathLibrary.isShort(own) ? Type.FLOAT : own;
  }

  /** Takes a call whose first argument is floating-point. Null if it is none of them. */
  static @Nullable Node expand(Node call, DagBuilder builder) {
    Global callee = call.callee();
    if (callee == null || !callee.isIntrinsic() || call.hasElementType()) {
      return null;
    }
    String stem = callee.stem();
    if (call.operand(0).type().isVector()) {
      return PAIRS.contains(stem) ? pairOfVectors(call, builder) : null;
    }
    return new MathIntrinsics(call, builder)
        .expand(stem.startsWith(CONSTRAINED) ? stem.substring(CONSTRAINED.length()) : stem);
  }

  /** Calls the same intrinsic on each lane. Those calls are expanded in their turn. */
  private static Node pairOfVectors(Node call, DagBuilder builder) {
    Type type = call.type();
    Type scalars = Type.struct(false, type.member(0).scalar(), type.member(1).scalar());
    Node[] vectors = {Constants.zero(type.member(0)), Constants.zero(type.member(1))};
    Node input = call.operand(0);
    for (int lane = 0; lane < input.type().length(); lane++) {
      Node at = Constants.of(Type.I32, lane);
      Node value = builder.build(Op.EXTRACT_ELEMENT, input.type().scalar(), 0, null, input, at);
      Node both = builder.function().create(Op.CALL, scalars, 0, null, value, call.operand(1));
      builder.insert(both).setCallSite(call.callSite());
      for (int i = 0; i < vectors.length; i++) {
        Node field = Constants.of(Type.I32, i);
        Node member = builder.build(Op.EXTRACT_VALUE, scalars.member(i), 0, null, both, field);
        vectors[i] = builder.op(Op.INSERT_ELEMENT, vectors[i], member, at);
      }
    }
    return new MathIntrinsics(call, builder).pair(vectors[0], vectors[1]);
  }

  private @Nullable Node expand(String stem) {
    return switch (stem) {
      case "powi" -> {
        String name = "__powi" + MathLibrary.mode(format) + "2";
        yield narrow(builder.call(name, format, argument(0), exponent()));
      }
      case "ldexp" -> floating(stem, argument(0), exponent());
      case "lround", "llround", "lrint", "llrint" -> {
        Node rounded =
            stem.endsWith("rint") && isPlainSse()
                ? builder.machine(ROUND_TO_INTEGER, Type.I64, argument(0))
                : builder.call(MathLibrary.name(stem, format), Type.I64, argument(0));
        yield builder.resize(Op.SEXT, rounded, call.type());
      }
      case "pow", "atan2" -> floating(stem, argument(0), argument(1));
      case "minnum", "maxnum" -> floating("f" + stem.substring(0, 3), argument(0), argument(1));
      case "minimum", "maximum" -> floating("f" + stem, argument(0), argument(1));
      case "frexp" -> {
        Node slot = builder.frameSlot(Integer.BYTES, Integer.BYTES);
        Node fraction = floating(stem, argument(0), slot);
        yield pair(fraction, builder.resize(Op.SEXT, builder.load(Type.I32, slot), second()));
      }
      case "modf" -> {
        Node slot = builder.frameSlot(Convention.XMM_BYTES, Convention.XMM_BYTES);
        Node fraction = floating(stem, argument(0), slot);
        yield pair(fraction, narrow(builder.load(format, slot)));
      }
      case "sincos" -> pair(floating("sin", argument(0)), floating("cos", argument(0)));
      default -> SAME_NAME.contains(" " + stem + " ") ? floating(stem, argument(0)) : null;
    };
  }

  /** A constrained call has more arguments, and must keep its place among the effects. */
  private boolean isPlainSse() {
    return call.argumentCount() == 1 && (format == Type.FLOAT || format == Type.DOUBLE);
  }

  private Node floating(String stem, Node... arguments) {
    return narrow(builder.call(MathLibrary.name(stem, format), format, arguments));
  }

  private Node argument(int index) {
    return builder.cast(Op.FPEXT, call.operand(index), format);
  }

  private Node narrow(Node value) {
    return builder.cast(Op.FPTRUNC, value, own);
  }

  private Node exponent() {
    Node value = call.operand(1);
    if (value.type().width() > Integer.SIZE) {
      throw builder.unsupported("an exponent of type " + value.type());
    }
    return builder.cast(Op.SEXT, value, Type.I32);
  }

  private Type second() {
    return call.type().member(1);
  }

  private Node pair(Node first, Node second) {
    Node empty = Constants.zero(call.type());
    Node half = builder.op(Op.INSERT_VALUE, empty, first, Constants.of(Type.I32, 0));
    return builder.op(Op.INSERT_VALUE, half, second, Constants.of(Type.I32, 1));
  }
}
