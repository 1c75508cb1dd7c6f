package dev.foldsmith.benchmarks.compare;

import java.util.List;

/** Writes results as a Markdown table. */
final class Table {
  private Table() {}

  static String of(List<Result> results) {
    StringBuilder text = new StringBuilder();
    text.append(
        row(
            "work",
            "Foldsmith",
            "beside",
            "its time",
            "ratio",
            "CPU time, ours / its",
            "peak memory, ours / its"));
    text.append("| --- ".repeat(7)).append("|\n");
    for (Result result : results) {
      Figures ours = result.ours();
      Figures theirs = result.theirs();
      text.append(
          row(
              result.work(),
              timeAndSpread(ours),
              result.rival(),
              timeAndSpread(theirs),
              Units.speed(result),
              Units.time(ours.cpuSeconds()) + " / " + Units.time(theirs.cpuSeconds()),
              memory(ours) + " / " + memory(theirs)));
    }
    return text.toString();
  }

  private static String row(String... cells) {
    return "| " + String.join(" | ", cells) + " |\n";
  }

  private static String timeAndSpread(Figures figures) {
    long spread = Math.round(50 * (figures.slowest() - figures.fastest()) / figures.seconds());
    return Units.time(figures.seconds()) + " ±" + spread + "%";
  }

  private static String memory(Figures figures) {
    return figures.megabytes() == 0 ? "–" : Units.size(figures.megabytes());
  }
}
