package dev.foldsmith.dsl;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * An escape for wide multiplication and division: the rule is proved up to a width, and tested on
 * wider integers. The catalogue counts it apart.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Bounded {
  /** The widest integer at which it is proved. */
  int upTo() default 8;

  /** Why a full proof is out of reach. */
  String because();
}
