package dev.foldsmith.fuzz.run;

import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.semantics.Step;
import dev.foldsmith.runtime.semantics.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An operation on scalars.
 *
 * @param field which of its two results is wanted, if it checks for overflow
 */
record Operation(
    Op op,
    Type type,
    int flags,
    @Nullable Predicate predicate,
    List<Type> operandTypes,
    int field) {
  /** Whether it has a licence, or a meaning that {@code double} arithmetic only comes near. */
  boolean isLoose() {
    return (flags & Flags.LICENCES) != 0 || (op.isAxiomatic() && type.width() > Long.SIZE);
  }

  Step<Bits> step(List<Value<Bits>> operands) {
    // An exception that may be lost is raised here, since it is allowed.
    int raising = (flags & Flags.MAY_TRAP) != 0 ? Flags.STRICT_EXCEPTIONS : 0;
    return new Step<>(
        op,
        type,
        Bits.of(type.width(), 0),
        Bits.of(Integer.SIZE, flags | raising),
        predicate == null ? null : predicate.code(),
        operandTypes,
        operands);
  }
}
