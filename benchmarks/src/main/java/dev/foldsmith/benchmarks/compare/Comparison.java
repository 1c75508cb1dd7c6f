package dev.foldsmith.benchmarks.compare;

import dev.foldsmith.benchmarks.compare.Result.Charted;
import dev.foldsmith.benchmarks.inputs.Build;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The comparisons that can be chosen by name. */
public enum Comparison {
  OPT_LARGE,
  OPT_MEDIUM,
  OPT_TINY,
  LLC_LARGE,
  LLC_PROGRAMS,
  OPT_SHAPES,
  LLC_SHAPES,
  MANY_FILES,
  PIPE,
  API,
  RULES,
  VERIFY,
  ARCHIVE,
  MAVEN;

  /** Those that the README's chart shows. */
  public static List<Comparison> headlines() {
    return List.of(OPT_LARGE, OPT_MEDIUM, OPT_TINY, LLC_LARGE, LLC_PROGRAMS);
  }

  /** Runs some comparisons, prints their table, and draws their chart if they have one. */
  public static void report(List<Comparison> chosen, Bench bench, PrintStream out, Path chart)
      throws IOException {
    // The first run makes the class archive.
    Bench.OPT.with(Bench.TINY_MODULE).run();
    List<Result> results = new ArrayList<>();
    try {
      for (Comparison comparison : chosen) {
        results.addAll(comparison.run(bench));
      }
    } finally {
      out.print(Table.of(results));
    }
    if (results.stream().anyMatch(result -> result.charted() != Charted.NOTHING)) {
      Files.writeString(chart, Chart.of(results, Runtime.getRuntime().availableProcessors()));
      System.err.println("drew " + chart);
    }
  }

  private List<Result> run(Bench bench) throws IOException {
    ToolRaces tools = new ToolRaces(bench);
    InterfaceRaces interfaces = new InterfaceRaces(bench);
    return switch (this) {
      case OPT_LARGE ->
          List.of(tools.opt(bench.linked(Build.RAW, 100)).showing(Charted.TIME_AND_MEMORY));
      case OPT_MEDIUM -> List.of(tools.opt(bench.linked(Build.RAW, 4)).showing(Charted.TIME));
      case OPT_TINY -> List.of(tools.opt(Bench.TINY_MODULE).showing(Charted.TIME), tools.startUp());
      case LLC_LARGE ->
          List.of(tools.llc(bench.linked(Build.OPTIMISED, 30)).showing(Charted.TIME_AND_MEMORY));
      case LLC_PROGRAMS -> tools.programs();
      case OPT_SHAPES -> tools.shapes("opt");
      case LLC_SHAPES -> tools.shapes("llc");
      case MANY_FILES -> List.of(interfaces.manyFiles());
      case PIPE -> List.of(interfaces.pipe(bench.linked(Build.RAW, 100)));
      case API ->
          List.of(interfaces.api(bench.linked(Build.RAW, 4)), interfaces.api(Bench.TINY_MODULE));
      case RULES -> interfaces.rules();
      case VERIFY -> List.of(interfaces.verify());
      case ARCHIVE -> List.of(interfaces.archive());
      case MAVEN -> List.of(interfaces.maven());
    };
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
