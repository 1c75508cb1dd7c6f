package dev.foldsmith.dsl;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Marks a class of rules. The processor proves each {@link Fold} and {@link Fact} in it and writes
 * their matchers.
 *
 * <pre>
 * &#64;Patterns
 * final class Shifts {
 *   &#64;Fold
 *   Rule mergeLeftShifts(Int x, IntConst a, IntConst b) {
 *     return match(shl(shl(x, a), b)).when(a.plus(b).ult(widthOf(x))).to(shl(x, a.plus(b)));
 *   }
 * }
 * </pre>
 *
 * <p>A rule's parameters are its variables and its locals name its parts. Its body is local
 * variables and one {@code return}. Other methods of that form are helpers, which the processor
 * inlines; other packs can call the public ones. A parameter of an enum type of your own ranges
 * over its constants, whose fields are the columns of a table.
 */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.TYPE)
public @interface Patterns {}
