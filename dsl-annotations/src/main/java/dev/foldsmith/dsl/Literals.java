package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Builtin;
import dev.foldsmith.dsl.meta.Computes;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.FpClasses;

/** Constants and types. */
public abstract class Literals extends Structure {
  Literals() {}

  /** An integer of whatever type its place needs, cut to that width. */
  @Builtin(Builtin.Kind.LITERAL)
  public static native IntConst lit(long value);

  /** A floating-point number of whatever type its place needs, rounded to it. */
  @Builtin(Builtin.Kind.LITERAL)
  public static native FpConst lit(double value);

  /** The null pointer. */
  @Builtin(Builtin.Kind.LITERAL)
  public static native Ptr nullPtr();

  /** The constant {@code poison}. */
  @SuppressWarnings("TypeParameterUnusedInFormals") // It takes the type of its place.
  @Builtin(Builtin.Kind.POISON)
  public static native <T extends Value> T poison();

  /** The constant {@code undef}. */
  @SuppressWarnings("TypeParameterUnusedInFormals") // It takes the type of its place.
  @Builtin(Builtin.Kind.UNDEF)
  public static native <T extends Value> T undef();

  /** An integer's type. */
  @Builtin(Builtin.Kind.TYPE_OF)
  public static native IntType typeOf(Int value);

  /** A floating-point number's type. */
  @Builtin(Builtin.Kind.TYPE_OF)
  public static native FpType typeOf(Fp value);

  /** The same integer, which must have this type. */
  @Builtin(Builtin.Kind.TYPED)
  public static native Int as(IntType type, Int value);

  /** The same number, which must have this type. */
  @Builtin(Builtin.Kind.TYPED)
  public static native Fp as(FpType type, Fp value);

  /** Zero of a given type. */
  @Builtin(Builtin.Kind.ZERO_OF)
  public static native IntConst zero(IntType type);

  @Computes
  private static native IntConst bitWidth(IntConst like);

  /** The number of bits in an integer, as a constant of its own type. */
  public static IntConst widthOf(Int value) {
    return widthOf(typeOf(value));
  }

  /** The number of bits in a type, as a constant of that type. */
  public static IntConst widthOf(IntType type) {
    return bitWidth(zero(type));
  }

  /** The integer type of a literal width. */
  @Builtin(Builtin.Kind.FIXED_TYPE)
  public static native IntType intType(int width);

  @Builtin(Builtin.Kind.FIXED_TYPE)
  private static native FpType fpType(FloatFormat format);

  @Builtin(Builtin.Kind.LITERAL)
  private static native Condition truth(int value);

  @Builtin(Builtin.Kind.LITERAL)
  private static native Classes classes(int mask);

  /** The type {@code i1}. */
  public static final IntType I1 = intType(1);

  /** The type {@code i8}. */
  public static final IntType I8 = intType(8);

  /** The type {@code i16}. */
  public static final IntType I16 = intType(16);

  /** The type {@code i32}. */
  public static final IntType I32 = intType(32);

  /** The type {@code i64}. */
  public static final IntType I64 = intType(64);

  /** The type {@code i128}. */
  public static final IntType I128 = intType(128);

  /** The type {@code half}. */
  public static final FpType HALF = fpType(FloatFormat.HALF);

  /** The type {@code float}. */
  public static final FpType FLOAT = fpType(FloatFormat.FLOAT);

  /** The type {@code double}. */
  public static final FpType DOUBLE = fpType(FloatFormat.DOUBLE);

  /** True, as a guard or an {@code i1}. */
  public static final Condition TRUE = truth(1);

  /** False, as a guard or an {@code i1}. */
  public static final Condition FALSE = truth(0);

  /** The signalling NaN class. */
  public static final Classes SIGNALLING_NAN = classes(FpClasses.SIGNALLING_NAN);

  /** The quiet NaN class. */
  public static final Classes QUIET_NAN = classes(FpClasses.QUIET_NAN);

  /** The NaN classes. */
  public static final Classes NAN = classes(FpClasses.NAN);

  /** The negative infinity class. */
  public static final Classes NEGATIVE_INFINITY = classes(FpClasses.NEGATIVE_INFINITY);

  /** The positive infinity class. */
  public static final Classes POSITIVE_INFINITY = classes(FpClasses.POSITIVE_INFINITY);

  /** The negative normal class. */
  public static final Classes NEGATIVE_NORMAL = classes(FpClasses.NEGATIVE_NORMAL);

  /** The positive normal class. */
  public static final Classes POSITIVE_NORMAL = classes(FpClasses.POSITIVE_NORMAL);

  /** The negative denormal class. */
  public static final Classes NEGATIVE_DENORMAL = classes(FpClasses.NEGATIVE_DENORMAL);

  /** The positive denormal class. */
  public static final Classes POSITIVE_DENORMAL = classes(FpClasses.POSITIVE_DENORMAL);

  /** The negative zero class. */
  public static final Classes NEGATIVE_ZERO = classes(FpClasses.NEGATIVE_ZERO);

  /** The positive zero class. */
  public static final Classes POSITIVE_ZERO = classes(FpClasses.POSITIVE_ZERO);

  /** The negative finite classes. */
  public static final Classes NEGATIVE_FINITE = classes(FpClasses.NEGATIVE_FINITE);

  /** The positive finite classes. */
  public static final Classes POSITIVE_FINITE = classes(FpClasses.POSITIVE_FINITE);

  /** The infinity classes. */
  public static final Classes INFINITY = classes(FpClasses.INFINITY);

  /** The normal classes. */
  public static final Classes NORMAL = classes(FpClasses.NORMAL);

  /** The denormal classes. */
  public static final Classes DENORMAL = classes(FpClasses.DENORMAL);

  /** The finite classes. */
  public static final Classes FINITE = classes(FpClasses.FINITE);

  /** Both zeros. */
  public static final Classes ANY_ZERO = classes(FpClasses.ZERO);

  /** From -inf to -0.0. */
  public static final Classes NEGATIVE = classes(FpClasses.NEGATIVE);

  /** From +0.0 to +inf. */
  public static final Classes POSITIVE = classes(FpClasses.POSITIVE);

  /** The empty set. */
  public static final Classes NO_CLASS = classes(FpClasses.NONE);

  /** Every class. */
  public static final Classes ALL_CLASSES = classes(FpClasses.ALL);
}
