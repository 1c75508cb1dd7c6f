package dev.foldsmith.prover.encode;

import dev.foldsmith.prover.term.Width;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.FpExceptions;
import dev.foldsmith.runtime.number.Word;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the steps on one side of a claim have done so far. */
public final class Side<W extends Word<W>> {
  /** What one step left open. A read of undef has no operation. */
  public record Choices<W>(@Nullable Op op, List<W> words) {}

  private final String name;
  private final List<Choices<W>> choices = new ArrayList<>();
  private W undefined;
  private W exceptions;
  private W axioms;
  private int names;

  Side(String name, World<W> world) {
    this.name = name;
    undefined = world.truth(false);
    exceptions = world.zero(Width.of(FpExceptions.WIDTH));
    axioms = world.truth(true);
  }

  String name() {
    return name;
  }

  String freshName() {
    return name + " read " + names++;
  }

  void record(@Nullable Op op, Effects<W> effects) {
    Choices<W> made = new Choices<>(op, effects.choices());
    if (!made.words.isEmpty() && !choices.contains(made)) {
      choices.add(made);
    }
    undefined = undefined.or(effects.undefined());
    exceptions = exceptions.or(effects.exceptions());
    axioms = axioms.and(effects.axioms());
  }

  public List<Choices<W>> choices() {
    return choices;
  }

  public W undefined() {
    return undefined;
  }

  public W exceptions() {
    return exceptions;
  }

  W axioms() {
    return axioms;
  }
}
