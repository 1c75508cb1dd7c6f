package dev.foldsmith.fuzz.run;

import dev.foldsmith.runtime.ir.DenormalModes;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.semantics.ConcreteMachine;
import dev.foldsmith.runtime.semantics.Denormals;

/** A machine whose choices, of one bit each, are the bits of a number. */
final class Choices extends ConcreteMachine {
  private final Environment environment;
  private final int unusual;
  private int made;

  Choices(Environment environment, int unusual) {
    super(DenormalModes.IEEE, DenormalModes.IEEE, environment.rounding());
    this.environment = environment;
    this.unusual = unusual;
  }

  /** How many numbers it takes to make every choice in every way. */
  int combinations() {
    return 1 << made;
  }

  @Override
  public Bits choose(Bits usual) {
    return (unusual >> made++ & 1) == 0 ? usual : usual.not();
  }

  @Override
  public Bits inputMode(FloatFormat format) {
    return Bits.of(Denormals.MODE_WIDTH, environment.inputMode(format));
  }

  @Override
  public Bits outputMode(FloatFormat format) {
    return Bits.of(Denormals.MODE_WIDTH, environment.outputMode(format));
  }
}
