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

/** Tests an obligation on seeded values, at the widths where it is not proved. */
public final class Samples {
  private static final int COUNT = 1024;
  private static final int COUNT_FOR_FUNCTIONS = 256;
  private static final int EFFORT = 2_000_000;

  private final Random random = new Random(1);

  private Samples() {}

  /** A model in which the obligation seems to fail, at some width beyond the bound. */
  public static @Nullable Model failing(Obligation<Term> obligation, Typing typing, int bound) {
    Samples samples = new Samples();
    return samples.failing(obligation, Map.of(), COUNT, turn -> samples.sizes(typing, bound, turn));
  }

  /** That the inputs have values on which an obligation of fixed widths seems to fail. */
  public static @Nullable Term suspect(Obligation<Term> obligation, Map<Term, Term> hints) {
    Model model = new Samples().failing(obligation, hints, COUNT_FOR_FUNCTIONS, turn -> Map.of());
    if (model == null) {
      return null;
    }
    List<Term> inputs = new ArrayList<>(variablesOf(obligation));
    obligation.open().forEach(step -> inputs.removeAll(step.words()));
    Rewriter values = model.evaluator(Set.of());
    return obligation
        .premise()
        .terms()
        .all(inputs.stream().map(input -> input.eq(values.apply(input))).toList());
  }

  private static List<Term> variablesOf(Obligation<Term> obligation) {
    return Terms.within(List.of(obligation.premise(), obligation.failure())).stream()
        .filter(term -> term.kind() == Kind.VARIABLE)
        .toList();
  }

  private @Nullable Model failing(
      Obligation<Term> obligation,
      Map<Term, Term> hints,
      int count,
      IntFunction<Map<String, Bits>> sizes) {
    Strategies strategies = new Strategies(obligation, hints, EFFORT);
    List<Term> variables = variablesOf(obligation);
    for (int i = 0; i < count; i++) {
      Model model = model(variables, sizes.apply(i));
      if (model.satisfies(obligation.premise()) && strategies.against(model) == null) {
        return model;
      }
    }
    return null;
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

  private Model model(List<Term> variables, Map<String, Bits> sizes) {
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
