package dev.foldsmith.runtime.analysis;

import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opaque;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FpClasses;

/** The answers about constants and the addresses of globals. */
final class ConstantFacts {
  private ConstantFacts() {}

  /** {@code type} is the constant's, with an integer in the place of a pointer. */
  static Bits answer(Analysis analysis, Node constant, Type type, Function function) {
    return switch (constant.op()) {
      case CONSTANT -> ofNumber(analysis, constant.bits(), type);
      case NULL -> ofNumber(analysis, Bits.of(type.width(), 0), type);
      case COMPOSITE -> ofMembers(analysis, constant, type, function);
      case GLOBAL -> ofGlobal(analysis, constant, type, function);
      case ZERO -> analysis.isDefinedness() ? Bits.TRUE : analysis.nothing(type);
      case POISON -> analysis == Analysis.NOT_UNDEF ? Bits.TRUE : analysis.nothing(type);
      case UNDEF -> analysis == Analysis.NOT_POISON ? Bits.TRUE : analysis.nothing(type);
      case OPAQUE -> ofExpression(analysis, constant, type, function);
      default -> analysis.nothing(type);
    };
  }

  /** What is known of a pointer is known of its address. */
  private static Bits ofExpression(Analysis analysis, Node constant, Type type, Function function) {
    Opaque what = constant.opaque();
    if (what.op() != Op.PTRTOINT || constant.type().isVector()) {
      return analysis.nothing(type);
    }
    Node pointer = constant.operand(0);
    Type address = Type.integer(function.module().dataLayout().pointerWidth(pointer.type()));
    if (analysis == Analysis.ZEROS) {
      return answer(analysis, pointer, address, function).zextOrTrunc(type.width());
    }
    return analysis.isDefinedness() || (analysis == Analysis.NON_ZERO && type == address)
        ? answer(analysis, pointer, address, function)
        : analysis.nothing(type);
  }

  private static Bits ofNumber(Analysis analysis, Bits bits, Type type) {
    return switch (analysis) {
      case ZEROS -> bits.not();
      case ONES, UNSIGNED_MIN, UNSIGNED_MAX, SIGNED_MIN, SIGNED_MAX -> bits;
      case SIGN_BITS -> bits.signBits();
      case NEVER_CLASSES ->
          Bits.of(FpClasses.WIDTH, FpClasses.ALL).andNot(type.format().classOf(bits));
      case NON_ZERO -> Bits.of(bits.isTrue());
      case AT_MOST_ONE_BIT -> bits.isZero().or(bits.isPowerOfTwo());
      case NOT_POISON, NOT_UNDEF -> Bits.TRUE;
    };
  }

  private static Bits ofMembers(Analysis analysis, Node constant, Type type, Function function) {
    if (constant.type().isAggregate() && !analysis.isDefinedness()) {
      return analysis.nothing(type);
    }
    Bits common = null;
    for (int i = 0; i < constant.operandCount(); i++) {
      Node member = constant.operand(i);
      if (member.op() != Op.POISON || analysis.isDefinedness()) {
        Type memberType = constant.type().isVector() ? type : member.type();
        Bits answer =
            member.op() == Op.NULL && analysis.isDefinedness()
                ? Bits.TRUE
                : answer(analysis, member, memberType, function);
        common = common == null ? answer : analysis.either(common, answer);
      }
    }
    return common == null ? analysis.nothing(type) : common;
  }

  private static Bits ofGlobal(Analysis analysis, Node address, Type type, Function function) {
    Global global = address.global();
    boolean isVariable = global.kind() == Global.Kind.VARIABLE || global.isConstant();
    return switch (analysis) {
      case NOT_POISON, NOT_UNDEF -> Bits.TRUE;
      case NON_ZERO ->
          Bits.of(
              (isVariable || global.isFunction())
                  && global.linkage() != Global.Linkage.EXTERN_WEAK
                  && !global.isAbsolute()
                  && function.nullIsInvalid(address.type()));
      case ZEROS -> Annotations.zerosOfAlignment(isVariable ? global.alignment() : 0, type);
      default -> analysis.nothing(type);
    };
  }
}
