package dev.foldsmith.dsl;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a helper of one operand, such as a negation, that is wanted only where it costs nothing. A
 * replacement that calls it fires only if other folds, whose match is a call of it, rewrite the
 * request away within a depth budget. The operand must belong to the root and be read nowhere else
 * in the replacement.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Free {}
