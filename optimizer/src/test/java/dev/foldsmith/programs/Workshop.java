package dev.foldsmith.programs;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.foldsmith.api.Optimizer;
import dev.foldsmith.runtime.text.Source;
import dev.foldsmith.x86.CodeOptions;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A folder in which a test compiles, links and runs programs. */
final class Workshop {
  private static final int TIMEOUT_SECONDS = 120;
  private static final Optimizer OPTIMIZER = Optimizer.standard();

  private final Path folder;

  Workshop(Path folder) {
    this.folder = folder;
  }

  /** Copies a resource of this package into the folder, and returns its name. */
  String fetch(String name) throws IOException {
    try (InputStream resource = requireNonNull(Workshop.class.getResourceAsStream(name), name)) {
      Files.write(folder.resolve(name), resource.readAllBytes());
    }
    return name;
  }

  String write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
    return name;
  }

  /** Compiles IR with Foldsmith, and returns the name of the assembly. */
  String compile(String name, CodeOptions options) throws IOException {
    Source source = new Source(name, Files.readAllBytes(folder.resolve(name)));
    assertThat(OPTIMIZER.compile(source, options, folder.resolve(name + ".s"))).isEmpty();
    return name + ".s";
  }

  /** Links files into a program with a compiler's driver, runs it, and returns what it prints. */
  String linkAndRun(String driver, String... files) throws IOException {
    List<String> command = new ArrayList<>(List.of(driver, "-O1", "-w", "-o", "program"));
    command.addAll(List.of(files));
    command.addAll(List.of("-lm", "-latomic", "-pthread", "-Wl,--fatal-warnings"));
    run(command.toArray(String[]::new));
    return run(folder.resolve("program").toString());
  }

  /** Runs a command, which must succeed, and returns what it prints. */
  String run(String... command) throws IOException {
    Path log = folder.resolve("output.txt");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      boolean finished = process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS);
      String output = new String(Files.readAllBytes(log), UTF_8);
      assertWithMessage("%s finishes", List.of(command)).that(finished).isTrue();
      assertWithMessage("%s said: %s", List.of(command), output)
          .that(process.exitValue())
          .isEqualTo(0);
      return output;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError(e);
    } finally {
      process.destroyForcibly();
    }
  }
}
