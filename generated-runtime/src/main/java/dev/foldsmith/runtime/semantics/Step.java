package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Word;
import java.util.List;
import java.util.Objects;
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
    List<Value<W>> operands) {

  /** Whether the flag word has this single flag. */
  W has(int flag) {
    return flags.bit(Integer.numberOfTrailingZeros(flag));
  }

  /** The bits of a scalar operand; of a pointer, its address. */
  W bits(int operand) {
    return Values.bits(operands.get(operand));
  }

  W poison(int operand) {
    return Values.anyPoison(operands.get(operand), flags);
  }

  W anyOperandPoison() {
    W poison = poison(0);
    for (int operand = 1; operand < operands.size(); operand++) {
      poison = poison.or(poison(operand));
    }
    return poison;
  }

  W predicateCode() {
    return Objects.requireNonNull(predicate, "a comparison needs a predicate");
  }
}
