package dev.foldsmith.benchmarks.tools;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A program and its arguments. */
public record Command(List<String> words) {
  /** The root of the checkout. */
  public static final Path ROOT = Path.of(System.getProperty("foldsmith.root", ".."));

  public static final Command FOLDSMITH = of(ROOT.resolve("foldsmith"));

  private static final int TIMEOUT_MINUTES = 10;
  private static final int LINES_SHOWN = 6;

  /** Each part is a word, or a list of words. */
  public static Command of(Object... parts) {
    return new Command(List.of()).with(parts);
  }

  public Command with(Object... parts) {
    List<String> all = new ArrayList<>(words);
    for (Object part : parts) {
      if (part instanceof List<?> several) {
        several.forEach(word -> all.add(word.toString()));
      } else {
        all.add(part.toString());
      }
    }
    return new Command(List.copyOf(all));
  }

  /** Runs it, and returns what it prints on both streams. It must succeed. */
  public String run() throws IOException {
    Path log = Files.createTempFile("foldsmith", ".log");
    try {
      int status =
          await(
              new ProcessBuilder(words)
                  .redirectErrorStream(true)
                  .redirectOutput(log.toFile())
                  .start());
      String output = new String(Files.readAllBytes(log), UTF_8);
      if (status != 0) {
        throw new Failure(this + " exited with " + status + "\n" + firstLines(output));
      }
      return output;
    } finally {
      Files.delete(log);
    }
  }

  /** Runs it. A warning is a failure too: that is how LLVM reports broken debug information. */
  public void runSilently() throws IOException {
    String output = run();
    if (!output.isEmpty()) {
      throw new Failure(this + " warned\n" + firstLines(output));
    }
  }

  private int await(Process process) throws IOException {
    try {
      if (!process.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES)) {
        throw new Failure(this + " did not finish in " + TIMEOUT_MINUTES + " minutes");
      }
      return process.exitValue();
    } catch (InterruptedException e) {
      throw new InterruptedIOException(toString());
    } finally {
      if (process.isAlive()) {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
      }
      process.destroyForcibly();
    }
  }

  private static String firstLines(String output) {
    return output.lines().limit(LINES_SHOWN).collect(joining("\n"));
  }

  @Override
  public String toString() {
    return String.join(" ", words);
  }
}
