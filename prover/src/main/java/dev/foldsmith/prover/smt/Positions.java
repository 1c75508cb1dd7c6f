package dev.foldsmith.prover.smt;

import static dev.foldsmith.prover.smt.Sheet.call;

import dev.foldsmith.prover.term.Kind;
import dev.foldsmith.prover.term.Term;
import dev.foldsmith.prover.term.Terms;
import dev.foldsmith.prover.term.Width;
import dev.foldsmith.runtime.number.Bits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Sees words as functions from positions to bits, so that a shift only adds to a position.
 *
 * <p>Words that differ do so at some position, which the solver may name. Words that are equal
 * agree at all positions, and that is stated for those which the rest of the formula reads.
 */
final class Positions {
  private static final int ROUNDS = 3;
  private static final int MOST_INSTANCES = 300;
  private static final int MOST_INSTANCES_BY_BITS = 1500;

  private record Read(Term word, Index at) {}

  /** Something true at each position within a width, and the reads that it makes at a sample. */
  private record Law(
      Width width,
      Function<Index, String> truth,
      String sample,
      List<Read> reads,
      Set<Index> stated) {}

  private final Naturals naturals;
  private final Sheet sheet;
  private final boolean byBits;
  private final Amounts amounts;
  private final Set<Term> mayHelpIfTrue = new HashSet<>();
  private final Set<Term> mayHelpIfFalse = new HashSet<>();
  private final Map<Read, String> bits = new HashMap<>();
  private final Set<Read> reads = new LinkedHashSet<>();
  private final List<Law> laws = new ArrayList<>();
  private final Set<String> samples = new HashSet<>();
  private final List<Index> witnesses = new ArrayList<>();

  Positions(Naturals naturals, Sheet sheet, Term formula, boolean byBits) {
    this.byBits = byBits;
    amounts = new Amounts(formula);
    this.naturals = naturals;
    this.sheet = sheet;
    mayHelpIfTrue.add(formula);
    List<Term> order = Terms.within(formula);
    for (int i = order.size() - 1; i >= 0; i--) {
      passPolarityDown(order.get(i));
    }
  }

  /** Whether the formula works on single bits of words that it also orders, steps or multiplies. */
  static boolean gainsByBits(Term formula) {
    Amounts amounts = new Amounts(formula);
    boolean picksBits = false;
    boolean carries = false;
    for (Term term : Terms.within(formula)) {
      if (term.kind() == Kind.FLOAT) {
        return false;
      }
      if (!term.operands().isEmpty() && term.operand(0).width().max() > Naturals.NARROW) {
        switch (term.kind()) {
          // At a fixed width, masks alone are quicker as circuits.
          case AND, OR -> picksBits |= !term.width().isFixed();
          case LEADING_ZEROS, TRAILING_ZEROS -> picksBits = true;
          case SHL, LSHR, ASHR -> picksBits |= !term.operand(1).isConstant();
          case ULT, SLT -> carries |= amounts.comparesBits(term) && !term.operand(1).isClear();
          default ->
              carries |=
                  (stepped(term) != null || term.kind() == Kind.TIMES) && !amounts.contains(term);
        }
      }
    }
    return picksBits && carries;
  }

  /** The word that this one negates, or adds one to, or takes one from; else null. */
  private static @Nullable Term stepped(Term word) {
    if (word.kind() != Kind.PLUS && word.kind() != Kind.MINUS) {
      return null;
    }
    Term a = word.operand(0);
    Term b = word.operand(1);
    if (b == b.constant(1) || (word.kind() == Kind.PLUS && b.isSet())) {
      return a;
    }
    return word.kind() == Kind.MINUS && a.isClear() ? b : null;
  }

  /** The highest position at which two words differ decides their order. */
  void order(Term comparison, String truth) {
    Term a = comparison.operand(0);
    Term b = comparison.operand(1);
    if (!byBits || !amounts.comparesBits(comparison) || b.isClear()) {
      return;
    }
    Index at = Index.of(sheet.declare("Int"));
    witnesses.add(at);
    String differ = call(">=", at, 0);
    sheet.state(call("<", at, naturals.size(a.width())));
    sheet.stateIf(differ, call("xor", bit(a, at), bit(b, at)));
    String isSign = comparison.kind() == Kind.SLT ? call("=", at, top(a)) : "false";
    sheet.state(call("=", truth, call("and", differ, call("xor", isSign, bit(b, at)))));
    always(
        a.width(),
        above -> call("=>", call(">", above, at), call("=", bit(a, above), bit(b, above))));
  }

