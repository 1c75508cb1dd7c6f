package dev.foldsmith.dsl;

import dev.foldsmith.runtime.number.FloatFormat;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The floating-point types at which a variable is proved and matches. Without it they are {@code
 * half}, {@code float} and {@code double}, and {@code x86_fp80} too in a rule about a math
 * function.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.PARAMETER)
public @interface Formats {
  FloatFormat[] value();
}
