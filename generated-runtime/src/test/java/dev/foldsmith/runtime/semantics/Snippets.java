package dev.foldsmith.runtime.semantics;

import static dev.foldsmith.runtime.ir.Type.BFLOAT;
import static dev.foldsmith.runtime.ir.Type.DOUBLE;
import static dev.foldsmith.runtime.ir.Type.FLOAT;
import static dev.foldsmith.runtime.ir.Type.FP128;
import static dev.foldsmith.runtime.ir.Type.HALF;
import static dev.foldsmith.runtime.ir.Type.I1;
import static dev.foldsmith.runtime.ir.Type.I128;
import static dev.foldsmith.runtime.ir.Type.I16;
import static dev.foldsmith.runtime.ir.Type.I32;
import static dev.foldsmith.runtime.ir.Type.I64;
import static dev.foldsmith.runtime.ir.Type.I8;
import static dev.foldsmith.runtime.ir.Type.X86_FP80;

import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Intrinsics;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Snippets for each operation whose value is fully defined, at several types and with each flag.
 */
final class Snippets {
  private static final Type BYTES = Type.vector(4, I8);
  private static final Type FLOATS = Type.vector(2, FLOAT);
  private static final List<Type> INTEGERS = List.of(I1, Type.integer(5), I32, I64, I128, BYTES);
  private static final List<Type> FORMATS =
      List.of(HALF, BFLOAT, FLOAT, DOUBLE, X86_FP80, FP128, FLOATS);
  private static final Map<Integer, String> FLAG_WORDS =
      new TreeMap<>(
          Map.of(
              Flags.NUW,
              "nuw",
              Flags.NSW,
              "nsw",
              Flags.EXACT,
              "exact",
              Flags.DISJOINT,
              "disjoint",
              Flags.NNEG,
              "nneg",
              Flags.SAMESIGN,
              "samesign",
              Flags.NNAN,
              "nnan",
              Flags.NINF,
              "ninf"));

  private final List<Snippet> all = new ArrayList<>();
  private final String rounding;

  private Snippets(String rounding) {
    this.rounding = rounding;
  }

  /** Strict operations name this rounding, such as {@code dynamic}. */
  static List<Snippet> all(String rounding) {
    Snippets snippets = new Snippets(rounding);
    for (Op op : Op.values()) {
      if (covers(op)) {
        snippets.addRegular(op);
      }
    }
    snippets.addIrregular();
    return snippets.all;
  }

  /** Whether an operation is written in IR, and has a meaning that is more than axioms. */
  static boolean covers(Op op) {
    boolean isWritten = op.form() != Op.Form.VIEW && op.form() != Op.Form.DAG;
    return isWritten && Meanings.isDefined(op) && !op.isAxiomatic();
  }

  private void addRegular(Op op) {
    switch (op.signature()) {
      case INT_UNARY, INT_BINARY, INT_TERNARY, INT_CHECKED ->
          (op == Op.BSWAP ? List.of(I16, Type.integer(48), I128) : INTEGERS)
              .forEach(type -> add(op, type, type, type == I32));
      case INT_COMPARE -> INTEGERS.forEach(t -> add(op, t.withScalar(I1), t, t == I32));
      case INT_ORDER -> INTEGERS.forEach(t -> add(op, t.withScalar(I8), t, false));
      case INT_WIDEN -> List.of(I1, I8, I64).forEach(t -> add(op, Type.integer(70), t, true));
      case INT_NARROW -> List.of(I1, I8, I64).forEach(t -> add(op, t, Type.integer(70), true));
      case FP_UNARY, FP_BINARY -> FORMATS.forEach(t -> add(op, t, t, t == FLOAT));
      // Two lanes would have too many choices to try them all.
      case FP_TERNARY ->
          FORMATS.stream().filter(Type::isFloat).forEach(t -> add(op, t, t, t == FLOAT));
      case FP_COMPARE, FP_TEST -> FORMATS.forEach(t -> add(op, t.withScalar(I1), t, t == FLOAT));
      case FP_WIDEN, FP_NARROW -> {
        for (Type narrow : FORMATS) {
          for (Type wide : FORMATS) {
            if (narrow.isFloat() && wide.isFloat() && narrow.width() < wide.width()) {
              boolean widens = op.signature() == Signature.FP_WIDEN;
              add(op, widens ? wide : narrow, widens ? narrow : wide, narrow == FLOAT);
            }
          }
        }
      }
      case FP_TO_INT, INT_TO_FP -> {
        for (Type format : FORMATS) {
          for (Type scalar : List.of(I8, I64)) {
            Type integer = format.withScalar(scalar);
            boolean toInteger = op.signature() == Signature.FP_TO_INT;
            add(op, toInteger ? integer : format, toInteger ? format : integer, format == FLOAT);
          }
        }
      }
      default -> {}
    }
  }

  private void add(Op op, Type result, Type operand, boolean everyVariant) {
    int arity = op == Op.IS_FPCLASS ? 1 : op.signature().operands().size();
    List<Type> operands = Collections.nCopies(arity, operand);
    List<String> details = details(op);
    for (String detail : everyVariant ? details : details.subList(0, Math.min(2, details.size()))) {
      if (op.signature() == Signature.INT_CHECKED) {
        String pair = body(op, Type.pair(result), operands, "", detail).replace("%r", "%p");
        String field = pair + "\n%r = extractvalue " + Type.pair(result) + " %p, ";
        all.add(new Snippet(op, result, operands, field + 0));
        all.add(new Snippet(op, result.withScalar(I1), operands, field + 1));
      } else {
        all.add(new Snippet(op, result, operands, body(op, result, operands, "", detail)));
      }
    }
    FLAG_WORDS.forEach(
        (flag, word) -> {
          if (everyVariant && (op.allowedFlags() & flag) != 0) {
            String body = body(op, result, operands, word, details.get(0));
            all.add(new Snippet(op, result, operands, body));
          }
        });
  }

