package dev.foldsmith.runtime.text;

import static com.google.common.truth.Truth.assertThat;

import dev.foldsmith.runtime.ir.Function;
import org.junit.jupiter.api.Test;

final class RoundTripTest {
  private static String body(String instructions) {
    return "define void @f(ptr %p) {\n" + instructions + "\n  ret void\n}\n";
  }

  @Test
  void samplesAreCopiedExactly() {
    for (String name : Samples.NAMES) {
      assertThat(Samples.copy(Samples.load(name))).isEqualTo(Samples.load(name));
    }
  }

  @Test
  void everyInstructionPrintsAsItWasWritten() {
    for (String name : Samples.NAMES) {
      assertThat(Samples.reprint(Samples.load(name))).isEqualTo(Samples.load(name));
    }
  }

  @Test
  void lineEndingsAndByteOrderMarksMakeNoDifference() {
    for (String name : Samples.NAMES) {
      String text = Samples.load(name);
      assertThat(Samples.copy("\uFEFF" + text.replace("\n", "\r\n"))).isEqualTo(text);
      assertThat(Samples.copy(text.replace("\n  ", "\n\t").strip())).isEqualTo(text);
    }
  }

  @Test
  void anIntrinsicWhoseNameCannotBeCheckedIsDeclaredIfOneTypeFitsItsCalls() {
    String text =
        """
        define void @f() {
          call void @llvm.x86.avx.vzeroall()
          call void @llvm.x86.sse2.pause()
          %a = call i32 @llvm.riscv.orc.b(i32 1)
          %b = call i64 @llvm.riscv.orc.b(i64 1)
          ret void
        }
        """;
    assertThat(Samples.copy(text)).isEqualTo(text + "\ndeclare void @llvm.x86.avx.vzeroall()\n");
  }

  @Test
  void theLastDefinitionOfAnAttributeGroupCounts() {
    String text = "declare void @f() #0 attributes #0 = { noreturn } attributes #0 = { cold }";
    assertThat(IrReader.read(Source.of("in.ll", text)).global("f").attributes().has("noreturn"))
        .isFalse();
  }

  @Test
  void anEmptyModuleStaysEmpty() {
    assertThat(Samples.copy("")).isEmpty();
    assertThat(Samples.copy("; nothing")).isEmpty();
  }

  @Test
  void commentsAreDroppedButNotFromStrings() {
    assertThat(
            Samples.copy(
                """
                ; CHECK: "unbalanced {
                @s = constant [2 x i8] c";}" ; trailing
                define void @f() { ; }
                  ; CHECK-NEXT: }
                  call void /* } */ @f() ; why
                  ret void
                }
                """))
        .isEqualTo(
            "@s = constant [2 x i8] c\";}\"\ndefine void @f() {\n  call void @f()\n  ret void\n}\n");
  }

  @Test
  void implicitNumbersAreWrittenAndLinesLaidOut() {
    assertThat(Samples.copy("define i8 @f(i8) { add i8 %0,\n255 br label %3 ret i8 %2 }"))
        .isEqualTo(
            "define i8 @f(i8 %0) {\n  %2 = add i8 %0, -1\n  br label %3\n\n3:\n  ret i8 %2\n}\n");
  }

  @Test
  void operandsTakeTheirUsualSpelling() {
    assertThat(Samples.copy(body("store <2 x i8> <i8 3, i8 3>, i8* %p")))
        .isEqualTo(body("  store <2 x i8> splat (i8 3), ptr %p, align 2"));
  }

  @Test
  void anAlignmentIsNotGuessedForAnUnknownLayout() {
    String text = "target triple = \"mips-linux\"\n" + body("  store i64 0, ptr %p");
    assertThat(Samples.reprint(text)).isEqualTo(text);
  }

  @Test
  void newFloatSpellingsBecomeOldOnes() {
    String[][] cases = {
      {"float +inf", "float 0x7FF0000000000000"},
      {"double -qnan", "double 0xFFF8000000000000"},
      {"float +nan(0x5)", "float 0x7FF80000A0000000"},
      {"float +snan(0x1)", "float 0x7FF0000020000000"},
      {"float 0.1", "float 0x3FB99999A0000000"},
      {"float 1.000000e-01", "float 0x3FB99999A0000000"},
      {"float f0x3F800000", "float 1.000000e+00"},
      {"double +0x1.8p1", "double 3.000000e+00"},
      {"half -0.0", "half 0xH8000"},
      {"bfloat 1.0", "bfloat 0xR3F80"},
      {"x86_fp80 -inf", "x86_fp80 0xKFFFF8000000000000000"},
      {"fp128 0.1", "fp128 0xL999999999999999A3FFB999999999999"},
      {"ppc_fp128 1.0", "ppc_fp128 0xM3FF00000000000000000000000000000"},
    };
    for (String[] each : cases) {
      String around = "@g = global X\n!0 = !{X}\n" + body("  store X, ptr @g, align 1");
      assertThat(Samples.copy(around.replace("X", each[0])))
          .isEqualTo(around.replace("X", each[1]));
    }
  }

  @Test
  void byteTypesAreCarriedThrough() {
    String text = body("  store b8 7, ptr %p, align 1\n  %raw = bitcast ptr %p to b64");
    assertThat(Samples.reprint(text)).isEqualTo(text);
  }

  @Test
  void theWidestIntegersAreCarriedThrough() {
    String text = body("  store i8388608 -1, ptr %p, align 1");
    assertThat(Samples.reprint(text)).isEqualTo(text);
  }

  @Test
  void useListOrdersAreDropped() {
    String uses = "  store ptr @f, ptr %p, align 8\n  store ptr @f, ptr %p, align 8";
    String ordered =
        body(uses).replace("}", "  uselistorder ptr %p, { 1, 0 }\n}")
            + "uselistorder ptr @f, { 1, 0 }";
    assertThat(Samples.copy(ordered)).isEqualTo(body(uses));
  }

  @Test
  void aQuotedNameIsTheSameName() {
    Function function = Samples.read("define i8 @\"\\66\"(i8 %\"x\") { ret i8 %x }").function("f");
    assertThat(function.entry().terminator().operand(0))
        .isSameInstanceAs(function.arguments().get(0));
  }

  @Test
  void theOutputDoesNotDependOnThreads() {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < 20_000; i++) {
      text.append("define i32 @f").append(i).append("() {\n  ret i32 ").append(i).append("\n}\n");
    }
    assertThat(Samples.rewrite(text.toString(), 5, function -> {}).contentEquals(text)).isTrue();
  }

  @Test
  void attributesThatAreSeenFirstDoNotStopALineBeingCopied() {
    String text =
        """
        define void @f(ptr %g) {
          %a = call range(i1 0, -1) i1 %g(double 0x0010000000000000)
          ret void
        }
        """;
    assertThat(Samples.copy(text)).isEqualTo(text);
  }

  @Test
  void aLongChainOfBlocksNeedsNoDeepStack() {
    StringBuilder text = new StringBuilder("define void @f() {\n");
    for (int i = 1; i <= 100_000; i++) {
      text.append("  br label %").append(i).append("\n\n").append(i).append(":\n");
    }
    text.append("  br label %1\n}\n");
    assertThat(Samples.copy(text.toString()).contentEquals(text)).isTrue();
  }
}
