package dev.foldsmith.dsl;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The integer widths at which a variable is proved and matches. Without it they are 1 to 64, and
 * 128.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Widths {
  /** The widths to use in place of the usual ones. */
  int[] value() default {};

  /** Leaves out the widths below this. */
  int min() default 1;

  /** Leaves out the widths above this. */
  int max() default Integer.MAX_VALUE;
}
