package dev.foldsmith.dsl.meta;

import dev.foldsmith.runtime.number.Word;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The method computes on constants as the rule fires. Matcher and prover both call the named
 * generic method, with the receiver as first argument. Constant parameters share one type, which
 * the result has too unless a type parameter gives it another.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Computes {
  /** The method's name in the host, if it differs. */
  String value() default "";

  /** The class that has the method. */
  Class<?> host() default Word.class;
}
