package dev.foldsmith.benchmarks.compare;

import dev.foldsmith.benchmarks.inputs.Build;
import dev.foldsmith.benchmarks.inputs.Corpus;
import dev.foldsmith.benchmarks.inputs.Program;
import dev.foldsmith.benchmarks.tools.Command;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * Where comparisons get their inputs and run their races.
 *
 * @param percent scales every input, and the time that is spent on a race
 * @param leastRounds how many rounds even the longest race has
 */
public record Bench(
    Corpus corpus, Path scratch, List<Program> programs, int percent, int leastRounds) {
  static final Command OPT = Command.FOLDSMITH.with("opt", "-S", "-passes=instcombine");
  static final Command LLC = Command.FOLDSMITH.with("llc");
  static final Path TINY_MODULE = Command.ROOT.resolve("examples/odd-functions.ll");

  private static final double SECONDS_PER_RACE = 2;

  Path module(Program program, Build build) throws IOException {
    return corpus.module(program, build, percent);
  }

  /** Copies of the programs in one module, of about this size at full scale. */
  Path linked(Build build, int megabytes) throws IOException {
    List<Path> modules = new ArrayList<>();
    for (Program program : programs) {
      modules.add(module(program, build));
    }
    return corpus.linked(modules, scaled(megabytes * 1_000_000));
  }

  int scaled(int size) {
    return (int) Math.max(1, (long) size * percent / 100);
  }

  Result race(String work, Command ours, String rival, Command theirs) throws IOException {
    return race(work, Contender.of(ours), rival, Contender.of(theirs));
  }

  /** Runs the two by turns, so that a machine whose speed drifts treats them alike. */
  Result race(String work, Contender ours, String rival, Contender theirs) throws IOException {
    System.err.println("timing " + work);
    List<Figures> ourRuns = new ArrayList<>();
    List<Figures> theirRuns = new ArrayList<>();
    long end = System.nanoTime() + (long) (SECONDS_PER_RACE * 1e9 * percent / 100);
    while (ourRuns.size() < leastRounds || System.nanoTime() < end) {
      ourRuns.add(ours.runOnce());
      theirRuns.add(theirs.runOnce());
    }
    return new Result(
        work, Figures.median(ourRuns), rival, Figures.median(theirRuns), Result.Charted.NOTHING);
  }
}
