package dev.foldsmith.processor.model;

import dev.foldsmith.dsl.Legal;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.FloatFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An operation that a target declares at one type.
 *
 * @param from the operand's type, for a conversion
 */
public record LegalOperation(Op op, Type type, @Nullable Type from) {

  public static List<LegalOperation> of(Legal declared) {
    List<LegalOperation> all = new ArrayList<>();
    List<Type> sources = types(declared.fromWidths(), declared.fromFormats());
    for (Op op : declared.ops()) {
      for (Type type : types(declared.widths(), declared.formats())) {
        if (sources.isEmpty()) {
          all.add(new LegalOperation(op, type, null));
        }
        sources.stream()
            .filter(from -> Exprs.converts(op, from, type))
            .forEach(from -> all.add(new LegalOperation(op, type, from)));
      }
    }
    return all;
  }

  private static List<Type> types(int[] widths, FloatFormat[] formats) {
    return Stream.concat(
            Arrays.stream(widths).mapToObj(Type::integer),
            Arrays.stream(formats).map(Type::floating))
        .toList();
  }

  /** Whether {@link #type} is that of the first operand rather than of the result. */
  public boolean isTypedByOperand() {
    return op.hasPredicate()
        || op == Op.PLAIN_STORE
        || op.signature() == Signature.MEMORY_EFFECT
        || op.signature() == Signature.FP_TEST
        || op.signature() == Signature.INT_CHECKED;
  }

  @Override
  public String toString() {
    return Algebra.name(op) + (from == null ? " of " : " from " + from + " to ") + type;
  }
}
