package dev.foldsmith.cli;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code check}, and {@code --rules} of a source file. */
final class CheckCommandTest {
  private static final Path ODD_FUNCTIONS =
      Path.of("../patterns/src/main/java/dev/foldsmith/patterns/OddFunctions.java");
  private static final String RIGHT =
      "@Fold Rule whole(Int x, Int y) { return match(add(usubSat(x, y), umin(x, y))).to(x); }";
  private static final String WRONG =
      "@Fold Rule wrong(Int x) { return match(sub(x, lit(1))).to(x); }";
  private static final String PARTS =
      """
      define i8 @f(i8 %x, i8 %y) {
        %a = call i8 @llvm.usub.sat.i8(i8 %x, i8 %y)
        %b = call i8 @llvm.umin.i8(i8 %x, i8 %y)
        %c = add i8 %a, %b
        ret i8 %c
      }
      """;

  @TempDir Path folder;

  /** A class whose members start on its third line. */
  private Path source(String name, String... members) throws IOException {
    String text =
        "import static dev.foldsmith.dsl.Dsl.*; import dev.foldsmith.dsl.*;\n@Patterns public final class %s {\n%s\n}\n"
            .formatted(name, String.join("\n", members));
    return Files.writeString(folder.resolve(name + ".java"), text);
  }

  private static Outcome check(Object... words) {
    return Outcome.of("", Stream.concat(Stream.of("check"), Stream.of(words)).toArray());
  }

  @Test
  void writesAPackThatFolds() throws IOException {
    Path jar = folder.resolve("mine.jar");
    assertThat(check(source("Mine", RIGHT), "-o", jar))
        .isEqualTo(new Outcome(0, "1 rule proved (1 case)\n", ""));
    assertThat(Outcome.of(PARTS, "opt", "--rules", jar, "--stats").err()).contains("1  Mine.whole");
  }

  @Test
  void reportsJavaErrorsAndRefusalsTogetherAndKeepsTheOldPack() throws IOException {
    Path jar = Files.writeString(folder.resolve("mine.jar"), "old");
    Outcome outcome =
        check(
            source("Mine", WRONG, "@Fold Rule typo(Int x) { return match(addd(x, x)).to(x); }"),
            "-o",
            jar);
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("Mine.java:3: error: [unsound] wrong changes the result");
    assertThat(outcome.err()).contains("Mine.java:4: error: cannot find symbol");
    assertThat(outcome.err()).endsWith("\n2 errors\n");
    assertThat(Files.readString(jar)).isEqualTo("old");
  }

  @Test
  void takesAFileAsPeopleSaveIt() throws IOException {
    String text = Files.readString(source("Mine", "// größer → 小", RIGHT.replace("x", "größe")));
    Path saved =
        Files.writeString(
            folder.resolve("my rules (1).java"), "\uFEFF" + text.strip().replace("\n", "\r\n"));
    assertThat(check(saved, saved).out()).isEqualTo("1 rule proved (1 case)\n");
  }

  @Test
  void saysWhatIsWrongWithItsArguments() throws IOException {
    assertThat(check().status()).isEqualTo(2);
    assertThat(check(source("Mine", RIGHT), "-o", folder.resolve("Mine.java")).err())
        .contains("-o names a .jar file");
    assertThat(check("Absent.java").err()).contains("cannot read Absent.java: no such file");
    assertThat(check("in.ll").err()).contains("in.ll is not a .java file");
    assertThat(check(Files.writeString(folder.resolve("Plain.java"), "class Plain {}")).err())
        .contains("found no rules");
  }

  @Test
  void refusesARuleThatUndoesAShippedOne() throws IOException {
    Outcome outcome =
        check(
            source(
                "Mine",
                "@Fold Rule sink(Fp x) { return match(fneg(tan(x))).when(neverFlushes(x)).to(tan(fneg(x))); }"));
    assertThat(outcome.err())
        .contains(
            "Mine.java:3: error: [cycle] Mine.sink and OddFunctions.hoistNegation undo each other");
    assertThat(outcome.err())
        .containsMatch(
            "OddFunctions.hoistNegation \\(OddFunctions.java:\\d+\\)\n +before  tan\\(fneg\\(x\\)\\)");
  }

  @Test
  void anEditedCopyOfAShippedClassTakesItsPlace() throws IOException {
    String shipped = Files.readString(ODD_FUNCTIONS);
    Path copy = Files.writeString(folder.resolve("Copy.java"), shipped.replace("{SIN, ", "{"));
    Path jar = folder.resolve("copy.jar");
    assertThat(check(copy, "-o", jar).status()).isEqualTo(0);
    String folded = Outcome.of(Outcome.SAMPLE, "opt", "--rules", jar).out();
    assertThat(folded).doesNotContain(Outcome.ODD_FOLDED);
    assertThat(folded).contains(Outcome.EVEN_FOLDED);

    Files.writeString(copy, shipped.replace(".when(neverFlushesToPositiveZero(x))", ""));
    assertThat(check(copy).err()).containsMatch("counterexample: x = .*denormal");
  }

  @Test
  void usesTheHelpersOfAnotherPack() throws IOException {
    Path jar = folder.resolve("base.jar");
    check(source("Base", "static Int lowestBit(Int x) { return and(x, neg(x)); }"), "-o", jar);
    Path user =
        source(
            "Mine", "@Fold Rule absorb(Int x) { return match(or(Base.lowestBit(x), x)).to(x); }");
    assertThat(check(user, "--rules", jar).out()).isEqualTo("1 rule proved (1 case)\n");
  }

  @Test
  void optChecksASourceFileFirst() throws IOException {
    assertThat(Outcome.of(PARTS, "opt", "--rules", source("Mine", RIGHT), "--stats").err())
        .contains("1  Mine.whole");
    Outcome refused = Outcome.of(PARTS, "opt", "--rules", source("Bad", WRONG));
    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.out()).isEmpty();
    assertThat(refused.err()).contains("[unsound] wrong changes the result");
  }
}
