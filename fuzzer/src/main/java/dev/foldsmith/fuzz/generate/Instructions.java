package dev.foldsmith.fuzz.generate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Intrinsics;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Spells an {@link Op} as an instruction or a call. */
final class Instructions {
  private static final List<String> FLAG_WORDS =
      List.of(
          "inbounds nusw nuw nsw exact disjoint nneg samesign nnan ninf nsz arcp contract afn reassoc"
              .split(" "));
  private static final int[] FLAGS = {
    Flags.INBOUNDS, Flags.NUSW, Flags.NUW, Flags.NSW, Flags.EXACT, Flags.DISJOINT, Flags.NNEG,
    Flags.SAMESIGN, Flags.NNAN, Flags.NINF, Flags.NSZ, Flags.ARCP, Flags.CONTRACT, Flags.AFN,
    Flags.REASSOC
  };

  private Instructions() {}

  /** Some of the flags that an operation may have at a type. */
  static int someFlags(Body body, Op op, Type type) {
    int allowed = op.allowedFlags() & ~Flags.STRICT_MODES;
    allowed &= type.scalar().isFloat() && !op.isStrict() ? -1 : ~Flags.FAST_MATH;
    return body.dice.some(allowed & ~Flags.LICENCES, body.style.flags)
        | body.dice.some(allowed & Flags.LICENCES, body.style.licences);
  }

  static String spell(int flags) {
    return IntStream.range(0, FLAGS.length)
        .filter(i -> (flags & FLAGS[i]) != 0)
        .mapToObj(i -> " " + FLAG_WORDS.get(i))
        .collect(joining());
  }

  /** Writes an operation with random flags. */
  static Term write(Body body, Op op, Type type, Term... operands) {
    return write(body, op, type, someFlags(body, op, type), null, List.of(operands));
  }

  static Term write(
      Body body, Op op, Type type, int flags, @Nullable Predicate predicate, List<Term> operands) {
    operands.forEach(body::use);
    if (op.form() == Op.Form.INTRINSIC || op.form() == Op.Form.LIBRARY) {
      return body.define(type, call(body, op, type, flags, predicate, operands));
    }
    Term first = operands.get(0);
    String rest =
        switch (op.signature()) {
          case INT_BINARY, FP_BINARY -> first + ", " + operands.get(1).text();
          case INT_COMPARE, FP_COMPARE ->
              requireNonNull(predicate).spelling() + " " + first + ", " + operands.get(1).text();
          case FIELD_READ -> first + ", " + operands.get(1).text();
          case FIELD_WRITE -> first + ", " + operands.get(1) + ", " + operands.get(2).text();
          default -> op.form() == Op.Form.CAST ? first + " to " + type : Term.list(operands);
        };
    return body.define(type, op.spelling() + spell(flags) + " " + rest);
  }

  private static String call(
      Body body, Op op, Type type, int flags, @Nullable Predicate predicate, List<Term> operands) {
    List<Object> arguments = new ArrayList<>(operands);
    if ((op.allowedFlags() & (Flags.ZERO_POISON | Flags.MIN_POISON)) != 0) {
      arguments.add(Term.of(Type.I1, Bits.of(flags != 0)));
    }
    if (op.isStrict()) {
      arguments.addAll(strictArguments(body, op, predicate));
    }
    String callee = Intrinsics.mangledName(op, type, operands.get(0).type());
    String attributes = body.style.callAttributes();
    if (op.form() == Op.Form.LIBRARY
        || (isInLibrary(op, type) && !body.style.isStrict && body.dice.percent(15))) {
      callee = declareLibraryFunction(body, op, type, operands.size());
      attributes += body.dice.of("", " nounwind willreturn memory(none)");
    }
    String promise = body.dice.percent(25) ? body.draft.numbers.promise(type) : "";
    return "call%s%s %s @%s(%s)%s"
        .formatted(spell(flags), promise, type, callee, Term.list(arguments), attributes);
  }

  private static List<String> strictArguments(Body body, Op op, @Nullable Predicate predicate) {
    List<String> words = new ArrayList<>();
    if (predicate != null) {
      words.add(predicate.spelling());
    } else if (op.signature() != Signature.FP_WIDEN && op.signature() != Signature.FP_TO_INT) {
      words.add("round." + body.style.roundingName());
    }
    words.add("fpexcept." + (body.dice.percent(85) ? "strict" : body.dice.word("maytrap ignore")));
    return words.stream().map(word -> "metadata !\"" + word + "\"").toList();
  }

  static boolean hasLibraryType(Type type) {
    return type == Type.FLOAT || type == Type.DOUBLE || type == Type.X86_FP80;
  }

  private static boolean isInLibrary(Op op, Type type) {
    return hasLibraryType(type)
        && switch (op) {
          case SQRT, FABS, COPYSIGN, FLOOR, CEIL, FTRUNC, ROUND, FMA, SIN, COS, EXP2, POW -> true;
          default -> false;
        };
  }

  private static String declareLibraryFunction(Body body, Op op, Type type, int arity) {
    String suffix = type == Type.FLOAT ? "f" : type == Type.DOUBLE ? "" : "l";
    String name = op.spelling().replace("llvm.", "") + suffix;
    body.draft.add(
        "declare %s @%s(%s)".formatted(type, name, Term.list(Collections.nCopies(arity, type))));
    return name;
  }
}
