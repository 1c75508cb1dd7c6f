package dev.foldsmith.benchmarks.compare;

import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/**
 * What some runs took.
 *
 * @param seconds the median wall time, which lies between {@code fastest} and {@code slowest}
 * @param megabytes the peak of resident memory, or 0 if it is not known
 */
record Figures(
    double seconds, double fastest, double slowest, double cpuSeconds, double megabytes) {
  static Figures ofRun(double seconds, double cpuSeconds, double megabytes) {
    return new Figures(seconds, seconds, seconds, cpuSeconds, megabytes);
  }

  static Figures median(List<Figures> runs) {
    double[] times = runs.stream().mapToDouble(Figures::seconds).sorted().toArray();
    return new Figures(
        middle(runs.stream().mapToDouble(Figures::seconds)),
        times[0],
        times[times.length - 1],
        middle(runs.stream().mapToDouble(Figures::cpuSeconds)),
        middle(runs.stream().mapToDouble(Figures::megabytes)));
  }

  private static double middle(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }

  static double geometricMean(DoubleStream values) {
    return Math.exp(values.map(Math::log).average().orElseThrow());
  }

  /** The times of different jobs, combined in some way, and the most memory that any took. */
  static Figures combine(List<Figures> jobs, ToDoubleFunction<DoubleStream> way) {
    return new Figures(
        way.applyAsDouble(jobs.stream().mapToDouble(Figures::seconds)),
        way.applyAsDouble(jobs.stream().mapToDouble(Figures::fastest)),
        way.applyAsDouble(jobs.stream().mapToDouble(Figures::slowest)),
        way.applyAsDouble(jobs.stream().mapToDouble(Figures::cpuSeconds)),
        jobs.stream().mapToDouble(Figures::megabytes).max().orElseThrow());
  }
}
