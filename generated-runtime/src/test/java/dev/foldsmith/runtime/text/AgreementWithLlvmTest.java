package dev.foldsmith.runtime.text;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.foldsmith.runtime.Llvm;
import java.util.Random;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("llvm")
final class AgreementWithLlvmTest {
  private static String canonical(String text) {
    return Llvm.run("opt", text, "-S");
  }

  @Test
  void llvmSeesNoChangeInWhatIsWritten() {
    for (String name : Samples.NAMES) {
      String sample =
          Samples.load(name)
              .replaceAll(", align \\d+\n", "\n")
              .replace("release\n", "release, align 4\n");
      assertThat(canonical(Samples.reprint(sample))).isEqualTo(canonical(sample));
    }
  }

  @Test
  void floatsAreSpelledAsLlvmSpellsThem() {
    Random random = new Random(1);
    StringBuilder body = new StringBuilder();
    for (int i = 0; i < 2_000; i++) {
      long bits =
          switch (i % 3) {
            case 0 -> random.nextLong() >>> random.nextInt(64);
            case 1 -> Double.doubleToLongBits(random.nextInt(2_000_000) / 1000.0);
            default ->
                Double.doubleToLongBits(
                    Math.scalb(1.0 - random.nextInt(9), random.nextInt(60) - 30));
          };
      body.append(String.format("  store double 0x%016X, ptr null, align 8\n", bits));
    }
    String text = "define void @f() {\n" + body + "  ret void\n}\n";
    assertThat(canonical(text)).endsWith(Samples.reprint(text));
  }

  /** The sample has no debug nodes or assembly, whose contents only LLVM checks. */
  @Test
  void mutationsAreAcceptedAndRefusedAlike() {
    Random random = new Random(1);
    String sample = Samples.load("values.ll");
    for (int i = 0; i < 300; i++) {
      String text = Samples.mutate(sample, random);
      String reason = "";
      try {
        Samples.copy(text);
      } catch (IrException fault) {
        reason = fault.getMessage();
      }
      Llvm.Result verdict = Llvm.attempt("llvm-as", text, "-disable-output");
      // There is no list of all intrinsics here. LLVM reads a zero byte as a space, and lets a
      // hexadecimal constant overflow.
      boolean lenient =
          Pattern.compile("\\x00|0x\\w{34}|0x\\p{XDigit}{17}|0x[HRK]\\w{21}").matcher(text).find();
      if (!verdict.errors().contains("unknown intrinsic") && !lenient) {
        assertWithMessage("ours: %s\nLLVM's: %s", reason, verdict.errors())
            .that(reason.isEmpty())
            .isEqualTo(verdict.status() == 0);
      }
    }
  }
}
