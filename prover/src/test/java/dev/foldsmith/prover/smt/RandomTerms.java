package dev.foldsmith.prover.smt;

import dev.foldsmith.prover.term.Term;
import dev.foldsmith.prover.term.Terms;
import dev.foldsmith.prover.term.Width;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.Word;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;

/** A seeded computation, done side by side on terms and on {@link Bits}. */
final class RandomTerms {
  private static final int OPERATIONS = 38;

  /** A term and the value that it must have. */
  record Twin(Term term, Bits value) {}

  private final Terms terms = new Terms();
  private final Random random;
  private final Map<String, Bits> inputs = new HashMap<>();
  private final List<Twin> variables = new ArrayList<>();
  private final List<List<Twin>> byWidth = new ArrayList<>();
  private final List<Twin> results = new ArrayList<>();

  RandomTerms(int seed, int steps) {
    this(seed, steps, IntStream.range(0, OPERATIONS).boxed().toList());
  }

  /** One of only those operations whose carries {@link Positions} follows. */
  static RandomTerms ofSteps(int seed, int steps) {
    return new RandomTerms(seed, steps, List.of(2, 7, 15, 16, 31, 34, 35, 36, 37));
  }

  private RandomTerms(int seed, int steps, List<Integer> operations) {
    random = new Random(seed * 7919L);
    for (int i = 0; i < 2; i++) {
      byWidth.add(leaves("w" + i));
    }
    for (int i = 0; i < steps; i++) {
      List<Twin> pool = any(byWidth);
      List<Twin> operands = List.of(any(pool), any(pool), any(pool), any(any(byWidth)));
      int operation = any(operations);
      pool.add(
          new Twin(
              apply(operation, operands.stream().map(Twin::term).toList()),
              apply(operation, operands.stream().map(Twin::value).toList())));
      results.add(pool.get(pool.size() - 1));
    }
  }

  private List<Twin> leaves(String name) {
    int bits = any(List.of(1, 2, 3, 4, 7, 8, 16, 24, 32));
    Width width = random.nextInt(3) == 0 ? Width.of(bits) : new Width(32, name);
    if (!width.isFixed()) {
      variable(name, Width.of(Width.SIZE_BITS), Bits.of(Width.SIZE_BITS, bits));
    }
    long small = random.nextInt(7) - 2L;
    Twin x = variable(name + "x", width, Bits.of(bits, new BigInteger(bits, random)));
    Twin y = variable(name + "y", width, Bits.of(bits, 1L << random.nextInt(bits)));
    Twin z = variable(name + "z", width, Bits.of(bits, random.nextInt(bits + 2) - 1));
    return new ArrayList<>(
        List.of(x, y, z, new Twin(x.term.constant(small), Bits.of(bits, small))));
  }

  private Twin variable(String name, Width width, Bits value) {
    inputs.put(name, value);
    variables.add(new Twin(terms.variable(name, width), value));
    return variables.get(variables.size() - 1);
  }

  private <T> T any(List<T> list) {
    return list.get(random.nextInt(list.size()));
  }

  private static <W extends Word<W>> W apply(int operation, List<W> operands) {
    W a = operands.get(0);
    W b = operands.get(1);
    W c = operands.get(2);
    W other = operands.get(3);
    return switch (operation) {
      case 0 -> a.plus(b);
      case 1 -> a.minus(b);
      case 2 -> a.times(b);
      case 3 -> a.udiv(b);
      case 4 -> a.urem(b);
      case 5 -> a.sdiv(b);
      case 6 -> a.srem(b);
      case 7 -> a.and(b);
      case 8 -> a.or(b);
      case 9 -> a.xor(b);
      case 10 -> a.not();
      case 11 -> a.shl(b);
      case 12 -> a.lshr(b);
      case 13 -> a.ashr(b);
      case 14 -> a.eq(b).pick(c, b.not());
      case 15 -> a.ult(b).pick(c, a);
      case 16 -> a.slt(b).pick(c, a);
      case 17 -> other.zextOrTrunc(a);
      case 18 -> other.sextOrTrunc(a);
      case 19 -> a.countOnes();
      case 20 -> a.leadingZeros();
      case 21 -> a.trailingZeros();
      case 22 -> a.reverseBits();
      case 23 -> a.timesOverflowsUnsigned(b).sextOrTrunc(a);
      case 24 -> a.timesOverflowsSigned(b).zextOrTrunc(a);
      case 25 -> a.plusOverflowsSigned(b).sextOrTrunc(a);
      case 26 -> a.bitWidth();
      case 27 -> a.isWiderThan(other).pick(a, b);
      case 28 -> a.signedMin();
      case 29 -> a.bit(0).concat(other.bit(0)).and(a.constant(2, 2)).sextOrTrunc(a);
      case 30 -> a.zextOrTrunc(a.constant(32, 0)).reverseBytes().extract(27, 20).zextOrTrunc(a);
      case 31 -> a.isPowerOfTwo().pick(b, c);
      case 32 -> a.plus(b).shl(c);
      case 33 -> a.signBits();
      case 34 -> a.plus(a.constant(1)).xor(b);
      case 35 -> a.minus(a.constant(1)).xor(b);
      case 36 -> a.plus(a.allOnes()).xor(b);
      default -> a.negate().xor(b);
    };
  }

  List<Twin> results() {
    return results;
  }

  Model model() {
    return new Model(inputs);
  }

  /** That every variable and every result has its value, which is true in the model. */
  Term truth() {
    return holding(results);
  }

  /** That every variable has its value, and the first result has another. */
  Term lie() {
    Twin first = results.get(0);
    return holding(List.of(new Twin(first.term, first.value.xor(first.value.constant(1)))));
  }

  private Term holding(List<Twin> claimed) {
    List<Term> equations = new ArrayList<>();
    for (List<Twin> twins : List.of(variables, claimed)) {
      for (Twin twin : twins) {
        equations.add(twin.term.eq(terms.constant(twin.term.width(), twin.value)));
      }
    }
    return terms.all(equations);
  }
}
