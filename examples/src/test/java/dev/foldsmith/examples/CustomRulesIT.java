package dev.foldsmith.examples;

import static com.google.common.truth.Truth.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds a copy of {@code custom-rules} outside the reactor, against installed artifacts. */
final class CustomRulesIT {
  @TempDir Path project;
  private PrivateRepository repository;
  private Shell shell;

  @BeforeEach
  void copyTheProject(@TempDir Path root) throws Exception {
    repository = new PrivateRepository(root);
    shell = repository.shellIn(project);
    shell.output(
        "cp -R \"$FOLDSMITH\"/examples/custom-rules/pom.xml \"$FOLDSMITH\"/examples/custom-rules/src .");
  }

  @AfterEach
  void closeTheRepository() throws IOException {
    repository.close();
  }

  @Test
  void itsTestsPassAndItsJarFolds() throws Exception {
    assertThat(shell.output("mvn -B package"))
        .contains("Tests run: 3, Failures: 0, Errors: 0, Skipped: 0");
    assertThat(
            shell.output(
                "foldsmith opt --rules target/custom-rules-1.0.jar src/test/golden/saturation.ll"))
        .isEqualTo(Files.readString(project.resolve("src/test/golden/saturation.expected")));
  }

  @Test
  void aBuildThatSkipsTheProcessorFails() throws Exception {
    Shell.Result build = shell.run("mvn -B package -Dmaven.compiler.proc=none");
    assertThat(build.status()).isEqualTo(1);
    assertThat(build.output())
        .contains("no rules were generated for the package com.example.rules");
  }

  @Test
  void aRuleThatUndoesAShippedOneFailsTheBuild() throws Exception {
    Path rules = project.resolve("src/main/java/com/example/rules/Saturation.java");
    String sinkNegation =
        "@Fold Rule sinkNegation(Fp x) { return match(fneg(sin(x))).when(neverFlushes(x)).to(sin(fneg(x))); }";
    Files.writeString(
        rules, Files.readString(rules).replace("  @Fact\n", sinkNegation + "\n  @Fact\n"));
    Shell.Result build = shell.run("mvn -B compile");
    assertThat(build.status()).isEqualTo(1);
    assertThat(build.output())
        .contains("[cycle] Saturation.sinkNegation and OddFunctions.hoistNegation undo each other");
  }
}
