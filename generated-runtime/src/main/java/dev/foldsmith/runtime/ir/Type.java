package dev.foldsmith.runtime.ir;

import dev.foldsmith.runtime.number.FloatFormat;
import java.util.List;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;

/** An IR type. Types are interned, so {@code ==} compares them. */
public final class Type {
  /** The families of types. */
  public enum Kind {
    VOID,
    INTEGER,
    FLOAT,
    POINTER,
    VECTOR,
    ARRAY,
    STRUCT,
    FUNCTION,
    LABEL,
    METADATA,
    TOKEN,
    /** A target's own type, which is only ever carried through. */
    TARGET
  }

  private static final ConcurrentMap<String, Type> INTERNED = new ConcurrentHashMap<>();
  private static final Type[] INTEGERS = new Type[129];

  static {
    for (int width = 1; width < INTEGERS.length; width++) {
      INTEGERS[width] = new Type(Kind.INTEGER, "i" + width, width, null, List.of());
    }
  }

  public static final Type VOID = new Type(Kind.VOID, "void", 0, null, List.of());
  public static final Type I1 = integer(1);
  public static final Type I8 = integer(8);
  public static final Type I16 = integer(16);
  public static final Type I32 = integer(32);
  public static final Type I64 = integer(64);
  public static final Type I128 = integer(128);
  public static final Type HALF = floating("half", FloatFormat.HALF);
  public static final Type BFLOAT = floating("bfloat", FloatFormat.BFLOAT);
  public static final Type FLOAT = floating("float", FloatFormat.FLOAT);
  public static final Type DOUBLE = floating("double", FloatFormat.DOUBLE);
  public static final Type X86_FP80 = floating("x86_fp80", FloatFormat.X86_FP80);
  public static final Type FP128 = floating("fp128", FloatFormat.FP128);
  public static final Type PTR = new Type(Kind.POINTER, "ptr", 0, null, List.of());

  private final Kind kind;
  private final String spelling;
  private final long size;
  private final @Nullable FloatFormat format;
  private final List<Type> members;

  private Type(
      Kind kind, String spelling, long size, @Nullable FloatFormat format, List<Type> members) {
    this.kind = kind;
    this.spelling = spelling;
    this.size = size;
    this.format = format;
    this.members = members;
  }

  private static Type floating(String spelling, FloatFormat format) {
    return new Type(Kind.FLOAT, spelling, format.width(), format, List.of());
  }

  private static Type intern(Kind kind, String spelling, long size, List<Type> members) {
    Type fresh = new Type(kind, spelling, size, null, members);
    Type known = INTERNED.putIfAbsent(spelling, fresh);
    return known == null ? fresh : known;
  }

  public static Type integer(int width) {
    return width < INTEGERS.length
        ? INTEGERS[width]
        : intern(Kind.INTEGER, "i" + width, width, List.of());
  }

  public static Type vector(int lanes, Type scalar) {
    return intern(Kind.VECTOR, "<" + lanes + " x " + scalar + ">", lanes, List.of(scalar));
  }

  public static Type array(long length, Type element) {
    return intern(Kind.ARRAY, "[" + length + " x " + element + "]", length, List.of(element));
  }

  /** The result of a checked operation on {@code integer}: the value and its overflow bit. */
  public static Type pair(Type integer) {
    Type flag = integer.withScalar(I1);
    return intern(Kind.STRUCT, "{ " + integer + ", " + flag + " }", 2, List.of(integer, flag));
  }

  public Kind kind() {
    return kind;
  }

  /** A vector's lane type; any other type itself. */
  public Type scalar() {
    return kind == Kind.VECTOR ? members.get(0) : this;
  }

  /** The type of this shape whose lanes are {@code scalar}. */
  public Type withScalar(Type scalar) {
    return kind == Kind.VECTOR ? vector((int) size, scalar) : scalar;
  }

  /** The bits in an integer or floating-point type, or in each lane of a vector of them. */
  public int width() {
    return (int) scalar().size;
  }

  /** The format of a floating-point type or its vector. */
  public FloatFormat format() {
    FloatFormat known = scalar().format;
    if (known == null) {
      throw new IllegalStateException(this + " has no floating-point format");
    }
    return known;
  }

  /** The number of lanes, elements or fields. */
  public long length() {
    return size;
  }

  /** The type of a lane, element or field. */
  public Type member(int index) {
    return members.get(kind == Kind.STRUCT ? index : 0);
  }

  @Override
  public String toString() {
    return spelling;
  }
}
