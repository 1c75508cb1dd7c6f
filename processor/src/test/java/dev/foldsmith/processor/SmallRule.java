package dev.foldsmith.processor;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;

/**
 * A fold of the integers {@code x} and {@code y} and the constant {@code a}, at 1 to 4 bits. It
 * evaluates itself with Java's arithmetic, sharing nothing with the prover's semantics.
 *
 * @param guard a test of {@code a}; empty if there is none
 */
record SmallRule(Term match, Term result, String guard) {
  private static final int MAX_WIDTH = 4;
  private static final int POISON = -1;
  private static final int UNDEFINED = -2;
  private static final Map<String, List<String>> FLAGS =
      Map.of(
          "add", List.of("nuw", "nsw"),
          "sub", List.of("nuw", "nsw"),
          "mul", List.of("nuw", "nsw"),
          "shl", List.of("nuw", "nsw"),
          "lshr", List.of("exact"),
          "udiv", List.of("exact"),
          "sdiv", List.of("exact"),
          "or", List.of("disjoint"));

  /** An operation with at most one flag; without operands, a name or a number. */
  record Term(String head, String flag, List<Term> operands) {
    String java() {
      if (operands.isEmpty()) {
        return isNumber() ? "lit(" + head + ")" : head;
      }
      String call = head + operands.stream().map(Term::java).collect(joining(", ", "(", ")"));
      return flag.isEmpty() ? call : call + ".with(" + flag.toUpperCase(Locale.ROOT) + ")";
    }

    boolean isNumber() {
      return !Character.isLetter(head.charAt(0));
    }

    boolean mentions(String name) {
      return head.equals(name) || operands.stream().anyMatch(operand -> operand.mentions(name));
    }

    /** It with one number changed, one flag added or dropped, or one pair of operands swapped. */
    List<Term> mutants() {
      List<Term> mutants = new ArrayList<>();
      if (isNumber()) {
        for (int step : List.of(-1, 1)) {
          mutants.add(new Term(String.valueOf(Integer.parseInt(head) + step), "", List.of()));
        }
      } else if (!operands.isEmpty()) {
        Term left = operands.get(0);
        Term right = operands.get(1);
        mutants.add(new Term(head, flag, List.of(right, left)));
        FLAGS
            .getOrDefault(head, List.of())
            .forEach(
                other -> mutants.add(new Term(head, other.equals(flag) ? "" : other, operands)));
        left.mutants().forEach(mutant -> mutants.add(new Term(head, flag, List.of(mutant, right))));
        right.mutants().forEach(mutant -> mutants.add(new Term(head, flag, List.of(left, mutant))));
      }
      return mutants;
    }
  }

  /** Reads {@code (op.flag left right) -> result if guard}. */
  static SmallRule parse(String text) {
    String[] parts = text.split(" -> | if ", -1);
    Function<String, Term> term =
        part -> parse(List.of(part.replace(")", "").split(" ")).iterator());
    return new SmallRule(
        term.apply(parts[0]), term.apply(parts[1]), parts.length > 2 ? parts[2] : "");
  }

  private static Term parse(Iterator<String> words) {
    String word = words.next();
    if (!word.startsWith("(")) {
      return new Term(word, "", List.of());
    }
    String[] name = (word.substring(1) + ".").split("\\.", -1);
    return new Term(name[0], name[1], List.of(parse(words), parse(words)));
  }

  List<SmallRule> mutants() {
    List<SmallRule> mutants = new ArrayList<>();
    match.mutants().forEach(mutant -> mutants.add(new SmallRule(mutant, result, guard)));
    result.mutants().forEach(mutant -> mutants.add(new SmallRule(match, mutant, guard)));
    if (!guard.isEmpty()) {
      mutants.addAll(Collections.nCopies(mutants.size() / 2, new SmallRule(match, result, "")));
    }
    return mutants;
  }

  String java(String name) {
    return "@Fold Rule %s(@Widths(max = %d) Int x%s%s) { return match(%s)%s.to(%s); }"
        .formatted(
            name,
            MAX_WIDTH,
            match.mentions("y") ? ", Int y" : "",
            match.mentions("a") ? ", IntConst a" : "",
            match.java(),
            guard.isEmpty() ? "" : ".when(a." + guard + "())",
            result.java());
  }

  boolean holdsExhaustively() {
    for (int width = 1; width <= MAX_WIDTH; width++) {
      int count = 1 << width;
      for (int a = 0; a < count; a++) {
        for (int x = POISON; x < count && guardHolds(a, count); x++) {
          for (int y = POISON; y < count; y++) {
            Map<String, Integer> values = Map.of("x", x, "y", y, "a", a);
            int before = evaluate(match, values, width);
            int after = evaluate(result, values, width);
            if (before != UNDEFINED
                && (after == UNDEFINED || (before != POISON && after != before))) {
              return false;
            }
          }
        }
      }
    }
    return true;
  }

  private boolean guardHolds(int a, int count) {
    return switch (guard) {
      case "isZero" -> a == 0;
      case "isAllOnes" -> a == count - 1;
      case "isSignedMin" -> a == count / 2;
      case "isPowerOfTwo" -> Integer.bitCount(a) == 1;
      default -> true;
    };
  }

  private static int evaluate(Term term, Map<String, Integer> values, int width) {
    int mask = (1 << width) - 1;
    if (term.operands().isEmpty()) {
      return term.isNumber() ? Integer.parseInt(term.head()) & mask : values.get(term.head());
    }
    String op = term.head();
    int left = evaluate(term.operands().get(0), values, width);
    int right = evaluate(term.operands().get(1), values, width);
    boolean divides = op.endsWith("div") || op.endsWith("rem");
    boolean overflows =
        op.equals("sdiv") && right == mask && (left == POISON || left == mask / 2 + 1);
    if (left == UNDEFINED || right == UNDEFINED || (divides && right <= 0) || overflows) {
      return UNDEFINED;
    } else if (left == POISON || right == POISON || (op.contains("sh") && right >= width)) {
      return POISON;
    }
    int signedRight = op.equals("shl") ? right : signed(right, width);
    int unsigned = apply(op, left, right);
    int signed = op.equals("lshr") ? 0 : apply(op, signed(left, width), signedRight);
    boolean keepsPromise =
        switch (term.flag()) {
          case "nuw" -> unsigned == (unsigned & mask);
          case "nsw" -> signed == signed(signed & mask, width);
          case "disjoint" -> (left & right) == 0;
          case "exact" ->
              op.equals("sdiv")
                  ? signed * signedRight == signed(left, width)
                  : left % (op.equals("lshr") ? 1 << right : right) == 0;
          default -> true;
        };
    return keepsPromise ? (op.equals("sdiv") ? signed : unsigned) & mask : POISON;
  }

  private static int signed(int bits, int width) {
    return bits << -width >> -width;
  }

  private static int apply(String op, int left, int right) {
    return switch (op) {
      case "add" -> left + right;
      case "sub" -> left - right;
      case "mul" -> left * right;
      case "udiv", "sdiv" -> left / right;
      case "urem" -> left % right;
      case "shl" -> left << right;
      case "lshr" -> left >> right;
      case "and" -> left & right;
      case "or" -> left | right;
      case "xor" -> left ^ right;
      default -> throw new IllegalArgumentException(op);
    };
  }
}