  /** A step flips the bits up to the first that stops its carry; a negation, those beyond. */
  private String bitOfStep(Term word, Term from, Index at) {
    boolean rises = word.kind() == Kind.PLUS && word.operand(1) == word.constant(1);
    boolean negates = from != word.operand(0);
    Index stop = amount((rises ? from.not() : from).trailingZeros());
    return call("xor", bit(from, at), call(negates ? ">" : "<=", at, stop));
  }

  private void passPolarityDown(Term term) {
    boolean negates = term.isTruth() && term.kind() == Kind.NOT;
    boolean keeps = term.isTruth() && (term.kind() == Kind.AND || term.kind() == Kind.OR);
    boolean either = !negates && !keeps;
    if (either || (negates ? mayHelpIfFalse : mayHelpIfTrue).contains(term)) {
      mayHelpIfTrue.addAll(term.operands());
    }
    if (either || (negates ? mayHelpIfTrue : mayHelpIfFalse).contains(term)) {
      mayHelpIfFalse.addAll(term.operands());
    }
  }

  /** Relates the truth of an equation to the bits of its sides. */
  void compare(Term equation, String truth) {
    Term a = equation.operand(0);
    Term b = equation.operand(1);
    if (a.width().equals(Width.of(Width.SIZE_BITS))
        || (byBits && !amounts.comparesBits(equation))) {
      return;
    }
    if (mayHelpIfFalse.contains(equation)) {
      Index at = Index.of(sheet.declare("Int"));
      witnesses.add(at);
      sheet.state(
          call(
              "or",
              truth,
              call("and", isWithin(at, a.width()), call("xor", bit(a, at), bit(b, at)))));
    }
    if (mayHelpIfTrue.contains(equation)) {
      always(a.width(), at -> call("=>", truth, call("=", bit(a, at), bit(b, at))));
    }
  }

  /** Relates the value of a word to its bits, and a count of zeros to those of its operand. */
  void describe(Term word) {
    if (word.kind() == Kind.LEADING_ZEROS || word.kind() == Kind.TRAILING_ZEROS) {
      Term operand = word.operand(0);
      Index count = Index.of(naturals.value(word));
      boolean leads = word.kind() == Kind.LEADING_ZEROS;
      Index one = leads ? top(word).minus(count) : count;
      witnesses.add(one);
      sheet.stateIf(isWithin(one, word.width()), bit(operand, one));
      always(
          word.width(),
          at -> call("=>", call(leads ? ">" : "<", at, one), call("not", bit(operand, at))));
    } else if (!word.operands().isEmpty() && hasFormula(word)) {
      sheet.state(call("=", naturals.isNegative(word), sign(word)));
    }
  }

  private void always(Width width, Function<Index, String> truth) {
    String sample = sheet.declare("Int");
    samples.add(sample);
    var unused = truth.apply(Index.of(sample));
    List<Read> made = reads.stream().filter(read -> read.at.multipleOf(sample) != 0).toList();
    laws.add(new Law(width, truth, sample, made, new HashSet<>()));
  }

  /** States each law wherever it speaks of a bit that something else reads. */
  void instantiate() {
    int instances = 0;
    for (int round = 0; round < ROUNDS; round++) {
      List<Read> known =
          reads.stream()
              .filter(read -> read.at.multiples().keySet().stream().noneMatch(samples::contains))
              .toList();
      for (Law law : List.copyOf(laws)) {
        List<Index> places = new ArrayList<>(witnesses);
        for (Read pattern : law.reads) {
          int direction = pattern.at.multipleOf(law.sample);
          Index offset = pattern.at.plusTimes(Index.of(law.sample), -direction);
          known.stream()
              .filter(read -> read.word == pattern.word)
              .forEach(read -> places.add(Index.of(0).plusTimes(read.at.minus(offset), direction)));
        }
        for (Index at : places) {
          if (instances < (byBits ? MOST_INSTANCES_BY_BITS : MOST_INSTANCES)
              && law.stated.add(at)) {
            instances++;
            sheet.stateIf(isWithin(at, law.width), law.truth.apply(at));
          }
        }
      }
    }
  }