  /** The predicates, or the constant last arguments, that an operation is tried with. */
  private static List<String> details(Op op) {
    return switch (op) {
      case ICMP, FCMP, STRICT_FCMP, STRICT_FCMPS ->
          Stream.of(Predicate.values())
              .filter(predicate -> predicate.isFloat() == (op != Op.ICMP))
              .filter(p -> !op.isStrict() || (p != Predicate.F_FALSE && p != Predicate.F_TRUE))
              .map(Predicate::spelling)
              .sorted(Collections.reverseOrder())
              .toList();
      case ABS, CTLZ, CTTZ -> List.of(", i1 false", ", i1 true");
      case IS_FPCLASS ->
          Stream.of(0x155, 0x0f1, 1, 2, 4, 8, 16, 32, 64, 128, 256, 512)
              .map(classes -> ", i32 " + classes)
              .toList();
      default -> List.of("");
    };
  }

  private String body(Op op, Type result, List<Type> operands, String flag, String detail) {
    Type operand = operands.get(0);
    boolean isCall = op.form() == Op.Form.INTRINSIC;
    StringJoiner names = new StringJoiner(isCall ? ", " + operand + " " : ", ", operand + " ", "");
    List.of("%a", "%b", "%c").subList(0, operands.size()).forEach(names::add);
    if (!isCall) {
      String target = op.form() == Op.Form.CAST ? " to " + result : "";
      return "%%r = %s %s %s %s%s".formatted(op.spelling(), flag, detail, names, target);
    }
    String callee = Intrinsics.mangledName(op, result, operand);
    String call = "%%r = call %s %s @%s(%s".formatted(flag, result, callee, names);
    if (!op.isStrict()) {
      return call + detail + ")";
    }
    boolean rounds = op != Op.STRICT_FPEXT && op.signature() != Signature.FP_TO_INT;
    String mode = op.hasPredicate() ? detail : "round." + rounding;
    return call
        + (rounds ? ", metadata !\"" + mode + "\"" : "")
        + ", metadata !\"fpexcept.strict\") strictfp";
  }

  private void add(Op op, Type result, String body, Type... operands) {
    all.add(new Snippet(op, result, List.of(operands), body));
  }

  private void addIrregular() {
    Type two = Type.integer(2);
    Type three = Type.integer(3);
    Type mask = Type.vector(4, I1);
    Type halves = Type.vector(2, HALF);
    Type triples = Type.vector(3, I8);
    add(Op.SELECT, I8, "%r = select i1 %a, i8 %b, i8 %c", I1, I8, I8);
    add(Op.SELECT, FLOAT, "%r = select nnan i1 %a, float %b, float %c", I1, FLOAT, FLOAT);
    add(Op.SELECT, BYTES, "%r = select i1 %a, <4 x i8> %b, <4 x i8> %c", I1, BYTES, BYTES);
    add(Op.SELECT, BYTES, "%r = select <4 x i1> %a, <4 x i8> %b, <4 x i8> %c", mask, BYTES, BYTES);
    add(Op.FREEZE, BYTES, "%r = freeze <4 x i8> %a", BYTES);
    add(Op.BITCAST, halves, "%r = bitcast <4 x i8> %a to <2 x half>", BYTES);
    add(
        Op.BITCAST,
        triples,
        "%r = bitcast <2 x i12> %a to <3 x i8>",
        Type.vector(2, Type.integer(12)));
    add(Op.EXTRACT_ELEMENT, I8, "%r = extractelement <4 x i8> %a, i3 %b", BYTES, three);
    add(Op.EXTRACT_ELEMENT, I8, "%r = extractelement <4 x i8> %a, i2 %b", BYTES, two);
    add(Op.INSERT_ELEMENT, BYTES, "%r = insertelement <4 x i8> %a, i8 %b, i3 %c", BYTES, I8, three);
    add(
        Op.SHUFFLE_VECTOR,
        triples,
        "%r = shufflevector <4 x i8> %a, <4 x i8> %b, <3 x i32> <i32 7, i32 0, i32 4>",
        BYTES,
        BYTES);
    String nested =
        """
        %s = insertvalue {i8, [2 x i16]} zeroinitializer, i16 %a, 1, 0
        %t = insertvalue {i8, [2 x i16]} %s, i16 %b, 1, 1
        %r = extractvalue {i8, [2 x i16]} %t, 1,
        """
            .strip();
    add(Op.INSERT_VALUE, I16, nested + 0, I16, I16);
    add(Op.EXTRACT_VALUE, I16, nested + 1, I16, I16);
    add(Op.INTTOPTR, I128, "%p = inttoptr i8 %a to ptr\n%r = ptrtoint ptr %p to i128", I8);
    add(Op.PTRTOINT, I8, "%p = inttoptr i128 %a to ptr\n%r = ptrtoint ptr %p to i8", I128);
    add(Op.PTRTOADDR, I64, "%p = inttoptr i64 %a to ptr\n%r = ptrtoaddr ptr %p to i64", I64);
    add(
        Op.GEP,
        I64,
        """
        %p = inttoptr i64 %a to ptr
        %q = getelementptr {i8, [3 x i32]}, ptr %p, i8 %b, i32 1, i128 %c
        %r = ptrtoint ptr %q to i64""",
        I64,
        I8,
        I128);
  }
}
