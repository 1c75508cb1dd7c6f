package dev.foldsmith.processor.model;

import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The sets of types at which rules are proved. */
public final class TypeSets {
  public static final List<Type> INTEGERS =
      IntStream.concat(IntStream.rangeClosed(1, 64), IntStream.of(128))
          .mapToObj(Type::integer)
          .toList();

  public static final List<Type> FLOATS = List.of(Type.HALF, Type.FLOAT, Type.DOUBLE);

  /** The integer types from one width to another, both included. */
  public record Span(int low, int high) {}

  private TypeSets() {}

  /** The integers among {@code types}, which are in order, as runs of widths. */
  public static List<Span> spans(List<Type> types) {
    List<Span> spans = new ArrayList<>();
    for (Type type : types) {
      if (type.kind() == Type.Kind.INTEGER) {
        int last = spans.size() - 1;
        if (last >= 0 && spans.get(last).high() == type.width() - 1) {
          spans.set(last, new Span(spans.get(last).low(), type.width()));
        } else {
          spans.add(new Span(type.width(), type.width()));
        }
      }
    }
    return spans;
  }

  /** The scalar types that {@code type} may be; none for a pair or an aggregate. */
  public static List<Type> candidates(TypeRef type) {
    if (type instanceof TypeRef.Variable variable) {
      return variable.candidates();
    }
    return type instanceof TypeRef.Fixed fixed ? List.of(fixed.type()) : List.of();
  }

  public static String describe(TypeRef type) {
    List<Type> candidates = candidates(type);
    return candidates.isEmpty() ? "aggregates" : describe(candidates);
  }

  public static String describe(List<Type> types) {
    List<String> words = new ArrayList<>();
    for (Span span : spans(types)) {
      words.add("i" + span.low() + (span.low() == span.high() ? "" : " to i" + span.high()));
    }
    types.stream()
        .filter(type -> type.kind() != Type.Kind.INTEGER)
        .forEach(type -> words.add(type.toString()));
    return String.join(", ", words);
  }
}