  private String isWithin(Index at, Width width) {
    return call("and", call("<=", 0, at), call("<", at, naturals.size(width)));
  }

  private Index top(Term word) {
    return naturals.size(word.width()).minus(Index.of(1));
  }

  String sign(Term word) {
    return bit(word, top(word));
  }

  /** The bit at a position. It means nothing where that lies outside the word. */
  String bit(Term word, Index at) {
    if (word.isTruth()) {
      return naturals.truth(word);
    }
    Read read = new Read(word, at);
    String bit = bits.get(read);
    if (bit == null) {
      Term from = byBits && !amounts.contains(word) ? stepped(word) : null;
      bit =
          sheet.define(
              "Bool",
              from != null
                  ? bitOfStep(word, from, at)
                  : hasFormula(word) ? formula(word, at) : unknown(read));
      bits.put(read, bit);
    }
    return bit;
  }

  private static boolean hasFormula(Term word) {
    return switch (word.kind()) {
      case CONSTANT, NOT, AND, OR, XOR, PICK, SHL, LSHR, ASHR -> true;
      case RESIZE, SIGNED_RESIZE, EXTRACT, CONCAT, REVERSE_BITS -> true;
      default -> false;
    };
  }

  private String formula(Term word, Index at) {
    if (word.isConstant()) {
      return constant(word.value(), at);
    }
    Term a = word.operand(0);
    Term b = word.operand(word.operands().size() - 1);
    return switch (word.kind()) {
      case NOT -> call("not", bit(a, at));
      case AND -> call("and", bit(a, at), bit(b, at));
      case OR -> call("or", bit(a, at), bit(b, at));
      case XOR -> call("xor", bit(a, at), bit(b, at));
      case PICK -> call("ite", naturals.truth(a), bit(word.operand(1), at), bit(b, at));
      case SHL -> padded(a, at.minus(amount(b)), "false");
      case LSHR -> padded(a, at.plus(amount(b)), "false");
      case ASHR -> padded(a, at.plus(amount(b)), sign(a));
      case RESIZE -> padded(a, at, "false");
      case SIGNED_RESIZE -> padded(a, at, sign(a));
      case EXTRACT -> bit(a, at.plus(Index.of((Integer) word.detail())));
      case CONCAT -> padded(b, at, bit(a, at.minus(naturals.size(b.width()))));
      case REVERSE_BITS -> bit(a, top(a).minus(at));
      default -> throw new IllegalArgumentException(word + " has no formula for its bits");
    };
  }

  private Index amount(Term word) {
    return Index.of(naturals.value(word));
  }

  private String padded(Term word, Index at, String outside) {
    return call("ite", isWithin(at, word.width()), bit(word, at), outside);
  }

  private static String constant(Bits value, Index at) {
    String bit = String.valueOf(value.testBit(0));
    for (int i = 1; i < value.width(); i++) {
      if (value.testBit(i) != value.testBit(i - 1)) {
        bit = call("ite", call(">=", at, i), value.testBit(i), bit);
      }
    }
    return bit;
  }

  private String unknown(Read read) {
    Term word = read.word;
    String value = naturals.value(word);
    reads.add(read);
    if (read.at.equals(top(word))) {
      return naturals.isNegative(word);
    }
    String bit = call(sheet.function("bit", 2, "Int", "Bool"), value, read.at);
    sheet.stateIf(call("=", read.at, top(word)), call("=", bit, naturals.isNegative(word)));
    if (byBits && word.kind() == Kind.TIMES) {
      Index zeros =
          amount(word.operand(0).trailingZeros()).plus(amount(word.operand(1).trailingZeros()));
      sheet.stateIf(call("and", isWithin(read.at, word.width()), bit), call(">=", read.at, zeros));
    }
    return bit;
  }
}
