package dev.foldsmith.benchmarks.compare;

import dev.foldsmith.benchmarks.compare.Result.Charted;
import java.util.List;
import java.util.function.DoubleFunction;

/** Draws results as pairs of bars in SVG. Each pair has a scale of its own. */
final class Chart {
  private static final int WIDTH = 820;
  private static final int MARGIN = 20;
  private static final int BARS_LEFT = 270;
  private static final int LONGEST_BAR = 350;
  private static final int BAR_HEIGHT = 14;
  private static final int ROW_HEIGHT = 44;
  private static final String OURS = "#0969da";
  private static final String THEIRS = "#afb8c1";

  private final StringBuilder body = new StringBuilder();
  private int top = 2 * MARGIN + 12;

  private Chart() {}

  static String of(List<Result> results, int cores) {
    Chart chart = new Chart();
    chart.legend(cores);
    for (Result result : results) {
      if (result.charted() != Charted.NOTHING) {
        chart.row(
            result.work(),
            result.ours().seconds(),
            result.theirs().seconds(),
            Units::time,
            Units.speed(result));
      }
    }
    for (Result result : results) {
      if (result.charted() == Charted.TIME_AND_MEMORY) {
        double ours = result.ours().megabytes();
        double theirs = result.theirs().megabytes();
        chart.row(
            "peak memory of " + result.work(),
            ours,
            theirs,
            Units::size,
            Units.ratio(ours, theirs, "smaller", "as large"));
      }
    }
    return """
        <svg xmlns="http://www.w3.org/2000/svg" width="%1$s" height="%2$s" viewBox="0 0 %1$s %2$s" \
        font-family="Helvetica, Arial, sans-serif" font-size="14" fill="#1f2328" role="img">
        <title>Time and memory of Foldsmith beside LLVM 22</title>
        <rect width="%1$s" height="%2$s" rx="6" fill="#fff"/>
        %3$s</svg>
        """
        .formatted(WIDTH, chart.top + MARGIN / 2, chart.body);
  }

  private void legend(int cores) {
    text(MARGIN, MARGIN + 12, "fill=\"#59636e\"", "Shorter is better");
    bar(
        BARS_LEFT,
        MARGIN,
        BAR_HEIGHT,
        OURS,
        "Foldsmith, " + cores + (cores == 1 ? " core" : " cores"));
    bar(BARS_LEFT + LONGEST_BAR / 2, MARGIN, BAR_HEIGHT, THEIRS, "LLVM 22, 1 core");
  }

  private void row(
      String work, double ours, double theirs, DoubleFunction<String> unit, String verdict) {
    double scale = LONGEST_BAR / Math.max(ours, theirs);
    int middle = top + BAR_HEIGHT + 6;
    text(MARGIN, middle, "", work);
    bar(BARS_LEFT, top, Math.round(ours * scale), OURS, unit.apply(ours));
    bar(BARS_LEFT, top + BAR_HEIGHT + 2, Math.round(theirs * scale), THEIRS, unit.apply(theirs));
    text(WIDTH - MARGIN, middle, "text-anchor=\"end\" font-weight=\"bold\"", verdict);
    top += ROW_HEIGHT;
  }

  private void bar(int x, int y, long length, String colour, String label) {
    body.append(
        "<rect x=\"%s\" y=\"%s\" width=\"%s\" height=\"%s\" rx=\"2\" fill=\"%s\"/>\n"
            .formatted(x, y, length, BAR_HEIGHT, colour));
    text(x + length + 6, y + BAR_HEIGHT - 3, "font-size=\"12\"", label);
  }

  private void text(long x, int y, String attributes, String content) {
    body.append("<text x=\"%s\" y=\"%s\" %s>%s</text>\n".formatted(x, y, attributes, content));
  }
}
