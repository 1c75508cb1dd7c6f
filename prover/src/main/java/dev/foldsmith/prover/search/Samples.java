package dev.foldsmith.prover.search;

import dev.foldsmith.prover.encode.Obligation;
import dev.foldsmith.prover.encode.Typing;
import dev.foldsmith.prover.smt.Model;
import dev.foldsmith.prover.term.Kind;
import dev.foldsmith.prover.term.Rewriter;
import dev.foldsmith.prover.term.Term;
import dev.foldsmith.prover.term.Terms;
import dev.foldsmith.prover.term.Width;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Tests an obligation on seeded values, where it is not proved. Few random inputs meet narrow
 * guards, so every other sample is one that did, with one or two of its words changed.
 */
public final class Samples {
  private static final int COUNT = 1024;
  private static final int COUNT_FOR_FUNCTIONS = 256;
  private static final int ENOUGH = 8;
  private static final int EFFORT = 200_000;

  private final Random random = new Random(1);
  private final Obligation<Term> obligation;
  private final Term tells;
  private final Strategies strategies;
  private final List<Term> variables;
  private final List<Model> telling = new ArrayList<>();

  /** A sample tells something only where the premise holds, and {@code isDefined} too. */
  public Samples(Obligation<Term> obligation, Term isDefined) {
    this(obligation, isDefined, Map.of(), Long.MAX_VALUE);
  }

  private Samples(Obligation<Term> obligation, Term isDefined, Map<Term, Term> hints, long effort) {
    this.obligation = obligation;
    tells = obligation.premise().and(isDefined);
    strategies = new Strategies(obligation, hints, effort);
    variables =
        Terms.within(List.of(obligation.premise(), obligation.failure())).stream()
            .filter(term -> term.kind() == Kind.VARIABLE)
            .toList();
  }

  /** That the inputs have values on which an obligation of fixed widths seems to fail. */
  public static @Nullable Term suspect(Obligation<Term> obligation, Map<Term, Term> hints) {
    Samples samples = new Samples(obligation, obligation.premise(), hints, EFFORT);
    Model model = samples.firstFailing(COUNT_FOR_FUNCTIONS, turn -> samples.model(Map.of()));
    if (model == null) {
      return null;
    }
    List<Term> inputs = new ArrayList<>(samples.variables);
    obligation.open().forEach(step -> inputs.removeAll(step.words()));
    Rewriter values = model.evaluator(Set.of());
    return obligation
        .premise()
        .terms()
        .all(inputs.stream().map(input -> input.eq(values.apply(input))).toList());
  }

  /** A model in which the obligation seems to fail, at some width beyond the bound. */
  public @Nullable Model beyond(Typing typing, int bound) {
    return firstFailing(
        COUNT,
        turn ->
            turn % 2 == 0 || areNone()
                ? model(sizes(typing, bound, turn / 2))
                : near(any(telling), typing));
  }

  /** The same, near an input that meets the guards, whose words are stretched to other widths. */
  public @Nullable Model around(Model seed, Typing typing, int bound) {
    return firstFailing(
        COUNT / 2,
        turn ->
            turn % 2 == 0 || areNone()
                ? stretched(seed, sizes(typing, bound, turn / 2))
                : near(any(telling), typing));
  }

  private Model stretched(Model seed, Map<String, Bits> sizes) {
    Map<String, Bits> values = new HashMap<>();
    Model widths = new Model(sizes);
    boolean isSigned = random.nextBoolean();
    for (Term variable : variables) {
      Bits word = seed.asGiven(variable.name());
      int width = widths.sizeOf(variable.width());
      values.put(variable.name(), isSigned ? word.sextOrTrunc(width) : word.zextOrTrunc(width));
    }
    return new Model(values).with(sizes);
  }

  /**
   * Whether too few samples have told anything at real widths. Just past a bound, chance is kind.
   */
  public boolean areFew(Typing typing) {
    Width widest = typing.widthOf(typing.widestVariable());
    int real = Math.min(Integer.SIZE, widest.max());
    return telling.stream().filter(model -> model.sizeOf(widest) >= real).count() < ENOUGH;
  }

  public boolean areNone() {
    return telling.isEmpty();
  }

  private @Nullable Model firstFailing(int count, IntFunction<Model> draw) {
    for (int turn = 0; turn < count; turn++) {
      Model model = draw.apply(turn);
      Rewriter values = model.evaluator(Set.of());
      if (values.apply(obligation.premise()).isSet()) {
        if (values.apply(tells).isSet()) {
          telling.add(model);
        }
        if (strategies.against(model) == null) {
          return model;
        }
      }
    }

    return null;
  }

  private Model near(Model model, Typing typing) {
    List<String> sizes =
        typing.openVariables().stream().map(variable -> typing.widthOf(variable).name()).toList();
    Map<String, Bits> changes = new HashMap<>();
    for (int left = 1 + random.nextInt(2); left > 0; left--) {
      Term variable = any(variables);
      if (!sizes.contains(variable.name())) {
        changes.put(variable.name(), word(model.sizeOf(variable.width())));
      }
    }
    return model.with(changes);
  }

  private <T> T any(List<T> list) {
    return list.get(random.nextInt(list.size()));
  }

  /** One variable goes through its wide types in turn, while the others take any. */
  private Map<String, Bits> sizes(Typing typing, int bound, int turn) {
    Map<String, Bits> sizes = new HashMap<>();
    List<String> open = typing.openVariables();
    for (String variable : open) {
      List<Type> all = typing.candidates(variable);
      List<Type> wide = all.stream().filter(type -> type.width() > bound).toList();
      Type type =
          variable.equals(open.get(turn % open.size())) && !wide.isEmpty()
              ? wide.get(turn / open.size() % wide.size())
              : all.get(random.nextInt(all.size()));
      sizes.put(typing.widthOf(variable).name(), Bits.of(Width.SIZE_BITS, type.width()));
    }
    return sizes;
  }

  private Model model(Map<String, Bits> sizes) {
    Model widths = new Model(sizes);
    Map<String, Bits> values = new HashMap<>();
    for (Term variable : variables) {
      values.put(variable.name(), word(widths.sizeOf(variable.width())));
    }
    return new Model(values).with(sizes);
  }

  /** Mostly values at which arithmetic turns: small ones, and those beside a power of two. */
  private Bits word(int width) {
    if (width == 1) {
      return Bits.of(random.nextInt(4) == 0);
    }
    Bits small = Bits.of(width, random.nextInt(3) - 1);
    return switch (random.nextInt(8)) {
      case 0 -> small;
      case 1 -> Bits.of(width, random.nextInt(16));
      case 2 -> Bits.of(width, -random.nextInt(16));
      case 3 -> small.signedMin().plus(small);
      case 4 -> Bits.of(width, BigInteger.ONE.shiftLeft(random.nextInt(width))).plus(small);
      case 5 -> Bits.of(width, random.nextInt(width));
      case 6 -> Bits.of(width, new BigInteger(random.nextInt(width) + 1, random));
      default -> Bits.of(width, new BigInteger(width, random));
    };
  }
}
