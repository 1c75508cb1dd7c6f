package dev.foldsmith.dsl.meta;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/** The method is part of the language's structure. */
@Documented
@Retention(RetentionPolicy.CLASS)
@Target(ElementType.METHOD)
public @interface Builtin {
  Kind value();

  /** Which part. */
  enum Kind {
    MATCH,
    WHEN,
    TO,
    OTHERWISE,
    ROOT,
    WHERE,
    EITHER,
    NESTED,
    WITH,
    WITH_IF,
    WITH_FLAGS_OF,
    WITHOUT,
    HAS,
    ALL_HAVE,
    LITERAL,
    POISON,
    UNDEF,
    TYPE_OF,
    TYPED,
    ZERO_OF,
    FIXED_TYPE,
    MODES,
    ONE_USE,
    IS_CONSTANT,
    IS_FRAME_SLOT,
    ROUNDS_SYMMETRICALLY,
    NEVER_ROUNDS_DOWN,
    MAY_DROP_EXCEPTIONS,
    INDEPENDENT,
    ONLY_USED_HERE,
    IS_LEGAL,
    AS_ADDRESS
  }
}
