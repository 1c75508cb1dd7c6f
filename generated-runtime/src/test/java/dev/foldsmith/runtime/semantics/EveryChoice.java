package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.DenormalModes;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.Rounding;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/**
 * Runs something once for each way to make its choices. Choices of over four bits are not varied.
 */
final class EveryChoice extends ConcreteMachine {
  private static final int MAX_WIDTH = 4;

  private final List<Bits> deviations;
  private int used;

  private EveryChoice(int inputMode, int outputMode, Rounding rounding, List<Bits> deviations) {
    super(inputMode, outputMode, rounding);
    this.deviations = deviations;
  }

  static <T> Set<T> results(Function<ConcreteMachine, T> run) {
    return results(DenormalModes.IEEE, DenormalModes.IEEE, Rounding.NEAREST_EVEN, run);
  }

  static <T> Set<T> results(
      int inputMode, int outputMode, Rounding rounding, Function<ConcreteMachine, T> run) {
    Set<T> results = new LinkedHashSet<>();
    List<Bits> deviations = new ArrayList<>();
    do {
      results.add(run.apply(new EveryChoice(inputMode, outputMode, rounding, deviations)));
    } while (advance(deviations));
    return results;
  }

  private static boolean advance(List<Bits> deviations) {
    while (!deviations.isEmpty()) {
      Bits last = deviations.remove(deviations.size() - 1);
      if (!last.isAllOnes().isTrue()) {
        return deviations.add(last.plus(last.constant(1)));
      }
    }
    return false;
  }

  @Override
  public Bits choose(Bits usual) {
    if (usual.width() > MAX_WIDTH) {
      return usual;
    }
    if (used == deviations.size()) {
      deviations.add(usual.zero());
    }
    return usual.xor(deviations.get(used++));
  }
}
