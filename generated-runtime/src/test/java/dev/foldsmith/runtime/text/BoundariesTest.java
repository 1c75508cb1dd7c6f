package dev.foldsmith.runtime.text;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The edges of the buffers and tables that make reading and writing quick. */
final class BoundariesTest {
  @Test
  void aClosingBraceIsFoundWhereverItLies() {
    List<String> pieces =
        List.of(
            "a",
            "z",
            "é",
            "+?|~",
            " ",
            "\n",
            "{}",
            "{ \"}\" }",
            "\";{\"",
            "; }\"\n",
            "/* } */",
            "/ ");
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      StringBuilder text = new StringBuilder();
      int[] starts = new int[4];
      for (int body = 1; body < starts.length; body++) {
        for (int i = random.nextInt(round % 10 == 0 ? 20_000 : 6); i > 0; i--) {
          text.append(pieces.get(random.nextInt(pieces.size())));
        }
        starts[body] = text.append('}').toString().getBytes(UTF_8).length;
      }
      BraceFinder finder = new BraceFinder(text.toString().getBytes(UTF_8));
      for (int body = 1; body < starts.length; body++) {
        assertThat(finder.closing(starts[body - 1])).isEqualTo(starts[body]);
      }
      assertThat(finder.closing(starts[3])).isEqualTo(-1);
    }
  }

  @Test
  void theScoutPairsBracesAsTheReaderWould() {
    String body = "{\n  ret { i8 } zeroinitializer ; }\n" + " ".repeat(300) + "}";
    String text = "%t = type { i8 } ; {\n@\"{\"" + body + " } {}" + body + body + "{ \"}";
    BraceScout scout = new BraceScout(text.getBytes(UTF_8));
    scout.run();
    for (int at = text.indexOf(body); at >= 0; at = text.indexOf(body, at + 1)) {
      assertThat(scout.closing(at + 1)).isEqualTo(at + body.length());
    }
    assertThat(scout.closing(text.lastIndexOf('{') + 1)).isEqualTo(-1);
  }

  @Test
  void aModuleThatIsScoutedIsCopiedWhole() {
    String body = "() {\n" + "  fence seq_cst\n".repeat(100) + "  ret void\n}\n";
    StringBuilder text = new StringBuilder();
    for (int i = 0; text.length() < BraceScout.MIN_TEXT; i++) {
      text.append("define void @f").append(i).append(body);
    }
    assertThat(Samples.copy(text.toString()).contentEquals(text)).isTrue();
  }

  @Test
  void aLongHeadIsWrittenWholeWhereverItsCommentsLie() {
    String first = "@a = global i8 0\n";
    String function = "define void @f() {\n  ret void\n}\n";
    for (int over = -3; over <= 3; over++) {
      String comment = ";" + "x".repeat(Output.BYTES_PER_WRITE - first.length() + over) + "\n";
      assertThat(Samples.copy(first + comment + function)).isEqualTo(first + function);
    }
  }

  @Test
  void aLongTailIsWrittenWholeWhereverItsCommentsLie() {
    String first = "@a = global i8 0\n";
    for (int over = -3; over <= 3; over++) {
      String comment = ";" + "x".repeat(Output.BYTES_PER_WRITE - first.length() + over) + "\n";
      assertThat(Samples.copy(first + comment + "@b = global i8 0" + comment))
          .isEqualTo(first + "@b = global i8 0\n");
    }
  }

  @Test
  void numbersMayLieFarApart() {
    String text =
        """
        define i8 @f(i8 %0) {
          br label %2000000

        7:
          ret i8 %2000001

        2000000:
          %2000001 = add i8 %0, 1
          br label %7
        }
        """;
    assertThat(Samples.reprint(text)).isEqualTo(text);
    IrException fault =
        assertThrows(
            IrException.class,
            () -> Samples.copy(text.replace("ret i8 %2000001", "ret i8 %3000000")));
    assertThat(fault.reason()).isEqualTo("'%3000000' is not defined");
    assertThat(fault.line()).isEqualTo(5);
  }

  @Test
  void aFloatIsRememberedWithItsType() {
    String text =
        """
        define void @f(ptr %p) {
          store double 1.000000e-01, ptr %p, align 8
          store float 1.000000e-01, ptr %p, align 8
          store double 1.500000e+00, ptr %p, align 8
          store float 1.500000e+00, ptr %p, align 8
          store double 1.000000e-01, ptr %p, align 8
          ret void
        }
        """;
    String expected = text.replace("float 1.000000e-01", "float 0x3FB99999A0000000");
    assertThat(Samples.copy(text)).isEqualTo(expected);
    assertThat(Samples.reprint(text)).isEqualTo(expected);
  }
}
