package dev.foldsmith.prover.solver;

import java.io.BufferedReader;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A Z3 process, seen from outside. A native crash in it cannot take the build down. */
final class Worker {
  /** Z3 frees all of its memory after each query, and would fault it in again for the next. */
  private static final String KEEP_MEMORY =
      "glibc.malloc.mmap_threshold=33554432:glibc.malloc.trim_threshold=268435456"
          + ":glibc.malloc.top_pad=33554432:glibc.malloc.hugetlb=1";

  private static final List<String> CLASSES_ON_PATH =
      List.of(
          "dev.foldsmith.prover.solver.WorkerMain",
          "com.microsoft.z3.Native",
          "tools.aqua.turnkey.support.TurnKey");

  /** A process that gets less than this part of a core is taken to hang. */
  private static final int LEAST_SHARE = 200;

  private final Process process;
  private final DataOutputStream queries;
  private final BufferedReader answers;

  Worker(List<String> command) {
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().putIfAbsent("GLIBC_TUNABLES", KEEP_MEMORY);
    try {
      process = builder.start();
    } catch (IOException e) {
      throw new SolverException("the solver did not start: " + e.getMessage());
    }
    queries = new DataOutputStream(process.getOutputStream());
    answers = process.inputReader(StandardCharsets.UTF_8);
  }

  /** The command that starts Z3. Inside javac or Maven, {@code java.class.path} is not ours. */
  static List<String> z3() {
    List<String> path = new ArrayList<>();
    for (String name : CLASSES_ON_PATH) {
      try {
        Class<?> found = Class.forName(name, false, Worker.class.getClassLoader());
        path.add(
            Path.of(found.getProtectionDomain().getCodeSource().getLocation().toURI()).toString());
      } catch (ClassNotFoundException | URISyntaxException e) {
        throw new SolverException("the solver is not on the class path: " + e);
      }
    }
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "-XX:TieredStopAtLevel=1",
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        "-XX:+SuppressFatalErrorMessage",
        "-XX:-CreateCoredumpOnCrash",
        "--enable-native-access=ALL-UNNAMED",
        "-Xss64m",
        "-Xmx256m",
        "-cp",
        String.join(File.pathSeparator, path),
        CLASSES_ON_PATH.get(0));
  }

  /** The answer's line. After an exception the worker is of no more use. */
  String ask(Query query, Duration patience) {
    CompletableFuture<Boolean> late = new CompletableFuture<>();
    Duration start = workDone();
    watch(late, start, start.plus(patience), patience);
    String complaint = "";
    try {
      query.writeTo(queries);
      queries.flush();
      for (String line = answers.readLine(); line != null; line = answers.readLine()) {
        if (line.startsWith(WorkerMain.ANSWER + WorkerMain.ERROR)) {
          throw new SolverException(
              "the solver failed: "
                  + line.substring((WorkerMain.ANSWER + WorkerMain.ERROR).length()));
        } else if (line.startsWith(WorkerMain.ANSWER) && line.endsWith(WorkerMain.END)) {
          return line.substring(WorkerMain.ANSWER.length(), line.lastIndexOf(WorkerMain.END));
        } else if (!line.startsWith("\t")) {
          complaint = ": " + line;
        }
      }
    } catch (IOException e) {
      complaint = ": " + e.getMessage();
    } finally {
      late.complete(false);
    }
    throw new SolverException(
        late.join()
            ? "the solver gave no answer in " + patience.toSeconds() + " s"
            : "the solver crashed" + complaint);
  }

  /** Ends a process that works too long or not at all. One that a busy machine slows is left be. */
  private void watch(
      CompletableFuture<Boolean> late, Duration done, Duration most, Duration patience) {
    CompletableFuture.delayedExecutor(patience.toMillis(), TimeUnit.MILLISECONDS)
        .execute(
            () -> {
              if (late.isDone()) {
                return;
              }
              Duration now = workDone();
              boolean isAtWork = now.minus(done).compareTo(patience.dividedBy(LEAST_SHARE)) > 0;
              if (isAtWork && now.compareTo(most) < 0) {
                watch(late, now, most, patience);
              } else if (late.complete(true)) {
                process.destroyForcibly();
              }
            });
  }

  private Duration workDone() {
    return process.info().totalCpuDuration().orElse(Duration.ZERO);
  }

  /** Lets it exit by itself if it can, so that it removes the libraries that it unpacked. */
  void stop() {
    try {
      process.getOutputStream().close();
      process.waitFor(2, TimeUnit.SECONDS);
    } catch (IOException e) {
      // It is dead already.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    process.destroyForcibly().onExit().join();
  }
}
