package dev.foldsmith.runtime.semantics;

import static com.google.common.truth.Truth.assertWithMessage;
import static dev.foldsmith.runtime.ir.DenormalModes.IEEE;
import static dev.foldsmith.runtime.ir.DenormalModes.POSITIVE_ZERO;

import dev.foldsmith.runtime.number.Bits;
import java.util.function.BiPredicate;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

final class DenormalsTest {
  /** A guard must hold exactly when its claim is true of every pair of modes that is allowed. */
  private static void check(UnaryOperator<Bits> guard, BiPredicate<Integer, Integer> claim) {
    for (int code = 0; code < 16; code++) {
      Bits declared = Bits.of(Denormals.DECLARED_WIDTH, code);
      boolean always = true;
      for (int actual = 0; actual < 16; actual++) {
        Bits input = Denormals.allows(Denormals.inputMode(declared), Bits.of(2, actual));
        Bits output = Denormals.allows(Denormals.outputMode(declared), Bits.of(2, actual >> 2));
        always &= !input.and(output).isTrue() || claim.test(actual & 3, actual >> 2);
      }
      assertWithMessage("modes %s", code).that(guard.apply(declared).isTrue()).isEqualTo(always);
    }
  }

  @Test
  void guardsSpeakOfEveryModeThatIsAllowed() {
    check(Denormals::neverFlushes, (in, out) -> in == IEEE && out == IEEE);
    check(Denormals::inputNeverFlushes, (in, out) -> in == IEEE);
    check(Denormals::outputNeverFlushes, (in, out) -> out == IEEE);
    check(Denormals::inputNeverFlushesToPositiveZero, (in, out) -> in != POSITIVE_ZERO);
    check(
        Denormals::neverFlushesToPositiveZero,
        (in, out) -> in != POSITIVE_ZERO && out != POSITIVE_ZERO);
    check(Denormals::neverFlushesOutputAlone, (in, out) -> out == IEEE || in != IEEE);
  }
}
