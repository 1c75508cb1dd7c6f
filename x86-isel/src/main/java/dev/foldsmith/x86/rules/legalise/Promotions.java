package dev.foldsmith.x86.rules.legalise;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Stage.LEGALISE;
import static dev.foldsmith.runtime.ir.Op.ADD;
import static dev.foldsmith.runtime.ir.Op.AND;
import static dev.foldsmith.runtime.ir.Op.ASHR;
import static dev.foldsmith.runtime.ir.Op.ICMP;
import static dev.foldsmith.runtime.ir.Op.LSHR;
import static dev.foldsmith.runtime.ir.Op.MUL;
import static dev.foldsmith.runtime.ir.Op.OR;
import static dev.foldsmith.runtime.ir.Op.SELECT;
import static dev.foldsmith.runtime.ir.Op.SEXT;
import static dev.foldsmith.runtime.ir.Op.SHL;
import static dev.foldsmith.runtime.ir.Op.SUB;
import static dev.foldsmith.runtime.ir.Op.UDIV;
import static dev.foldsmith.runtime.ir.Op.XOR;
import static dev.foldsmith.runtime.ir.Op.ZEXT;

import dev.foldsmith.dsl.AnyOf;
import dev.foldsmith.dsl.Binary;
import dev.foldsmith.dsl.Bool;
import dev.foldsmith.dsl.Bounded;
import dev.foldsmith.dsl.Cast;
import dev.foldsmith.dsl.Dsl;
import dev.foldsmith.dsl.Fold;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.IntType;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Pred;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Widths;
import dev.foldsmith.runtime.ir.Op;

/**
 * Does an integer operation at the next width that has it. The bits above a narrow value are
 * garbage, so an operand is extended only if they could reach the result.
 */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
final class Promotions {
  /** The widths that have every operation. The first that is wide enough is taken. */
  enum Register {
    LONG(I32),
    QUAD(I64);

    final IntType type;

    Register(IntType type) {
      this.type = type;
    }
  }

  /** An operation, and what each operand needs above its own bits. */
  enum Promoted {
    SUM(ADD, Dsl::add, Dsl::anyext, Dsl::anyext),
    DIFFERENCE(SUB, Dsl::sub, Dsl::anyext, Dsl::anyext),
    PRODUCT(MUL, Dsl::mul, Dsl::zext, Dsl::zext),
    BOTH(AND, Dsl::and, Dsl::anyext, Dsl::anyext),
    EITHER(OR, Dsl::or, Dsl::anyext, Dsl::anyext),
    ONE_OF(XOR, Dsl::xor, Dsl::anyext, Dsl::anyext),
    LEFT(SHL, Dsl::shl, Dsl::anyext, Dsl::zext),
    RIGHT(LSHR, Dsl::lshr, Dsl::zext, Dsl::zext),
    SIGNED_RIGHT(ASHR, Dsl::ashr, Dsl::sext, Dsl::zext);

    final Op name;
    final Binary<Int> op;
    final Cast left;
    final Cast right;

    Promoted(Op name, Binary<Int> op, Cast left, Cast right) {
      this.name = name;
      this.op = op;
      this.left = left;
      this.right = right;
    }
  }

  /** A division, and the extension that keeps its operands' values. */
  enum Divided {
    QUOTIENT(Dsl::udiv, Dsl::zext),
    REMAINDER(Dsl::urem, Dsl::zext),
    SIGNED_QUOTIENT(Dsl::sdiv, Dsl::sext),
    SIGNED_REMAINDER(Dsl::srem, Dsl::sext);

    final Binary<Int> op;
    final Cast extend;

    Divided(Binary<Int> op, Cast extend) {
      this.op = op;
      this.extend = extend;
    }
  }

  /**
   * x * y, of bytes → a product of 32 bits. Odd widths are rare, and extended to be proved quickly.
   */
  @Fold(on = LEGALISE)
  Rule byteProduct(@Widths(8) Int x, Int y) {
    return match(mul(x, y)).to(trunc(mul(anyext(x, I32), anyext(y, I32))));
  }

  /** x op y → trunc (ext x op ext y) */
  @Fold(on = LEGALISE)
  Rule binary(Promoted p, Register r, @Widths(max = 63) Int x, Int y) {
    return match(p.op.of(lacking(p.name, x), y))
        .to(trunc(p.op.of(p.left.of(x, r.type), p.right.of(y, r.type))));
  }

  /** x / y → trunc (ext x / ext y) */
  @Fold(on = LEGALISE)
  @Bounded(upTo = 6, because = "the solver cannot relate wide dividers")
  Rule division(Divided d, Register r, @Widths(max = 63) Int x, Int y) {
    return match(d.op.of(narrow(x), y))
        .to(trunc(d.op.of(d.extend.of(x, r.type), d.extend.of(y, r.type))));
  }

  /** x < y → ext x < ext y */
  @Fold(on = LEGALISE)
  Rule comparison(Register r, Pred p, @Widths(max = 63) Int x, Int y) {
    return match(icmp(p, lacking(ICMP, x), y))
        .when(p.isSigned().not())
        .to(icmp(p, zext(x, r.type), zext(y, r.type)))
        .otherwise(icmp(p, sext(x, r.type), sext(y, r.type)));
  }

  /** c ? x : false → c & x */
  @Fold(on = LEGALISE)
  Rule conjunction(Bool c, Bool x) {
    return match(select(c, x, FALSE)).to(and(c, freeze(x)));
  }

  /** c ? true : x → c | x */
  @Fold(on = LEGALISE)
  Rule disjunction(Bool c, Bool x) {
    return match(select(c, TRUE, x)).to(or(c, freeze(x)));
  }

  /** c ? x : y → trunc (c ? ext x : ext y) */
  @Fold(on = LEGALISE)
  Rule choice(Register r, Bool c, @Widths(max = 63) Int x, Int y) {
    return match(select(c, lacking(SELECT, x), y))
        .to(trunc(select(c, anyext(x, r.type), anyext(y, r.type))));
  }

  /** An extension to an odd width → one to a register's, truncated */
  @Fold(on = LEGALISE)
  Rule extensionToOddWidth(
      @AnyOf({ZEXT, SEXT}) Cast extend, Register r, Int x, @Widths(max = 63) IntType to) {
    Int wide = extend.of(x, to);
    return match(lacking(ADD, wide)).to(trunc(extend.of(x, r.type), to));
  }

  /** zext x, from an odd width → x & mask */
  @Fold(on = LEGALISE)
  Rule zeroExtensionFromOddWidth(
      @Widths(min = 2, max = 63) Int x, @Widths({8, 16, 32, 64}) IntType to) {
    return match(zext(lacking(ADD, x), to)).to(and(anyext(x, to), widthOf(x).zext(to).lowBits()));
  }

  /** sext x, from an odd width → up to the top, and down again */
  @Fold(on = LEGALISE)
  Rule signExtensionFromOddWidth(
      @Widths(min = 2, max = 63) Int x, @Widths({8, 16, 32, 64}) IntType to) {
    return match(sext(lacking(ADD, x), to))
        .to(ashr(shl(anyext(x, to), spare(x, to)), spare(x, to)));
  }

  /** Matches a value at whose type the target lacks an operation. */
  static Int lacking(Op op, Int x) {
    return where(x, isLegal(op, x).not());
  }

  /** Matches a value that is not of 32 or 64 bits, the only widths that can be divided. */
  static Int narrow(Int x) {
    return lacking(UDIV, x);
  }

  /** How many bits a wider type has above those of x. */
  static IntConst spare(Int x, IntType wide) {
    return widthOf(wide).minus(widthOf(x).zext(wide));
  }
}
