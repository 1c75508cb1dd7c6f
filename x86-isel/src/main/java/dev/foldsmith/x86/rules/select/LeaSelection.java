package dev.foldsmith.x86.rules.select;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.x86.rules.select.AddressModes.scaled;
import static dev.foldsmith.x86.rules.select.Operands.sum;

import dev.foldsmith.dsl.Address;
import dev.foldsmith.dsl.Condition;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Select;
import dev.foldsmith.dsl.Unary;
import dev.foldsmith.dsl.Widths;
import dev.foldsmith.x86.rules.instructions.Arithmetic;

/** Sums of three parts and small products, in one {@code lea}. */
@Patterns
@SuppressWarnings("ImmutableEnumChecker") // The tables are only ever read as source.
final class LeaSelection {
  /** An instruction that yields an address. */
  interface Loading {
    Int of(Address at);
  }

  /** How an operation of one width becomes an address. Garbage above 32 bits stays above them. */
  enum Lea {
    LONG(x -> anyext(as(I32, x), I64), Arithmetic::leal),
    QUAD(x -> as(I64, x), Arithmetic::leaq);

    final Unary<Int> widen;
    final Loading loading;

    Lea(Unary<Int> widen, Loading loading) {
      this.widen = widen;
      this.loading = loading;
    }

    Int of(Int base, Int index, IntConst scale, IntConst displacement) {
      return loading.of(
          address(widen.of(base), widen.of(index), scale.zext(I64), displacement.sext(I64)));
    }
  }

  /** x + (y << k) + c */
  @Select
  Rule scaledSumAndConstant(Lea lea, Int x, Int y, IntConst k, IntConst c) {
    return match(add(oneUse(add(x, oneUse(scaled(y, k)))), small(c)))
        .to(lea.of(x, y, powerOfTwo(k), c));
  }

  /** x + y + c */
  @Select
  Rule sumAndConstant(Lea lea, Int x, Int y, IntConst c) {
    return match(either(add(oneUse(add(x, y)), small(c)), add(oneUse(add(x, small(c))), y)))
        .to(lea.of(x, y, zero(typeOf(x)).plus(1), c));
  }

  /** (y << k) + c */
  @Select
  Rule scaledAndConstant(Lea lea, Int y, IntConst k, IntConst c) {
    return match(sum(scaled(y, k), small(c)))
        .to(lea.loading.of(address(lit(0), lea.widen.of(y), powerOfTwo(k).zext(I64), c.sext(I64))));
  }

  /** x + (y << k) */
  @Select
  Rule scaledSum(Lea lea, Int x, Int y, IntConst k) {
    return match(sum(x, scaled(y, k))).to(lea.of(x, y, powerOfTwo(k), zero(typeOf(x))));
  }

  /** x << 1 → x + x, which more of the processor's units can do, and into any register */
  @Select
  Rule twice(Lea lea, Int x) {
    IntConst none = zero(typeOf(x));
    return match(shl(x, lit(1))).to(lea.of(x, x, none.plus(1), none));
  }

  /** x * 3, x * 5 and x * 9 */
  @Select
  Rule smallProduct(Lea lea, Factor f, Int x) {
    IntConst none = zero(typeOf(x));
    return match(mul(x, lit(f.value))).to(lea.of(x, x, none.plus(f.value).minus(1), none));
  }

  /** x * (f << k) → (x * f) << k */
  @Select
  Rule shiftedSmallProduct(Factor f, Doubling k, @Widths({32, 64}) Int x) {
    return match(mul(x, f.shifted(k))).to(shl(mul(x, lit(f.value)), lit(k.times)));
  }

  /** b + i * (f << k) + d → b + (i * f)*2^k + d */
  @Select
  Rule scaledSmallProduct(Factor f, Doubling k, Int b, Int i, IntConst d) {
    Int offset = oneUse(mul(i, f.shifted(k)));
    return match(either(address(b, offset, lit(1), d), address(offset, b, lit(1), d)))
        .to(address(b, mul(i, lit(f.value)), powerOfTwo(lit(k.times)), d));
  }

  /** x * (2^k + 1) → (x << k) + x, a cycle sooner than a multiplication */
  @Select
  Rule nearPowerProduct(Power k, @Widths({32, 64}) Int x) {
    return match(k.timesOneMore(x)).when(k.isBeyondLea(x)).to(add(k.times(x), x));
  }

  /** x * (2^k - 1) → (x << k) - x */
  @Select
  Rule belowPowerProduct(Power k, @Widths({32, 64}) Int x) {
    return match(k.timesOneLess(x)).when(k.isBeyondLea(x)).to(sub(k.times(x), x));
  }

  /** The powers of two whose neighbours are the usual factors of hashes and colour scales. */
  enum Power {
    TWO(1),
    FOUR(2),
    EIGHT(3),
    SIXTEEN(4),
    THIRTY_TWO(5),
    BYTE(8);

    final int exponent;

    Power(int exponent) {
      this.exponent = exponent;
    }

    Int times(Int x) {
      return shl(x, lit(exponent));
    }

    Int timesOneMore(Int x) {
      return mul(x, lit(1).shl(lit(exponent)).plus(1));
    }

    Int timesOneLess(Int x) {
      return mul(x, lit(1).shl(lit(exponent)).minus(1));
    }

    Condition isBeyondLea(Int x) {
      return zero(typeOf(x)).plus(exponent).ugt(lit(3));
    }
  }

  /** The shifts that a scale can do. */
  enum Doubling {
    ONCE(1),
    TWICE(2),
    THRICE(3);

    final int times;

    Doubling(int times) {
      this.times = times;
    }
  }

  /** The factors that one lea multiplies by. */
  enum Factor {
    THREE(3),
    FIVE(5),
    NINE(9);

    final int value;

    Factor(int value) {
      this.value = value;
    }

    IntConst shifted(Doubling k) {
      return lit(value).shl(lit(k.times));
    }
  }

  private static Int small(IntConst c) {
    return where(c, c.sext(I64).fitsSigned(intType(30)));
  }

  private static IntConst powerOfTwo(IntConst k) {
    return lit(1).shl(k);
  }
}
