package dev.foldsmith.benchmarks.compare;

import dev.foldsmith.benchmarks.inputs.Build;
import dev.foldsmith.benchmarks.inputs.Linker;
import dev.foldsmith.benchmarks.inputs.Program;
import dev.foldsmith.benchmarks.inputs.Shape;
import dev.foldsmith.benchmarks.tools.Command;
import dev.foldsmith.benchmarks.tools.Failure;
import dev.foldsmith.benchmarks.tools.Llvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Races {@code opt} and {@code llc}, and the code that {@code llc} makes. */
final class ToolRaces {
  private final Bench bench;
  private final Path ours;
  private final Path theirs;

  ToolRaces(Bench bench) {
    this.bench = bench;
    this.ours = bench.scratch().resolve("ours.s");
    this.theirs = bench.scratch().resolve("theirs.s");
  }

  Result opt(Path module) throws IOException {
    Path folded = bench.scratch().resolve("ours.ll");
    Result result =
        bench.race(
            "opt, " + Units.size(Files.size(module) / 1e6),
            Bench.OPT.with(module, "-o", folded),
            Result.LLVM,
            Llvm.INSTCOMBINE.with(module, "-o", bench.scratch().resolve("theirs.ll")));
    Llvm.verify(folded);
    return result;
  }

  Result startUp() throws IOException {
    Path source = bench.scratch().resolve("Idle.java");
    Files.writeString(source, "class Idle { public static void main(String[] args) {} }");
    Path tools = Path.of(System.getProperty("java.home"), "bin");
    Command.of(tools.resolve("javac"), source).run();
    return bench.race(
        "start-up",
        Bench.OPT.with(Bench.TINY_MODULE),
        "an idle JVM",
        Command.of(tools.resolve("java"), "-cp", bench.scratch(), "Idle"));
  }

  Result llc(Path module) throws IOException {
    return llc(Units.size(Files.size(module) / 1e6), module);
  }

  private Result llc(String name, Path module) throws IOException {
    return bench.race(
        "llc, " + name,
        Bench.LLC.with(module, "-o", ours),
        Result.LLVM,
        Llvm.LLC.with("-O2", module, "-o", theirs));
  }

  /** The time to compile each program, and to run it. */
  List<Result> programs() throws IOException {
    List<Result> compiles = new ArrayList<>();
    List<Result> runs = new ArrayList<>();
    for (Program program : bench.programs()) {
      compiles.add(llc(program.toString(), bench.module(program, Build.OPTIMISED)));
      Command ourCode = Linker.link(program, Build.OPTIMISED, ours);
      Command theirCode = Linker.link(program, Build.OPTIMISED, theirs);
      if (!ourCode.run().equals(theirCode.run())) {
        throw new Failure(ourCode + " and " + theirCode + " print different results");
      }
      runs.add(bench.race("compiled code, " + program, ourCode, Result.LLVM, theirCode));
    }
    String all = bench.programs().size() + " programs";
    compiles.add(Result.combine("llc, " + all + " in turn", compiles, DoubleStream::sum));
    runs.add(Result.combine("compiled code, mean of " + all, runs, Figures::geometricMean));
    return Stream.concat(compiles.stream(), runs.stream()).toList();
  }

  List<Result> shapes(String tool) throws IOException {
    List<Result> results = new ArrayList<>();
    Command command = Command.FOLDSMITH.with(tool, "-o", "/dev/null");
    for (Shape shape : Shape.values()) {
      int tenth = bench.scaled(shape.fullSize() / 10);
      Path large = Files.writeString(bench.scratch().resolve("large.ll"), shape.text(10 * tenth));
      Path small = Files.writeString(bench.scratch().resolve("small.ll"), shape.text(tenth));
      String work = String.format(Locale.ROOT, "%s, %s, %,d", tool, shape, 10 * tenth);
      results.add(bench.race(work, command.with(large), "a tenth of it", command.with(small)));
    }
    return results;
  }
}
