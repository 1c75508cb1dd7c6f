package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Word;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operation applied to values.
 *
 * <p>The prover may leave integer widths symbolic. So a meaning reads from the types only their
 * kinds, shapes and floating-point formats, and takes every integer width from a word.
 *
 * @param like a word as wide as the result, or as one lane of it
 * @param flags the node's flag word, 32 bits wide
 * @param predicate the predicate's code, for a comparison
 */
public record Step<W extends Word<W>>(
    Op op,
    Type type,
    W like,
    W flags,
    @Nullable W predicate,
    List<Type> operandTypes,
    List<Value<W>> operands) {}
