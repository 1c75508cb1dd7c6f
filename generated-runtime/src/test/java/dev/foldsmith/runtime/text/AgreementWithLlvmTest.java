package dev.foldsmith.runtime.text;

import static com.google.common.truth.Truth.assertThat;

import dev.foldsmith.runtime.Llvm;
import java.util.Random;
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
}
