package dev.foldsmith.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class VerifyCommandTest {
  static List<Path> verdicts() throws IOException {
    try (Stream<Path> files = Files.list(Path.of("src/test/resources/verdicts"))) {
      return files.filter(file -> file.toString().endsWith(".ll")).sorted().toList();
    }
  }

  private static Outcome verify(String signature, String source, String target) {
    String pair = "define %1$s {\n%2$s\n}\ndefine %3$s {\n%4$s\n}\ndeclare float @sinf(float)\n";
    return Outcome.of(
        pair.formatted(
            signature.replace("@f", "@src"), source, signature.replace("@f", "@tgt"), target),
        "verify");
  }

  @ParameterizedTest
  @MethodSource("verdicts")
  void judgesKnownMiscompiles(Path file) throws IOException {
    Outcome outcome = Outcome.of("", "verify", file);
    boolean isRight = Files.readString(file).startsWith("; expect: proved");
    assertWithMessage(outcome.out()).that(outcome.status()).isEqualTo(isRight ? 0 : 1);
  }

  @Test
  void showsTheSimplestCounterexample() {
    Outcome outcome =
        verify("i8 @f(i8 %x)", "%y = add i8 %x, 1\nret i8 %y", "%y = add nsw i8 %x, 1\nret i8 %y");
    assertThat(outcome.out())
        .isEqualTo(
            """
            @src => @tgt: wrong: the target is more poisonous
              counterexample:
                %x = 127 (i8)
              source returns -128
              target returns poison
            """);
  }

  @Test
  void followsBranchesAndAssumptions() {
    String source =
        """
        %small = icmp ult i8 %x, 16
        call void @llvm.assume(i1 %small)
        br i1 %c, label %mask, label %join
        mask:
        %low = and i8 %x, 15
        br label %join
        join:
        %y = phi i8 [ %low, %mask ], [ %x, %0 ]
        ret i8 %y
        """;
    assertThat(verify("i8 @f(i8 %x, i1 %c)", source, "ret i8 %x").status()).isEqualTo(0);
    assertThat(verify("i8 @f(i8 %x, i1 %c)", source.replace("16", "17"), "ret i8 %x").status())
        .isEqualTo(1);
  }

  @Test
  void aFreezeChoosesOnceForAllReads() {
    assertThat(verify("i8 @f()", "%y = freeze i8 undef\nret i8 %y", "ret i8 undef").status())
        .isEqualTo(1);
    assertThat(verify("i8 @f()", "%y = freeze i8 undef\nret i8 %y", "ret i8 7").status())
        .isEqualTo(0);
  }

  @Test
  void leavesLicencesUndecided() {
    String exact = "%y = fadd half %x, 1.0\nret half %y";
    String licensed = exact.replace("fadd", "fadd reassoc");
    assertThat(verify("half @f(half %x)", licensed, exact).status()).isEqualTo(0);
    assertThat(verify("half @f(half %x)", licensed, "ret half %x").status()).isEqualTo(3);
    assertThat(verify("half @f(half %x)", exact, licensed).status()).isEqualTo(3);
  }

  @Test
  void refutesOnlyWhatNoSineCouldSave() {
    String ofNegation = "%m = fneg float %x\n%y = call float @sinf(float %m)\nret float %y";
    String negated = "%s = call float @sinf(float %x)\n%y = fneg float %s\nret float %y";
    String flushing = "float @f(float %x) \"denormal-fp-math\"=\"ieee,positive-zero\"";
    assertThat(verify("float @f(float %x)", ofNegation, negated).status()).isEqualTo(0);
    assertThat(verify(flushing, ofNegation, negated).status()).isEqualTo(1);
    Outcome constant =
        verify(
            "float @f()",
            "%y = call float @llvm.sin.f32(float 1.0)\nret float %y",
            "ret float 0x3FEAED5480000000");
    assertThat(constant.status()).isEqualTo(3);
    assertThat(constant.out()).contains("axioms");
  }

  @Test
  void namesWhatItDoesNotModel() {
    String loop = "br label %again\nagain:\nbr label %again";
    Outcome outcome = verify("i8 @f()", loop, loop);
    assertThat(outcome.status()).isEqualTo(3);
    assertThat(outcome.out()).isEqualTo("@src => @tgt: undecided: unsupported: a loop\n");
  }

  @Test
  void triesOutWhatIsTooHardForItsEffort() {
    String pair =
"""
define i64 @src(i64 noundef %x, i64 noundef %y) {
  %q = udiv i64 %x, %y
  %p = mul i64 %q, %y
  %r = urem i64 %p, 1000003
  ret i64 %r
}
define i64 @tgt(i64 noundef %x, i64 noundef %y) {
  %r = urem i64 %x, 1000003
  ret i64 %r
}
""";
    assertThat(Outcome.of(pair, "verify", "--effort", "1").status()).isEqualTo(1);
  }

  @Test
  void comparesTwoFoldersAndCarriesOnPastABadFile(@TempDir Path folder) throws IOException {
    Path before = Files.createDirectories(folder.resolve("before/deep"));
    Path after = Files.createDirectories(folder.resolve("after/deep"));
    Files.writeString(before.resolve("b.ll"), "define i8 @f() { ret i8 undef }");
    Files.writeString(after.resolve("b.ll"), "define i8 @f() { ret i8 2 }");
    Object[] words = {"verify", folder.resolve("before"), folder.resolve("after")};
    assertThat(Outcome.of("", words).status()).isEqualTo(0);
    Files.writeString(after.resolve("a.ll"), "");
    Outcome outcome = Outcome.of("", words);
    assertThat(outcome.status()).isEqualTo(2);
    assertThat(outcome.err()).contains("a.ll: no such file");
    assertThat(outcome.out()).isEqualTo("deep/b.ll: @f: proved\n");
  }

  @Test
  void refusesBadInput() {
    assertThat(verify("i8 @f()", "ret i8 %nothing", "ret i8 0").status()).isEqualTo(2);
    assertThat(Outcome.of("define void @src() { ret void }", "verify").status()).isEqualTo(2);
    assertThat(
            Outcome.of("define void @src() { ret void }\ndefine i8 @tgt() { ret i8 0 }", "verify")
                .err())
        .contains("the types differ");
    assertThat(Outcome.of("", "verify", "no such file.ll").status()).isEqualTo(2);
  }

  @Test
  void comparesTwoModulesByName(@TempDir Path folder) throws IOException {
    String same = "define i8 @same(i8 %x) { ret i8 %x }\n";
    Path before =
        Files.writeString(folder.resolve("before.ll"), same + "define i8 @other() { ret i8 1 }");
    Path after =
        Files.writeString(folder.resolve("after.ll"), "define i8 @other() { ret i8 2 }\n" + same);
    Outcome all = Outcome.of("", "verify", before, after);
    assertThat(all.status()).isEqualTo(1);
    assertThat(all.out()).startsWith("@same: proved\n@other: wrong");
    assertThat(all.out()).endsWith("1 proved, 1 wrong, 0 undecided\n");
    assertThat(Outcome.of("", "verify", "--changed", before, after).out()).doesNotContain("@same");
  }
}
