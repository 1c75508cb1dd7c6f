package dev.foldsmith.dsl;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.FloatFormat;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Repeatable;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Declares operations that a target has, at each of some types. The build fails unless a {@link
 * Select} rule takes each whatever its operands are. The processor writes a {@code Legality} named
 * after the class.
 */
@Documented
@Repeatable(Legal.All.class)
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Legal {
  Op[] ops();

  /** The integer types of the result; for a comparison or a store, of the first operand. */
  int[] widths() default {};

  /** The floating-point types in that place. */
  FloatFormat[] formats() default {};

  /** For a conversion, the integer types of the operand. */
  int[] fromWidths() default {};

  /** For a conversion, the floating-point types of the operand. */
  FloatFormat[] fromFormats() default {};

  /** Holds several. */
  @Documented
  @Retention(RetentionPolicy.CLASS)
  @Target(ElementType.TYPE)
  @interface All {
    Legal[] value();
  }
}
