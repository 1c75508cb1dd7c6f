package dev.foldsmith.runtime;

import static com.google.common.truth.Truth.assertWithMessage;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Runs LLVM 22's tools, as outside judges, for the tests that are tagged {@code llvm}. */
public final class Llvm {
  private static final int TIMEOUT_SECONDS = 300;

  /** What a tool did. */
  public record Result(int status, String output, String errors) {}

  private Llvm() {}

  /** The output of a tool such as {@code "opt"}. Fails the test unless the tool succeeds. */
  public static String run(String tool, String input, String... arguments) {
    Result result = attempt(tool, input, arguments);
    assertWithMessage("%s said: %s", tool, result.errors()).that(result.status()).isEqualTo(0);
    return result.output();
  }

  /** Runs a tool from the path, under Debian's name for it, with text on its standard input. */
  public static Result attempt(String tool, String input, String... arguments) {
    List<String> command = new ArrayList<>(List.of(tool + "-22"));
    command.addAll(List.of(arguments));
    try {
      Path in = Files.createTempFile(tool, ".in");
      Path out = Files.createTempFile(tool, ".out");
      Path errors = Files.createTempFile(tool, ".err");
      try {
        Files.writeString(in, input);
        Process process =
            new ProcessBuilder(command)
                .redirectInput(in.toFile())
                .redirectOutput(out.toFile())
                .redirectError(errors.toFile())
                .start();
        if (!process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
          process.destroyForcibly();
          throw new AssertionError(command + " did not finish");
        }
        return new Result(process.exitValue(), Files.readString(out), Files.readString(errors));
      } finally {
        Files.delete(in);
        Files.delete(out);
        Files.delete(errors);
      }
    } catch (IOException e) {
      throw new UncheckedIOException("cannot run " + command + "; is LLVM 22 installed?", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new AssertionError(e);
    }
  }
}
