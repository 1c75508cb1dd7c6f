package dev.foldsmith.dsl.meta;

import dev.foldsmith.runtime.analysis.Analysis;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The method asks an analysis about its argument. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Asks {
  Analysis value();
}
