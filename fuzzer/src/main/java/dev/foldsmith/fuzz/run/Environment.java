package dev.foldsmith.fuzz.run;

import dev.foldsmith.runtime.ir.DenormalModes;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.Rounding;
import dev.foldsmith.runtime.semantics.Denormals;

/**
 * The floating-point modes of one run. Each pair of denormal modes is packed as {@link
 * Function#denormalModes} packs it, and is never dynamic.
 */
public record Environment(int floatModes, int otherModes, Rounding rounding) {
  int inputMode(FloatFormat format) {
    return modes(format) & DenormalModes.DYNAMIC;
  }

  int outputMode(FloatFormat format) {
    return modes(format) >> Denormals.MODE_WIDTH;
  }

  private int modes(FloatFormat format) {
    return format == FloatFormat.FLOAT ? floatModes : otherModes;
  }

  public boolean flushesInputs() {
    return inputMode(FloatFormat.FLOAT) != DenormalModes.IEEE;
  }

  public boolean flushesOutputs() {
    return outputMode(FloatFormat.FLOAT) != DenormalModes.IEEE;
  }

  /** Whether x86 can be set to these modes. */
  public boolean fitsHardware() {
    return floatModes == otherModes
        && inputMode(FloatFormat.FLOAT) != DenormalModes.POSITIVE_ZERO
        && outputMode(FloatFormat.FLOAT) != DenormalModes.POSITIVE_ZERO;
  }
}
