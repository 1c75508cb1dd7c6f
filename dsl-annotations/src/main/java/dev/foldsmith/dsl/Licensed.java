package dev.foldsmith.dsl;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * An escape for fast math: the rule is proved over the real numbers. Its root must require {@code
 * REASSOC}, {@code CONTRACT}, {@code ARCP} or {@code AFN}. The catalogue counts it apart.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Licensed {
  /** Why the flags that it requires allow it. */
  String because();
}
