package dev.foldsmith.dsl;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * An instruction selection: a fold whose replacement calls {@link Instruction} methods, and is
 * proved against their meanings. The one whose instructions cost least, less one for each operation
 * that it matches, goes first.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Select {}
