package dev.foldsmith.runtime.analysis;

import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FpClasses;
import java.math.BigInteger;

/** What a node says of itself, in its attributes, metadata and fast-math flags. */
final class Annotations {
  private Annotations() {}

  /** {@code type} is the node's, with an integer in the place of a pointer. */
  static Bits answer(Analysis analysis, Node node, Type type, Function function) {
    Bits answer = analysis.nothing(type);
    Op op = node.op();
    if (op == Op.ARGUMENT) {
      return improve(analysis, answer, function.argumentAttributes(node), node, type, function);
    }
    if (op == Op.ALLOCA) {
      return switch (analysis) {
        case NOT_POISON, NOT_UNDEF -> Bits.TRUE;
        case NON_ZERO -> Bits.of(function.nullIsInvalid(node.type()));
        case ZEROS -> zerosOfAlignment(node.alignment(), type);
        default -> answer;
      };
    }
    if (analysis == Analysis.NEVER_CLASSES) {
      answer = Bits.of(FpClasses.WIDTH, Definedness.excludedByFlags(node));
    }
    CallSite site = node.callSite();
    if (site != null) {
      answer = improve(analysis, answer, site.returnAttributes(), node, type, function);
      Global callee = op == Op.CALL || op == Op.INVOKE ? node.callee() : null;
      if (callee != null) {
        answer = improve(analysis, answer, callee.returnAttributes(), node, type, function);
        if (callee.isIntrinsic() && type.isInteger() && callee.name().startsWith("llvm.vscale")) {
          answer = analysis.both(answer, ofVscale(analysis, type, function));
        }
      }
    }
    return node.attachments() != null && (site != null || op == Op.LOAD)
        ? analysis.both(answer, ofMetadata(analysis, node, type))
        : answer;
  }

  /** It is never zero. Under {@code vscale_range} it is a power of two within those bounds. */
  private static Bits ofVscale(Analysis analysis, Type type, Function function) {
    String range = function.attributes().value("vscale_range");
    if (range == null || analysis == Analysis.AT_MOST_ONE_BIT) {
      boolean holds =
          analysis == Analysis.NON_ZERO || (range != null && analysis == Analysis.AT_MOST_ONE_BIT);
      return holds ? Bits.TRUE : analysis.nothing(type);
    }
    int comma = range.indexOf(',');
    long least = Long.parseLong(comma < 0 ? range : range.substring(0, comma));
    long most = Long.parseLong(range.substring(comma + 1));
    if (least == 0 || Long.SIZE - Long.numberOfLeadingZeros(least | most) >= type.width()) {
      return analysis.nothing(type);
    }
    Bits end = Bits.of(type.width(), most == 0 ? 0 : most + 1);
    return ofRange(analysis, Bits.of(type.width(), least), end, type);
  }

  static Bits zerosOfAlignment(long alignment, Type type) {
    return Bits.of(type.width(), Math.max(alignment, 1) - 1);
  }

  private static Bits improve(
      Analysis analysis, Bits soFar, Attributes given, Node node, Type type, Function function) {
    if (given.isEmpty()) {
      return soFar;
    }
    boolean isPointer = node.type().scalar().isPointer();
    Bits answer;
    if (analysis.isDefinedness()) {
      answer = Bits.of(given.has("noundef"));
    } else if (analysis == Analysis.NEVER_CLASSES) {
      answer = Bits.of(FpClasses.WIDTH, given.number("nofpclass"));
    } else if (isPointer && analysis == Analysis.NON_ZERO) {
      boolean pointsAtMemory = given.number("dereferenceable") != 0 || given.has("byval");
      answer =
          Bits.of(given.has("nonnull") || (pointsAtMemory && function.nullIsInvalid(node.type())));
    } else if (isPointer && analysis == Analysis.ZEROS) {
      answer = zerosOfAlignment(given.number("align"), type);
    } else {
      String range = given.value("range");
      if (range == null || !type.scalar().isInteger()) {
        return soFar;
      }
      int comma = range.indexOf(',');
      answer =
          ofRange(
              analysis,
              bound(range, 0, comma, type),
              bound(range, comma + 1, range.length(), type),
              type);
    }
    return analysis.both(soFar, answer);
  }

  private static Bits bound(String range, int start, int end, Type type) {
    return type.width() <= Long.SIZE
        ? Bits.of(type.width(), Long.parseLong(range, start, end, 10))
        : Bits.of(type.width(), new BigInteger(range.substring(start, end)));
  }

  private static Bits ofMetadata(Analysis analysis, Node node, Type type) {
    if (analysis.isDefinedness()) {
      return Bits.of(node.op() == Op.LOAD && node.metadata("noundef") != null);
    }
    if (node.type().isPointer()) {
      Metadata aligned = analysis == Analysis.ZEROS ? node.metadata("align") : null;
      Node bytes = aligned == null || aligned.size() != 1 ? null : aligned.value(0);
      if (bytes != null && bytes.op() == Op.CONSTANT && node.op() == Op.LOAD) {
        return zerosOfAlignment(Long.lowestOneBit(bytes.bits().unsignedLong()), type);
      }
      return analysis == Analysis.NON_ZERO
          ? Bits.of(node.op() == Op.LOAD && node.metadata("nonnull") != null)
          : analysis.nothing(type);
    }
    Metadata ranges = node.metadata("range");
    Bits common = null;
    for (int i = 0; ranges != null && i + 1 < ranges.size(); i += 2) {
      Node from = ranges.value(i);
      Node to = ranges.value(i + 1);
      if (from == null || to == null || !isBound(from, type) || !isBound(to, type)) {
        return analysis.nothing(type);
      }
      Bits answer = ofRange(analysis, from.bits(), to.bits(), type);
      common = common == null ? answer : analysis.either(common, answer);
    }
    return common == null ? analysis.nothing(type) : common;
  }

  private static boolean isBound(Node bound, Type type) {
    return bound.op() == Op.CONSTANT && bound.type() == type.scalar() && bound.type().isInteger();
  }

  /** What holds of every value from {@code from} up to but not including {@code to}, wrapping. */
  static Bits ofRange(Analysis analysis, Bits from, Bits to, Type type) {
    Bits nothing = analysis.nothing(type);
    Bits last = to.minus(to.constant(1));
    boolean unsigned = from.ule(last).isTrue();
    boolean signed = from.sle(last).isTrue();
    return switch (analysis) {
      case ZEROS -> unsigned ? from.xor(last).leadingZeros().highBits().andNot(from) : nothing;
      case ONES -> unsigned ? from.xor(last).leadingZeros().highBits().and(from) : nothing;
      case SIGN_BITS -> signed ? from.signBits().umin(last.signBits()) : nothing;
      case UNSIGNED_MIN -> unsigned ? from : nothing;
      case UNSIGNED_MAX -> unsigned ? last : nothing;
      case SIGNED_MIN -> signed ? from : nothing;
      case SIGNED_MAX -> signed ? last : nothing;
      case NON_ZERO -> Bits.of(unsigned && from.isTrue());
      case AT_MOST_ONE_BIT -> Bits.of(unsigned && last.atMost(3) < 3);
      case NEVER_CLASSES, NOT_POISON, NOT_UNDEF -> nothing;
    };
  }
}
