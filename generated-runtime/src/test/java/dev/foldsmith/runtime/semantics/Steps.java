package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Builds steps on concrete scalars. */
final class Steps {
  private Steps() {}

  static Value<Bits> number(Bits bits) {
    return new Value.Number<>(bits, Bits.FALSE);
  }

  static boolean isPoison(Value<Bits> value) {
    return Values.anyPoison(value, Bits.FALSE).isTrue();
  }

  /** A step whose operands all have type {@code from}. A comparison asks for "less". */
  static Step<Bits> of(Op op, int flags, Type from, Type to, Bits... operands) {
    List<Value<Bits>> values = Stream.of(operands).map(Steps::number).toList();
    return of(op, flags, to, Collections.nCopies(operands.length, from), values);
  }

  static Step<Bits> of(Op op, int flags, Type to, List<Type> types, List<Value<Bits>> operands) {
    Bits like = Bits.of(to.isInteger() || to.isFloat() ? to.width() : 1, 0);
    return new Step<>(op, to, like, Bits.of(32, flags), Predicate.ULT.code(), types, operands);
  }
}
