package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Means;
import dev.foldsmith.runtime.ir.Op;

/** Conversions. */
public abstract class CastOps extends FloatOps {
  CastOps() {}

  /** {@code trunc} to a given type. */
  @Means(Op.TRUNC)
  public static native Int trunc(Int x, IntType to);

  /** {@code trunc} to whatever type its place needs. */
  @Means(Op.TRUNC)
  public static native Int trunc(Int x);

  /** {@code zext} to a given type. */
  @Means(Op.ZEXT)
  public static native Int zext(Int x, IntType to);

  /** {@code zext} to whatever type its place needs. */
  @Means(Op.ZEXT)
  public static native Int zext(Int x);

  /** {@code sext} to a given type. */
  @Means(Op.SEXT)
  public static native Int sext(Int x, IntType to);

  /** {@code sext} to whatever type its place needs. */
  @Means(Op.SEXT)
  public static native Int sext(Int x);

  /** {@code fptrunc} to a given type. */
  @Means(Op.FPTRUNC)
  public static native Fp fptrunc(Fp x, FpType to);

  /** {@code fptrunc} to whatever type its place needs. */
  @Means(Op.FPTRUNC)
  public static native Fp fptrunc(Fp x);

  /** {@code fpext} to a given type. */
  @Means(Op.FPEXT)
  public static native Fp fpext(Fp x, FpType to);

  /** {@code fpext} to whatever type its place needs. */
  @Means(Op.FPEXT)
  public static native Fp fpext(Fp x);

  /** {@code fptoui} to a given type. */
  @Means(Op.FPTOUI)
  public static native Int fptoui(Fp x, IntType to);

  /** {@code fptoui} to whatever type its place needs. */
  @Means(Op.FPTOUI)
  public static native Int fptoui(Fp x);

  /** {@code fptosi} to a given type. */
  @Means(Op.FPTOSI)
  public static native Int fptosi(Fp x, IntType to);

  /** {@code fptosi} to whatever type its place needs. */
  @Means(Op.FPTOSI)
  public static native Int fptosi(Fp x);

  /** {@code uitofp} to a given type. */
  @Means(Op.UITOFP)
  public static native Fp uitofp(Int x, FpType to);

  /** {@code uitofp} to whatever type its place needs. */
  @Means(Op.UITOFP)
  public static native Fp uitofp(Int x);

  /** {@code sitofp} to a given type. */
  @Means(Op.SITOFP)
  public static native Fp sitofp(Int x, FpType to);

  /** {@code sitofp} to whatever type its place needs. */
  @Means(Op.SITOFP)
  public static native Fp sitofp(Int x);

  /** {@code ptrtoint} to a given type. */
  @Means(Op.PTRTOINT)
  public static native Int ptrtoint(Ptr x, IntType to);

  /** {@code ptrtoint} to whatever type its place needs. */
  @Means(Op.PTRTOINT)
  public static native Int ptrtoint(Ptr x);

  /** {@code trunc} to {@code i1}. */
  @Means(Op.TRUNC)
  public static native Bool truncToBool(Int x);

  /** {@code inttoptr}. */
  @Means(Op.INTTOPTR)
  public static native Ptr inttoptr(Int x);

  /** {@code bitcast} to an integer, lane by lane. */
  @Means(Op.BITCAST)
  public static native Int bitcast(Fp x, IntType to);

  /** {@code bitcast} to floating point, lane by lane. */
  @Means(Op.BITCAST)
  public static native Fp bitcast(Int x, FpType to);

  /** {@code llvm.fptoui.sat}. */
  @Means(Op.FPTOUI_SAT)
  public static native Int fptouiSat(Fp x, IntType to);

  /** {@code llvm.fptosi.sat}. */
  @Means(Op.FPTOSI_SAT)
  public static native Int fptosiSat(Fp x, IntType to);
}
