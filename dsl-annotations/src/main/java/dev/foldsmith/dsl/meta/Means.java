package dev.foldsmith.dsl.meta;

import dev.foldsmith.runtime.ir.Op;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * The method matches or builds a node. Its value parameters are the operands, in order; a type
 * parameter is the result's type, and a predicate parameter the comparison's predicate.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Means {
  Op value();
}
