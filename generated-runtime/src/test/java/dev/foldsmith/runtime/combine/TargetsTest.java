package dev.foldsmith.runtime.combine;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the steps must take from a module's target and flags. */
final class TargetsTest {
  private static final String PRINT =
      """
      @format = constant [3 x i8] c"%c\\00"
      declare i32 @printf(ptr, ...)
      define void @f(i32 %c) {
        %unused = call i32 (ptr, ...) @printf(ptr @format, i32 %c)
        ret void
      }
      """;

  private static String on(String architecture, String text) throws IOException {
    return Modules.fold(
        "target datalayout = \"e\"\ntarget triple = \"" + architecture + "-linux\"\n" + text);
  }

  private static String flag(String name) {
    return "!llvm.module.flags = !{!0}\n!0 = !{i32 1, !\"" + name + "\", i32 1}\n";
  }

  @ParameterizedTest
  @CsvSource({
    "x86_64,i32",
    "aarch64,i32",
    "riscv64,i32 signext",
    "powerpc64le,i32 signext",
    "ppu,i32 signext",
    "ve,i32 signext",
    "loongarch32,i32"
  })
  void aNewCallPassesAnIntAsTheTargetDoes(String architecture, String passed) throws IOException {
    String folded = on(architecture, PRINT);
    assertThat(folded).contains("call i32 @putchar(" + passed + " %c)");
    assertThat(folded).contains("declare i32 @putchar(" + passed + ")");
  }

  @Test
  void aNewCallFollowsTheDeclarationOrIsNotMade() throws IOException {
    String inRegisters = PRINT + flag("NumRegisterParameters");
    assertThat(on("i386", inRegisters)).doesNotContain("putchar");
    assertThat(on("lanai", PRINT)).doesNotContain("putchar");
    assertThat(on("i386", inRegisters + "declare i32 @putchar(i32 inreg noundef)\n"))
        .contains("call i32 @putchar(i32 inreg %c)");
  }

  @ParameterizedTest
  @CsvSource({"x86_64,llvm.floor.f64", "amdgcn,floor", "nvptx64,floor"})
  void aGraphicsProcessorHasNoMathLibrary(String architecture, String callee) throws IOException {
    String text =
        """
        declare double @floor(double)
        define double @f(double %x) {
          %a = call double @floor(double %x)
          ret double %a
        }
        """;
    assertThat(on(architecture, text)).contains("call double @" + callee + "(");
  }

  @ParameterizedTest
  @CsvSource({"'',false", "dso_local,true", "internal,true", "hidden,true"})
  void theLoaderMayReplaceAConstantThatIsNotLocal(String kind, boolean isRead) throws IOException {
    String text =
        """
        @c = %s constant i32 4
        define i32 @f() {
          %%a = load i32, ptr @c
          ret i32 %%a
        }
        """
            .formatted(kind);
    assertThat(Modules.fold(text)).contains("ret i32 4");
    assertThat(Modules.fold(text + flag("SemanticInterposition")).contains("ret i32 4"))
        .isEqualTo(isRead);
  }

  @ParameterizedTest
  @CsvSource({
    "powerpc64,true", "powerpc64le,false", "mips,true", "mips64el,false", "s390x,true",
    "aarch64_be,true", "armebv7,true", "armv7,false", "bpfeb,true", "riscv64,false"
  })
  void aTripleAloneGivesTheByteOrder(String architecture, boolean isBigEndian) throws IOException {
    String text =
        """
        target triple = "%s-linux"
        define i8 @f(i16 %%x) {
          %%lanes = bitcast i16 %%x to <2 x i8>
          %%first = extractelement <2 x i8> %%lanes, i64 0
          ret i8 %%first
        }
        """;
    assertThat(Modules.fold(text.formatted(architecture)).contains("lshr i16 %x, 8"))
        .isEqualTo(isBigEndian);
  }
}
