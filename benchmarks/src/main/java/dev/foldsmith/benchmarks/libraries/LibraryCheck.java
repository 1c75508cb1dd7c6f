package dev.foldsmith.benchmarks.libraries;

import dev.foldsmith.benchmarks.inputs.Build;
import dev.foldsmith.benchmarks.inputs.Corpus;
import dev.foldsmith.benchmarks.inputs.Linker;
import dev.foldsmith.benchmarks.inputs.Program;
import dev.foldsmith.benchmarks.tools.Command;
import dev.foldsmith.benchmarks.tools.Failure;
import dev.foldsmith.benchmarks.tools.Llvm;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Takes each build of each program through {@code opt} and {@code llc}, and runs it. */
public final class LibraryCheck {
  /** In percent. Unoptimised code would take minutes over all of it. */
  private static final int WORK = 3;

  private final Corpus corpus;
  private final Path scratch;

  public LibraryCheck(Corpus corpus, Path scratch) {
    this.corpus = corpus;
    this.scratch = scratch;
  }

  /** Prints a line for each build, and fails if any is wrong. No names stand for all builds. */
  public void run(List<Program> programs, List<String> buildNames, PrintStream out)
      throws IOException {
    int tried = 0;
    int wrong = 0;
    for (Program program : programs) {
      for (Build build : Build.all(program)) {
        if (buildNames.isEmpty() || buildNames.contains(build.name())) {
          tried++;
          out.printf("%-11s %-14s ", program, build.name());
          try {
            check(program, build);
            out.println("right");
          } catch (Failure failure) {
            out.println("WRONG: " + failure.getMessage());
            wrong++;
          }
        }
      }
    }
    String summary = (tried - wrong) + " of " + tried + " builds are right";
    if (wrong > 0 || tried == 0) {
      throw new Failure(summary);
    }
    out.println(summary);
  }

  private void check(Program program, Build build) throws IOException {
    Path module = corpus.module(program, build, WORK);
    String stem = scratch.resolve(program + "." + build.name()).toString();
    Path folded = Path.of(stem + ".ll");
    Command.FOLDSMITH.with("opt", module, "-o", folded).runSilently();
    Llvm.verify(folded);

    Path assembly = Path.of(stem + ".s");
    Command.FOLDSMITH.with("llc", folded, "-o", assembly).runSilently();
    Command executable = Linker.link(program, build, assembly);
    Path expected = expectedOutput(program, build, module);
    if (!executable.run().equals(Files.readString(expected))) {
      throw new Failure(executable + " does not print " + expected);
    }

    Path again = Path.of(stem + ".again.ll");
    Command.FOLDSMITH.with("opt", folded, "-o", again).runSilently();
    if (Files.mismatch(folded, again) >= 0) {
      throw new Failure("a second fold changes " + folded + " into " + again);
    }
    Files.delete(again);
  }

  /** What the module prints when LLVM compiles it. */
  private Path expectedOutput(Program program, Build build, Path module) throws IOException {
    return corpus.file(
        program + "." + build.name() + ".expected",
        module.getFileName().toString(),
        file -> {
          Path object = scratch.resolve("reference.o");
          Llvm.LLC.with("-O0", "-filetype=obj", module, "-o", object).run();
          Files.writeString(file, Linker.link(program, build, object).run());
        });
  }
}
