package dev.foldsmith.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.foldsmith.runtime.combine.Combiner;
import dev.foldsmith.runtime.combine.Pass;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.rules.RulePack;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.IrWriter;
import dev.foldsmith.runtime.text.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Makes a test of each {@code NAME.ll} in a folder or below it: folded, and less its comment lines,
 * it must equal {@code NAME.expected}.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicTest&gt; golden() throws IOException {
 *   return GoldenTests.in(Path.of("src/test/golden"));
 * }
 * </pre>
 *
 * <p>{@code mvn test -Dfoldsmith.rewrite} writes the expected files in place of comparing them. The
 * pass is {@code instcombine}, unless a file's first line has {@code -passes=instsimplify}.
 */
public final class GoldenTests {
  private static final String REWRITE = "foldsmith.rewrite";
  private static final String INPUT = ".ll";
  private static final String EXPECTED = ".expected";

  private final RuleSet rules;
  private final boolean rewrites;

  GoldenTests(List<RulePack> packs, boolean rewrites) {
    if (packs.isEmpty()) {
      throw ClassPath.noRules("the golden tests");
    }
    this.rules = new RuleSet(packs).withoutSuperseded();
    this.rewrites = rewrites;
  }

  /** Tests with every pack on the class path. */
  public static Stream<DynamicTest> in(Path folder) throws IOException {
    return in(folder, ClassPath.packs());
  }

  /** Tests with exactly these packs. */
  public static Stream<DynamicTest> in(Path folder, List<RulePack> packs) throws IOException {
    return new GoldenTests(packs, !System.getProperty(REWRITE, "false").equals("false"))
        .tests(folder);
  }

  Stream<DynamicTest> tests(Path folder) throws IOException {
    List<Path> inputs;
    try (Stream<Path> all = Files.walk(folder)) {
      inputs = all.filter(file -> file.toString().endsWith(INPUT)).sorted().toList();
    }
    if (inputs.isEmpty()) {
      throw new AssertionError(folder + " has no " + INPUT + " files");
    }
    return inputs.stream()
        .map(
            input ->
                dynamicTest(
                    folder.relativize(input).toString(), input.toUri(), () -> check(input)));
  }

  private void check(Path input) throws IOException {
    String name = input.getFileName().toString();
    Path expected =
        input.resolveSibling(name.substring(0, name.length() - INPUT.length()) + EXPECTED);
    String actual = withoutComments(fold(input));
    String advice = ". If the output is right, run the tests with -D" + REWRITE;
    if (rewrites) {
      Files.writeString(expected, actual);
    } else if (!Files.exists(expected)) {
      throw new AssertionError(expected + " is missing" + advice + "\n" + actual);
    } else {
      String wanted = withoutComments(Files.readString(expected));
      assertEquals(
          wanted,
          actual,
          () -> expected + " differs at " + firstDifference(wanted, actual) + advice);
    }
  }

  private String fold(Path input) throws IOException {
    byte[] bytes = Files.readAllBytes(input);
    String firstLine = new String(bytes, UTF_8).lines().findFirst().orElse("");
    Pass pass = firstLine.contains("-passes=instsimplify") ? Pass.INSTSIMPLIFY : Pass.INSTCOMBINE;
    List<String> burners = new ArrayList<>();
    Consumer<Function> folding =
        function -> burners.addAll(Combiner.run(function, pass, rules, null));
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    IrWriter.write(IrReader.read(new Source(input.toString(), bytes)), () -> folding, 1, out);
    if (!burners.isEmpty()) {
      throw new AssertionError(
          "in " + input + " these rules keep firing: " + String.join(", ", burners));
    }
    return out.toString(UTF_8);
  }

  private static String withoutComments(String module) {
    String code =
        module
            .replace("\uFEFF", "")
            .lines()
            .filter(line -> !line.stripLeading().startsWith(";"))
            .collect(joining("\n"));
    return code.strip() + "\n";
  }

  private static String firstDifference(String wanted, String actual) {
    Object[] lines = actual.lines().toArray();
    int line = Arrays.mismatch(wanted.lines().toArray(), lines);
    return "line "
        + (line + 1)
        + ", which is now "
        + (line < lines.length ? "'" + lines[line] + "'" : "gone");
  }
}
