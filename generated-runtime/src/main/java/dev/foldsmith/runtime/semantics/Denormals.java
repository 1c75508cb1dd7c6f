package dev.foldsmith.runtime.semantics;

import static dev.foldsmith.runtime.ir.DenormalModes.DYNAMIC;
import static dev.foldsmith.runtime.ir.DenormalModes.IEEE;
import static dev.foldsmith.runtime.ir.DenormalModes.POSITIVE_ZERO;
import static dev.foldsmith.runtime.ir.DenormalModes.PRESERVE_SIGN;

import dev.foldsmith.runtime.ir.DenormalModes;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.Word;

/**
 * How denormal numbers are flushed. A mode is two bits: one of the {@link DenormalModes}. What a
 * function declares for a format is a word of four: the mode of outputs above the mode of inputs.
 */
public final class Denormals {
  public static final int MODE_WIDTH = 2;
  public static final int DECLARED_WIDTH = 2 * MODE_WIDTH;

  private Denormals() {}

  public static <W extends Word<W>> W inputMode(W declared) {
    return declared.extract(MODE_WIDTH - 1, 0);
  }

  public static <W extends Word<W>> W outputMode(W declared) {
    return declared.extract(DECLARED_WIDTH - 1, MODE_WIDTH);
  }

  /** Whether mode {@code actual} may be in force where {@code mode} is declared. */
  public static <W extends Word<W>> W allows(W mode, W actual) {
    return is(actual, DYNAMIC).not().and(is(mode, DYNAMIC).or(mode.eq(actual)));
  }

  public static <W extends Word<W>> W neverFlushes(W declared) {
    return inputNeverFlushes(declared).and(outputNeverFlushes(declared));
  }

  public static <W extends Word<W>> W inputNeverFlushes(W declared) {
    return is(inputMode(declared), IEEE);
  }

  public static <W extends Word<W>> W outputNeverFlushes(W declared) {
    return is(outputMode(declared), IEEE);
  }

  public static <W extends Word<W>> W neverFlushesToPositiveZero(W declared) {
    return keepsSign(inputMode(declared)).and(keepsSign(outputMode(declared)));
  }

  public static <W extends Word<W>> W inputNeverFlushesToPositiveZero(W declared) {
    return keepsSign(inputMode(declared));
  }

  /** Whether inputs are sure to be flushed wherever outputs may be. */
  public static <W extends Word<W>> W neverFlushesOutputAlone(W declared) {
    W input = inputMode(declared);
    return outputNeverFlushes(declared).or(is(input, PRESERVE_SIGN)).or(is(input, POSITIVE_ZERO));
  }

  /** What {@code x} becomes if it is flushed under a mode that is not dynamic. */
  public static <W extends Word<W>> W flush(FloatFormat format, W mode, W x) {
    W zero = format.withSign(x.zero(), format.isSignSet(x).and(is(mode, PRESERVE_SIGN)));
    return format.isDenormal(x).andNot(is(mode, IEEE)).pick(zero, x);
  }

  private static <W extends Word<W>> W keepsSign(W mode) {
    return is(mode, IEEE).or(is(mode, PRESERVE_SIGN));
  }

  private static <W extends Word<W>> W is(W mode, int code) {
    return mode.eq(mode.constant(code));
  }
}
