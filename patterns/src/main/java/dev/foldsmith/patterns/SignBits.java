package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** How many of a result's highest bits equal its sign. */
@Patterns
final class SignBits {
  /** An extension adds copies of the sign. */
  @Fact
  Rule ofSext(Int x, IntType wide) {
    return match(sext(x, wide))
        .hasSignBits(knownSignBits(x).zext(wide).plus(widthOf(wide)).minus(widthOf(x).zext(wide)));
  }

  /** So does a signed shift. */
  @Fact
  Rule ofAshr(Int x, IntConst n) {
    return match(ashr(x, n))
        .when(n.ult(widthOf(x)))
        .hasSignBits(knownSignBits(x).plus(n).umin(widthOf(x)));
  }

  /** Bitwise operations keep what both operands have. */
  @Fact
  Rule ofBitwise(@AnyOf({AND, OR, XOR, SMIN, SMAX}) Binary<Int> op, Int x, Int y) {
    return match(op.of(x, y)).hasSignBits(knownSignBits(x).umin(knownSignBits(y)));
  }

  /** What both arms have. */
  @Fact
  Rule ofSelect(Bool c, Int x, Int y) {
    return match(select(c, x, y)).hasSignBits(knownSignBits(x).umin(knownSignBits(y)));
  }

  /** A carry or a borrow takes at most one. */
  @Fact
  Rule ofSum(@AnyOf({ADD, SUB}) Binary<Int> op, @Widths(min = 2) Int x, Int y) {
    IntConst fewest = knownSignBits(x).umin(knownSignBits(y));
    return match(op.of(x, y)).when(fewest.ugt(lit(1))).hasSignBits(fewest.minus(1));
  }

  /** A left shift takes some. */
  @Fact
  Rule ofShl(Int x, IntConst n) {
    return match(shl(x, n)).when(knownSignBits(x).ugt(n)).hasSignBits(knownSignBits(x).minus(n));
  }

  /** So does a truncation. */
  @Fact
  Rule ofTrunc(Int x, IntType narrow) {
    IntConst cut = widthOf(x).minus(widthOf(narrow).zext(typeOf(x)));
    return match(trunc(x, narrow))
        .when(knownSignBits(x).ugt(cut))
        .hasSignBits(knownSignBits(x).minus(cut).trunc(narrow));
  }
}
