package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Builtin;
import dev.foldsmith.dsl.meta.Means;
import dev.foldsmith.runtime.ir.Op;

/** Operations that only the DAG has. */
public abstract class DagOps extends EffectOps {
  DagOps() {}

  /** An extension whose upper bits may be anything. */
  @Means(Op.ANYEXT)
  public static native Int anyext(Int x, IntType to);

  /** As {@link #anyext(Int, IntType)}, to whatever type its place needs. */
  @Means(Op.ANYEXT)
  public static native Int anyext(Int x);

  /** The upper half of the unsigned product, at up to 64 bits. */
  @Means(Op.MUL_HIGH_UNSIGNED)
  public static native Int mulHighUnsigned(Int x, Int y);

  /** The upper half of the signed product, at up to 64 bits. */
  @Means(Op.MUL_HIGH_SIGNED)
  public static native Int mulHighSigned(Int x, Int y);

  /** base + index * scale + displacement. A missing base or index is the constant zero. */
  @Means(Op.ADDRESS)
  public static native Address address(Int base, Int index, IntConst scale, IntConst displacement);

  /** The condition of a branch. */
  @Means(Op.TAKEN)
  public static native Bool taken(Bool condition);

  /**
   * The root of a selection for vectors. The rule and its instructions speak of one lane, and serve
   * every lane alike.
   */
  @Means(Op.PACKED)
  public static native <T extends Value> T packed(T lane);

  /** Whether a matched value is the address of a slot in the function's frame. */
  @Builtin(Builtin.Kind.IS_FRAME_SLOT)
  public static native Condition isFrameSlot(Int matched);

  /** A 64-bit integer as an instruction's memory operand. */
  @Builtin(Builtin.Kind.AS_ADDRESS)
  public static native Address at(Int address);

  /**
   * Whether the target has the operation at the type of a matched value. It is true until the DAG
   * is legalised.
   */
  @Builtin(Builtin.Kind.IS_LEGAL)
  public static native Condition isLegal(Op op, Value like);
}
