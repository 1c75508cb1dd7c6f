package dev.foldsmith.cli;

import static com.google.common.truth.Truth.assertThat;

import dev.foldsmith.x86.Stage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

final class LlcCommandTest {
  private static final String SAMPLE =
      """
      define i32 @twice(i32 %x) {
        %idle = add i32 %x, 0
        %sum = add i32 %idle, %idle
        %r = tail call i32 @next(i32 %sum)
        ret i32 %r
      }
      declare i32 @next(i32)
      """;

  private static Outcome llc(String input, String options) {
    return Outcome.of(input, (Object[]) ("llc " + options).strip().split(" "));
  }

  @ParameterizedTest
  @ValueSource(strings = {"x86_fp80", "<1 x x86_fp80>", "{ x86_fp80, x86_fp80 }"})
  void popsADroppedX87Result(String type) {
    String input =
        """
        define void @drop(ptr %callee) {
          %r = tail call TYPE %callee()
          ret void
        }
        """;
    assertThat(llc(input.replace("TYPE", type), "").out()).contains("fstp");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "- -o -",
        "-O1 -march=x86-64 -mcpu=znver3",
        "-O2",
        "-O=3",
        "-mtriple=x86_64-pc-linux-gnu",
        "--mtriple x86_64--",
        "-relocation-model=pic -filetype=asm",
        "-relocation-model=static --threads 1"
      })
  void compilesInEverySpelling(String options) {
    Outcome outcome = llc(SAMPLE, options);
    assertThat(outcome.err()).isEmpty();
    assertThat(outcome.out()).containsMatch("twice:(?s).*jmp\\s+next@PLT");
    assertThat(outcome.status()).isEqualTo(0);
  }

  @Test
  void realignsTheStackWhenAsked() {
    assertThat(llc("define void @f() \"stackrealign\" { ret void }", "").out())
        .contains("andq $-16, %rsp");
  }

  @Test
  void levelZeroKeepsEveryCall() {
    assertThat(llc(SAMPLE, "-O0").out()).containsMatch("call\\w?\\s+next@PLT");
  }

  @Test
  void namesOutputsAfterInputs(@TempDir Path folder) throws IOException {
    Path first = Files.writeString(folder.resolve("first.ll"), SAMPLE);
    Path second = Files.writeString(folder.resolve("second.txt"), SAMPLE);
    assertThat(Outcome.of("", "llc", first)).isEqualTo(new Outcome(0, "", ""));
    assertThat(Files.readString(folder.resolve("first.s"))).isEqualTo(llc(SAMPLE, "").out());
    Outcome.of("", "llc", first, second, "--out-dir", folder.resolve("out"));
    assertThat(folder.resolve("out").toFile().list())
        .asList()
        .containsExactly("first.s", "second.txt.s");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "-O4 | one of 0, 1, 2, 3",
        "-mtriple=aarch64-linux-gnu | cannot compile for aarch64-linux-gnu",
        "-mtriple=x86_64-pc-windows-msvc | the only target is",
        "-mtriple=x86_64-linux-gnux32 | the only target is",
        "-march=arm64 | one of x86-64",
        "-relocation-model=ropi | one of pic",
        "-filetype=obj | one of asm",
        "--print-after parse | one of build, combine",
        "--print-after allocate --dot | there is none"
      })
  void refusesBadOptions(String options, String message) {
    Outcome outcome = llc(SAMPLE, options);
    assertThat(outcome.err()).contains(message);
    assertThat(outcome.status()).isEqualTo(2);
  }

  @Test
  void refusesToClobberAFramePointerThatIsNeeded() {
    String module =
        """
        define void @f(i64 %n) {
          %slot = alloca i8, i64 %n
          call void asm sideeffect "", "r,~{rbp}"(ptr %slot)
          ret void
        }
        """;
    assertThat(llc(module, "").err()).contains("takes %rbp from a frame that needs it in @f");
  }

  @Test
  void refusesAnotherTargetsModuleUnlessToldOtherwise() {
    String foreign = "target triple = \"riscv64-unknown-linux-gnu\"\n" + SAMPLE;
    assertThat(llc(foreign, "").err()).contains("cannot compile for riscv64-unknown-linux-gnu");
    assertThat(llc(foreign, "").status()).isEqualTo(1);
    assertThat(llc(foreign, "-mtriple=x86_64-linux-gnu").out()).contains("twice:");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "call win64cc void %p() | the calling convention win64cc",
        "call void %p(ptr swiftself %p) | the attribute swiftself",
        "call void %p() [\"deopt\"()] | the operand bundle \"deopt\"",
        "call void @llvm.x86.avx.vzeroall() | a call of @llvm.x86.avx.vzeroall",
        "call void @llvm.invariant.group.barrier() | a call of @llvm.invariant.group.barrier",
        "call void asm \"\", \"y\"(ptr %p) | the constraint \"y\" on i64",
        "%v = load <vscale x 2 x i64>, ptr %p | a value of type <vscale x 2 x i64>",
        "%v = va_arg ptr %p, { i8 } | va_arg of { i8 }"
      })
  void namesWhatItCannotCompile(String instruction, String construct, @TempDir Path folder)
      throws IOException {
    Path output = Files.writeString(folder.resolve("out.s"), "kept");
    String module = "define void @f(ptr %p) {\n  " + instruction + "\n  ret void\n}\n";
    Outcome outcome = Outcome.of(module, "llc", "-o", output);
    assertThat(outcome.err())
        .startsWith("<stdin>:2:3: error: cannot compile " + construct + " in @f\n");
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(Files.readString(output)).isEqualTo("kept");
  }

  @Test
  void printsEachStageAndStillCompiles() {
    Outcome outcome = llc(SAMPLE, "--print-after all");
    for (Stage stage : Stage.values()) {
      assertThat(outcome.err()).contains("; @twice after " + stage.spelling() + "\n");
    }
    assertThat(outcome.out()).isEqualTo(llc(SAMPLE, "").out());
  }

  @Test
  void drawsInThePlaceOfAssembly() {
    String graph = llc(SAMPLE, "--dot --print-after build").out();
    assertThat(graph).startsWith("digraph");
    assertThat(graph).doesNotContain(".text");
  }

  @Test
  void tracesAndCountsSelections() {
    Outcome outcome = llc(SAMPLE, "--trace --stats");
    assertThat(outcome.err())
        .containsMatch("<stdin>: @twice: #1 \\w+\\.\\w+ \\(\\w+\\.java:\\d+\\)");
    assertThat(outcome.err()).contains("in all");
    assertThat(outcome.out()).isEqualTo(llc(SAMPLE, "").out());
  }

  @Test
  void aLimitHoldsBackFoldsButNeverSelection() {
    assertThat(llc(SAMPLE, "--limit 0").out()).containsMatch("jmp\\s+next@PLT");
  }

  @Test
  void writesTheSameBytesOnAnyNumberOfThreads() {
    StringBuilder module = new StringBuilder(SAMPLE);
    for (int i = 0; i < 2000; i++) {
      module.append("define double @f" + i + "(double %x) {\n  %y = fmul double %x, " + i + ".5\n");
      module.append("  ret double %y\n}\n");
    }
    String alone = llc(module.toString(), "--threads 1").out();
    assertThat(alone).contains("f1999:");
    assertThat(llc(module.toString(), "--threads 4").out()).isEqualTo(alone);
  }
}
