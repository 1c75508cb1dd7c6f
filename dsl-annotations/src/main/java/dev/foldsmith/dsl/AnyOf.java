package dev.foldsmith.dsl;

import dev.foldsmith.runtime.ir.Op;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a {@link Unary}, {@link Binary}, {@link Ternary} or {@link Cast} parameter range over
 * operations. The rule is proved for each.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface AnyOf {
  Op[] value();
}
