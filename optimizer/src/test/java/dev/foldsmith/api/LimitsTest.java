package dev.foldsmith.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.foldsmith.runtime.text.IrException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.SequenceInputStream;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** A few words of IR can describe something vast. */
final class LimitsTest {
  private static String refusal(String module) {
    return assertThrows(IrException.class, () -> Optimizer.standard().compile(module)).reason();
  }

  @Test
  void aVastConstantIsNotComputed() {
    String module =
        "define i8000000 @f() {\n  %a = shl i8000000 1, 7999999\n  ret i8000000 %a\n}\n";
    assertThat(Optimizer.standard().fold(module)).contains("i8000000 1, 7999999");
  }

  @Test
  void vastDataIsRefused() {
    assertThat(refusal("@g = global { [2305843009213693952 x i64] } zeroinitializer"))
        .contains("larger than the address space");
    assertThat(refusal("@g = global <2000000000 x i32> splat (i32 1)")).contains("as large as");
  }

  @Test
  void aStreamOfAnyLengthIsReadWhole() throws IOException {
    for (int size : new int[] {0, 1, 1 << 18, (1 << 18) + 1, 1_500_000}) {
      byte[] bytes = new byte[size];
      new Random(size).nextBytes(bytes);
      // Like a pipe, this reports only the first few bytes as available.
      InputStream pipe =
          new SequenceInputStream(
              new ByteArrayInputStream(bytes, 0, size / 9),
              new ByteArrayInputStream(bytes, size / 9, size));
      assertThat(InputFile.read("in", pipe).bytes()).isEqualTo(bytes);
    }
  }
}
