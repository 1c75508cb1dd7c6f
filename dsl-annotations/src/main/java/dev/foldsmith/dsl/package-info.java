/**
 * The language in which rules are written. Start at {@link dev.foldsmith.dsl.Patterns} for the
 * shape of a rule and at {@link dev.foldsmith.dsl.Dsl} for the vocabulary.
 *
 * <p>Nothing here ever runs: the processor reads the source of a rule. That is why the primitives
 * are declared {@code native}.
 */
package dev.foldsmith.dsl;
