package dev.foldsmith.fuzz;

import dev.foldsmith.api.Optimizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/** The command line of a long run. */
public final class Main {
  private static final String USAGE =
      """
      usage: fuzzer/run [--first SEED] [--count N] [--check NAME]... [--most N] [--print]
      The checks are %s.
      """
          .formatted(List.of(Check.values()));

  private Main() {}

  public static void main(String[] arguments) throws IOException {
    Options options = new Options().addOption(null, "print", false, "");
    Stream.of("first", "count", "check", "most")
        .forEach(name -> options.addOption(null, name, true, ""));
    try {
      System.exit(run(new DefaultParser().parse(options, arguments)) ? 0 : 1);
    } catch (ParseException | IllegalArgumentException e) {
      System.err.print(e.getMessage() + "\n" + USAGE);
      System.exit(2);
    }
  }

  private static boolean run(CommandLine line) throws IOException {
    long first = Long.parseLong(line.getOptionValue("first", "0"));
    long count = Long.parseLong(line.getOptionValue("count", "20000"));
    int most = Integer.parseInt(line.getOptionValue("most", "3"));
    List<Check> checks =
        line.hasOption("check")
            ? Stream.of(line.getOptionValues("check")).map(Check::valueOf).toList()
            : List.of(Check.values());
    Path folder = Files.createTempDirectory("foldsmith-fuzz");
    try (Fuzzer fuzzer = new Fuzzer(Optimizer.standard(), checks, folder)) {
      if (line.hasOption("print")) {
        System.out.print(fuzzer.program(first).text());
        return true;
      }
      fuzzer.run(first, count, most, System.out::println);
      checks.forEach(check -> System.out.println(check + ": " + fuzzer.checks(check) + " checks"));
      fuzzer.failures().forEach((kind, seeds) -> System.out.println(kind + ": seeds " + seeds));
      return fuzzer.failures().isEmpty();
    } finally {
      try (Stream<Path> files = Files.walk(folder)) {
        for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
          Files.delete(file);
        }
      }
    }
  }
}
