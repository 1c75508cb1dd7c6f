package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** The conversions between integers and floating point, with and without sign. */
@SuppressWarnings("ImmutableEnumChecker")
enum Conversion {
  UNSIGNED((i, to) -> uitofp(i, to), (x, to) -> fptoui(x, to), (i, to) -> zext(i, to), FALSE),
  SIGNED((i, to) -> sitofp(i, to), (x, to) -> fptosi(x, to), (i, to) -> sext(i, to), TRUE);

  private final ToFp toFp;
  private final ToInteger toInteger;
  private final Cast extension;
  private final Condition isSigned;

  Conversion(ToFp toFp, ToInteger toInteger, Cast extension, Condition isSigned) {
    this.toFp = toFp;
    this.toInteger = toInteger;
    this.extension = extension;
    this.isSigned = isSigned;
  }

  Fp toFp(Int i, FpType to) {
    return toFp.of(i, to);
  }

  Int toInteger(Fp x, IntType to) {
    return toInteger.of(x, to);
  }

  Int extended(Int i, IntType to) {
    return extension.of(i, to);
  }

  /** Whether the integer is known to convert without rounding. */
  Condition isExact(Int i, FpType to) {
    IntConst size = isSigned.pick(signedMax(i).smax(signedMin(i).not()), unsignedMax(i));
    return size.ule(to.exactIntegers(typeOf(i)));
  }

  /** Whether every integer of that type converts to a number on the same side of c. */
  Condition isBeyond(Int i, FpConst c) {
    IntType type = typeOf(i);
    Condition allExact = typeOf(c).exactIntegers(type).isAllOnes();
    Condition isPastSigned =
        c.fitsSigned(type).not().and(c.isSignSet().and(c.hasExactReciprocal()).not());
    return c.fitsUnsigned(type)
        .not()
        .and(isSigned.or(allExact).or(c.hasExactReciprocal().not()))
        .or(isSigned.and(allExact).and(isPastSigned))
        .or(isSigned.not().and(c.isLess(lit(-0.5))));
  }

  private interface ToFp {
    Fp of(Int i, FpType to);
  }

  private interface ToInteger {
    Int of(Fp x, IntType to);
  }
}
