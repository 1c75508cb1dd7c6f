package dev.foldsmith.runtime.semantics;

import static com.google.common.truth.Truth.assertThat;
import static dev.foldsmith.runtime.ir.DenormalModes.IEEE;
import static dev.foldsmith.runtime.ir.DenormalModes.POSITIVE_ZERO;
import static dev.foldsmith.runtime.ir.DenormalModes.PRESERVE_SIGN;

import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FpExceptions;
import dev.foldsmith.runtime.number.Rounding;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What is left open, and no more: an outside judge shows only one of the allowed results. */
final class FloatMeaningsTest {
  private static final int POISON = -1;
  private static final int ZERO = 0;
  private static final int MINUS = 0x8000;
  private static final int DENORMAL = 0x0200;
  private static final int SMALLEST_NORMAL = 0x0400;
  private static final int HALF = 0x3800;
  private static final int ONE = 0x3c00;
  private static final int INFINITY = 0x7c00;
  private static final int NAN = 0x7e00;
  private static final int SIGNALLING = 0x7c01;

  private int inputMode = IEEE;
  private int outputMode = IEEE;

  private static Step<Bits> step(Op op, int flags, int... halves) {
    Bits[] operands = IntStream.of(halves).mapToObj(x -> Bits.of(16, x)).toArray(Bits[]::new);
    return Steps.of(op, flags, Type.HALF, op.hasPredicate() ? Type.I1 : Type.HALF, operands);
  }

  private Set<Integer> results(Op op, int flags, int... halves) {
    return EveryChoice.results(
        inputMode,
        outputMode,
        Rounding.DOWNWARD,
        machine -> {
          Value<Bits> result = Meanings.apply(machine, step(op, flags, halves));
          return Steps.isPoison(result) ? POISON : (int) Values.bits(result).unsignedLong();
        });
  }

  private static Set<Integer> exceptions(Op op, int flags, int... halves) {
    return EveryChoice.results(
        machine -> {
          Meanings.apply(machine, step(op, flags, halves));
          return machine.exceptions();
        });
  }

  @Test
  void aNewNaNHasEitherSignAndNoPayload() {
    assertThat(results(Op.FDIV, 0, ZERO, ZERO)).containsExactly(NAN, MINUS | NAN);
  }

  @Test
  void aNaNOperandMayLendItsPayloadAndStaySignalling() {
    assertThat(results(Op.FADD, 0, SIGNALLING, NAN | 2))
        .containsExactly(
            NAN,
            NAN | 1,
            NAN | 2,
            SIGNALLING,
            MINUS | NAN,
            MINUS | NAN | 1,
            MINUS | NAN | 2,
            MINUS | SIGNALLING);
  }

  @Test
  void strictOperationsAndCanonicalizeAlwaysQuiet() {
    assertThat(results(Op.STRICT_FADD, 0, SIGNALLING, ONE)).doesNotContain(SIGNALLING);
    assertThat(results(Op.CANONICALIZE, 0, SIGNALLING)).doesNotContain(SIGNALLING);
  }

  @Test
  void signOperationsKeepBitsInEveryMode() {
    inputMode = POSITIVE_ZERO;
    outputMode = POSITIVE_ZERO;
    assertThat(results(Op.FNEG, 0, SIGNALLING)).containsExactly(MINUS | SIGNALLING);
    assertThat(results(Op.FABS, 0, MINUS | DENORMAL)).containsExactly(DENORMAL);
    assertThat(results(Op.COPYSIGN, 0, DENORMAL, MINUS | DENORMAL))
        .containsExactly(MINUS | DENORMAL);
  }

  @Test
  void anInputMustBeFlushed() {
    inputMode = PRESERVE_SIGN;
    assertThat(results(Op.FMUL, 0, MINUS | DENORMAL, ONE)).containsExactly(MINUS);
    assertThat(results(Op.FCMP, 0, ZERO, DENORMAL)).containsExactly(0);
    inputMode = POSITIVE_ZERO;
    assertThat(results(Op.SIN, 0, MINUS | DENORMAL)).containsExactly(ZERO);
  }

  @Test
  void anOutputMayBeFlushed() {
    outputMode = POSITIVE_ZERO;
    assertThat(results(Op.FMUL, 0, MINUS | SMALLEST_NORMAL, HALF))
        .containsExactly(MINUS | DENORMAL, ZERO);
  }

  @Test
  void nszFreesOnlyTheSignsOfZeroOperands() {
    assertThat(results(Op.FDIV, Flags.NSZ, ONE, ZERO)).containsExactly(INFINITY, MINUS | INFINITY);
    assertThat(results(Op.FNEG, Flags.NSZ, ZERO)).containsExactly(ZERO, MINUS);
    assertThat(results(Op.FSUB, Flags.NSZ, ONE, ONE)).containsExactly(ZERO);
    inputMode = POSITIVE_ZERO;
    assertThat(results(Op.FMUL, Flags.NSZ, MINUS | DENORMAL, ONE)).containsExactly(ZERO);
  }

  @Test
  void nnanAndNinfCoverOperandsAndResults() {
    assertThat(results(Op.MINNUM, Flags.NNAN, NAN, ONE)).containsExactly(POISON);
    assertThat(results(Op.SQRT, Flags.NNAN, MINUS | ONE)).containsExactly(POISON);
    assertThat(results(Op.FDIV, Flags.NINF, ONE, INFINITY)).containsExactly(POISON);
    assertThat(results(Op.FDIV, Flags.NINF, ONE, ZERO)).containsExactly(POISON);
    assertThat(results(Op.FCMP, Flags.NNAN, ONE, NAN)).containsExactly(POISON);
    assertThat(results(Op.FDIV, Flags.NNAN | Flags.LICENCES, ONE, ZERO)).containsExactly(INFINITY);
  }

  @Test
  void minnumOrdersZerosAndTakesASignallingNaNAsQuiet() {
    assertThat(results(Op.MINNUM, 0, ZERO, MINUS)).containsExactly(MINUS);
    assertThat(results(Op.MAXNUM, 0, SIGNALLING, ONE)).containsExactly(ONE);
  }

  @Test
  void fmuladdRoundsOnceOrTwice() {
    int square = ONE + 2;
    assertThat(results(Op.FMULADD, 0, ONE + 1, ONE + 1, MINUS | square))
        .containsExactly(0x10, ZERO);
  }

  @Test
  void onlyAStrictOperationSeesTheRoundingMode() {
    assertThat(results(Op.FSUB, 0, ONE, ONE)).containsExactly(ZERO);
    assertThat(results(Op.STRICT_FSUB, 0, ONE, ONE)).containsExactly(ZERO);
    assertThat(results(Op.STRICT_FSUB, Flags.DYNAMIC_ROUNDING, ONE, ONE)).containsExactly(MINUS);
  }

  @Test
  void exceptionsAreKeptAsTheirModeSays() {
    int raised = FpExceptions.DIVISION_BY_ZERO;
    assertThat(exceptions(Op.STRICT_FDIV, Flags.STRICT_EXCEPTIONS, ONE, ZERO))
        .containsExactly(raised);
    assertThat(exceptions(Op.STRICT_FDIV, Flags.MAY_TRAP, ONE, ZERO)).containsExactly(raised, 0);
    assertThat(exceptions(Op.STRICT_FDIV, 0, ONE, ZERO)).containsExactly(0);
    assertThat(exceptions(Op.FDIV, 0, ONE, ZERO)).containsExactly(0);
  }
}
