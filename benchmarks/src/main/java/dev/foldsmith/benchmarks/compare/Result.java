package dev.foldsmith.benchmarks.compare;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/** Foldsmith's figures for some work, beside those of a rival, which is most often LLVM. */
record Result(String work, Figures ours, String rival, Figures theirs, Charted charted) {
  static final String LLVM = "LLVM";

  /** What the chart shows of a result. */
  enum Charted {
    NOTHING,
    TIME,
    TIME_AND_MEMORY
  }

  Result showing(Charted what) {
    return new Result(work, ours, rival, theirs, what);
  }

  static Result combine(String work, List<Result> parts, ToDoubleFunction<DoubleStream> way) {
    return new Result(
        work,
        Figures.combine(parts.stream().map(Result::ours).toList(), way),
        parts.get(0).rival,
        Figures.combine(parts.stream().map(Result::theirs).toList(), way),
        Charted.TIME);
  }
}
