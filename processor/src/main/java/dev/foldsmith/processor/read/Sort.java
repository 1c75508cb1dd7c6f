package dev.foldsmith.processor.read;

import dev.foldsmith.runtime.ir.Type;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** A type that is yet to be inferred. Each instance is a different unknown. */
final class Sort {
  /** The families of types that a rule can speak of. */
  enum Kind {
    INTEGER("an integer"),
    FLOAT("a floating-point number"),
    POINTER("a pointer"),
    PAIR("a checked result"),
    AGGREGATE("an aggregate"),
    CHAIN("a chain");

    final String description;

    Kind(String description) {
      this.description = description;
    }

    static Kind of(Type scalar) {
      return switch (scalar.kind()) {
        case INTEGER -> INTEGER;
        case FLOAT -> FLOAT;
        case TOKEN -> CHAIN;
        default -> POINTER;
      };
    }
  }

  final Set<Kind> kinds;

  /** The types that it is limited to, in place of the usual ones of its kinds. */
  final @Nullable List<Type> only;

  /** The integer of a pair. */
  final @Nullable Sort inner;

  /** What the author calls it, if it is a parameter. */
  @Nullable String name;

  Sort(Set<Kind> kinds, @Nullable List<Type> only, @Nullable Sort inner) {
    this.kinds = kinds;
    this.only = only;
    this.inner = inner;
  }

  static Sort of(Kind first, Kind... rest) {
    return new Sort(EnumSet.of(first, rest), null, null);
  }

  static Sort scalar() {
    return of(Kind.INTEGER, Kind.FLOAT, Kind.POINTER);
  }

  static Sort among(List<Type> types) {
    return new Sort(EnumSet.of(Kind.of(types.get(0))), types, null);
  }

  static Sort fixed(Type type) {
    return among(List.of(type));
  }

  static Sort truth() {
    return fixed(Type.I1);
  }

  static Sort pairOf(Sort integer) {
    return new Sort(EnumSet.of(Kind.PAIR), null, integer);
  }

  static String simpleName(TypeMirror type) {
    return type instanceof DeclaredType declared
        ? declared.asElement().getSimpleName().toString()
        : "";
  }

  /** A fresh sort for what a DSL type allows; null if it is no type of value. */
  static @Nullable Sort ofDslType(String simpleName) {
    return switch (simpleName) {
      case "Value" -> scalar();
      case "Int", "IntConst", "IntType" -> of(Kind.INTEGER);
      case "Fp", "FpConst", "FpType" -> of(Kind.FLOAT);
      case "Bool", "Condition", "Guard" -> truth();
      case "Address" -> fixed(Type.I64);
      case "Chain" -> fixed(Type.TOKEN);
      case "Ptr" -> of(Kind.POINTER);
      case "Classes" -> fixed(Type.I32);
      case "Pred", "FpPred", "Modes" -> fixed(Type.integer(4));
      case "Checked" -> pairOf(of(Kind.INTEGER));
      case "Aggregate" -> of(Kind.AGGREGATE);
      default -> null;
    };
  }
}
