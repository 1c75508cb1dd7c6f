package dev.foldsmith.x86.rules.select;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.x86.rules.instructions.Arithmetic.leaq;
import static dev.foldsmith.x86.rules.select.Operands.sum;

import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.IntType;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Select;

/**
 * Takes an address apart, a step at a time, into base + index * scale + displacement. Every step
 * keeps the scale at 1, 2, 4 or 8, and the displacement small enough to encode.
 */
@Patterns
final class AddressModes {
  /** Leaves room in 32 bits for the offset of a frame slot. */
  private static final IntType DISPLACEMENT = intType(30);

  /** slot + c and symbol + c → lea, which can be repeated wherever the address is needed */
  @Select
  Rule fixedAddress(Int x, IntConst c) {
    return match(where(sum(x, c), c.fitsSigned(DISPLACEMENT), isFrameSlot(x).or(isConstant(x))))
        .to(leaq(address(x, lit(0), lit(1), c)));
  }

  /** (b + c) + i*s + d → b + i*s + (d + c) */
  @Select
  Rule displaceBase(Int b, IntConst c, Int i, IntConst s, IntConst d) {
    return match(where(address(sum(b, c), i, s, d), d.plus(c).fitsSigned(DISPLACEMENT)))
        .to(address(b, i, s, d.plus(c)));
  }

  /** b + (i + c)*s + d → b + i*s + (d + c*s) */
  @Select
  Rule displaceIndex(Int b, Int i, IntConst c, IntConst s, IntConst d) {
    IntConst moved = d.plus(c.shl(s.trailingZeros()));
    return match(where(address(b, sum(i, c), s, d), moved.fitsSigned(DISPLACEMENT)))
        .when(s.isPowerOfTwo())
        .to(address(b, i, s, moved));
  }

  /** b + (i << k) + d → b + i*2^k + d */
  @Select
  Rule scaleIndex(Int b, Int i, IntConst k, IntConst d) {
    return match(address(b, scaled(i, k), lit(1), d)).to(address(b, i, lit(1).shl(k), d));
  }

  /** (i << k) + b + d → b + i*2^k + d */
  @Select
  Rule scaleBase(Int b, Int i, IntConst k, IntConst d) {
    return match(address(scaled(i, k), b, lit(1), d)).to(address(b, i, lit(1).shl(k), d));
  }

  /** (b + i) + d → b + i*1 + d */
  @Select
  Rule splitBase(Int b, Int i, IntConst d) {
    return match(address(sum(b, i), lit(0), lit(1), d)).to(address(b, i, lit(1), d));
  }

  /** Matches a shift that a scale can do. */
  static Int scaled(Int x, IntConst k) {
    return where(shl(x, k), k.ule(lit(3)));
  }
}
