package dev.foldsmith.api;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.foldsmith.runtime.combine.Pass;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.text.IrException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class OptimizerTest {
  private static final String COSINE =
      """
      define float @f(float %x) {
        %minus = fneg float %x
        %y = call float @llvm.cos.f32(float %minus)
        ret float %y
      }
      declare float @llvm.cos.f32(float)
      """;

  @Test
  void aLateChangeDoesNotRunDownAChainOfBranches() {
    StringBuilder text =
        new StringBuilder("define i32 @f(i32 %v0, i32 %y) {\n  br label %b0\nb0:\n");
    int links = 20_000;
    for (int i = 0; i < links; i++) {
      text.append(
          """
            %cTHIS = icmp ult i32 %vTHIS, %y
            br i1 %cTHIS, label %tTHIS, label %bNEXT
          tTHIS:
            %aTHIS = add i32 %vTHIS, 1
            br label %bNEXT
          bNEXT:
            %vNEXT = phi i32 [ %vTHIS, %bTHIS ], [ %aTHIS, %tTHIS ]
          """
              .replace("THIS", Integer.toString(i))
              .replace("NEXT", Integer.toString(i + 1)));
    }
    text.append("  ret i32 %v" + links + "\n}\n");
    String first = "%z = xor i32 %v0, 0\n  %c0 = icmp ult i32 %z,";
    assertThat(Optimizer.standard().fold(text.toString().replace("%c0 = icmp ult i32 %v0,", first)))
        .contains("%c0 = icmp ult i32 %v0,");
  }

  @Test
  void foldsText() {
    assertThat(Optimizer.standard().fold(COSINE))
        .contains("%y = call float @llvm.cos.f32(float %x)");
  }

  @Test
  void foldsAFile(@TempDir Path folder) throws IOException {
    Path output = folder.resolve("out.ll");
    assertThat(
            Optimizer.standard().fold(Files.writeString(folder.resolve("in.ll"), COSINE), output))
        .isEmpty();
    assertThat(Files.readString(output)).doesNotContain("fneg");
  }

  @Test
  void readsALargeFileWhole(@TempDir Path folder) throws IOException {
    byte[] bytes = new byte[1_000_003];
    new Random(1).nextBytes(bytes);
    assertThat(InputFile.read(Files.write(folder.resolve("in.ll"), bytes)).bytes())
        .isEqualTo(bytes);
  }

  @Test
  void usesOnlyTheChosenPacksRulesAndPasses() {
    Optimizer standard = Optimizer.standard();
    assertThat(Optimizer.of(List.of()).fold(COSINE)).isEqualTo(COSINE);
    assertThat(standard.without("OddFunctions.dropSign").fold(COSINE)).isEqualTo(COSINE);
    assertThat(standard.withPasses(List.of(Pass.INSTSIMPLIFY)).fold(COSINE)).isEqualTo(COSINE);
    assertThat(standard.fold(COSINE)).isNotEqualTo(COSINE);
  }

  @Test
  void aFaultHasItsPlace() {
    IrException fault =
        assertThrows(
            IrException.class, () -> Optimizer.standard().fold(COSINE.replace("fneg", "fnord")));
    assertThat(fault.line()).isEqualTo(2);
  }

  @Test
  void aFactCannotBeDisabled() {
    RuleCase fact =
        Optimizer.standard().rules().stream()
            .filter(rule -> rule.kind() == RuleCase.Kind.FACT)
            .findFirst()
            .orElseThrow();
    assertThrows(IllegalArgumentException.class, () -> Optimizer.standard().without(fact.name()));
  }
}
