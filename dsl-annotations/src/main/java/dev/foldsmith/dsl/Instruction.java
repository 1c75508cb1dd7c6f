package dev.foldsmith.dsl;

import dev.foldsmith.runtime.ir.Opcode;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * A machine instruction. The method's body is its meaning, and its value parameters are its
 * operands: an {@link IntConst} is an immediate, an {@link Address} a memory operand, a {@link
 * Chain} its place among the effects, and any other a register. On a method of an enum it declares
 * one instruction for each constant.
 *
 * <p>The processor writes a table of {@link Opcode}s named after the outermost class.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Instruction {
  /**
   * Its assembly, with {@code ;} between instructions. {@code {x}} is the parameter or the enum's
   * {@code String} field of that name, {@code {out}} is the result, and {@code {x:z}} passes a
   * modifier to the target.
   */
  String value();

  /** How the result is held, unless it is a {@link Chain}. */
  Opcode.Role result() default Opcode.Role.REGISTER;

  /** The register that the result is in. */
  int out() default Opcode.ANY_REGISTER;

  /** Other registers that it overwrites. */
  int[] clobbers() default {};

  /** Whether the first two operands may change places. This is proved. */
  boolean commutes() default false;

  /** Whether it writes its result before it has read all operands. */
  boolean earlyResult() default false;

  /** Its cost, where a plain addition costs one. */
  int cost() default 1;
}
