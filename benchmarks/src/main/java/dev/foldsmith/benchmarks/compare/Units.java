package dev.foldsmith.benchmarks.compare;

import java.util.Locale;

/** Writes quantities to the few digits that a measurement has. */
final class Units {
  private Units() {}

  static String time(double seconds) {
    return seconds < 1 ? digits(seconds * 1000, 2) + " ms" : digits(seconds, 3) + " s";
  }

  static String size(double megabytes) {
    return megabytes < 1 ? digits(megabytes * 1000, 2) + " KB" : digits(megabytes, 2) + " MB";
  }

  /** Such as {@code 2.5× as fast}, or {@code 1.2× as long} if ours is the larger. */
  static String ratio(double ours, double theirs, String ifSmaller, String ifLarger) {
    double ratio = Math.max(ours, theirs) / Math.min(ours, theirs);
    return digits(ratio, ratio < 2 ? 3 : 2) + "× " + (ours <= theirs ? ifSmaller : ifLarger);
  }

  static String speed(Result result) {
    return ratio(result.ours().seconds(), result.theirs().seconds(), "as fast", "as long");
  }

  /** At least so many significant digits, and all those before the point. */
  private static String digits(double value, int count) {
    int whole = value == 0 ? count : (int) Math.floor(Math.log10(value)) + 1;
    return String.format(Locale.ROOT, "%." + Math.max(0, count - whole) + "f", value);
  }
}
