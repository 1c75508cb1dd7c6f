package dev.foldsmith.benchmarks;

import dev.foldsmith.benchmarks.compare.Bench;
import dev.foldsmith.benchmarks.compare.Comparison;
import dev.foldsmith.benchmarks.inputs.Build;
import dev.foldsmith.benchmarks.inputs.Corpus;
import dev.foldsmith.benchmarks.inputs.Program;
import dev.foldsmith.benchmarks.libraries.LibraryCheck;
import dev.foldsmith.benchmarks.micro.Stages;
import dev.foldsmith.benchmarks.tools.Command;
import dev.foldsmith.benchmarks.tools.Failure;
import dev.foldsmith.benchmarks.tools.Packages;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.Options;
import org.apache.commons.cli.ParseException;

/** The entry point of {@code benchmarks/run}. */
public final class Main {
  private static final Path TARGET = Command.ROOT.resolve("benchmarks/target");

  private static final String HELP =
      """
      Usage: benchmarks/run [OPTION]... [COMPARISON]...   time Foldsmith beside LLVM 22
             benchmarks/run [OPTION]... libraries [BUILD]...   build real libraries, and run them
             benchmarks/run [OPTION]... jmh [-- JMH OPTION...]   time single stages

        --program NAME    use this program, not all; may be repeated
        --percent N       scale inputs and work; the default is 100
        --rounds N        run each race at least N times; the default is 3
        --inputs FOLDER   keep generated inputs here, not in benchmarks/target/inputs

      Comparisons: %s
      Programs: %s
      """;

  private Main() {}

  public static void main(String[] args) {
    Options options = new Options().addOption("h", "help", false, "");
    for (String name : List.of("program", "percent", "rounds", "inputs")) {
      options.addOption(null, name, true, "");
    }
    try {
      run(new DefaultParser().parse(options, args));
    } catch (IOException | ParseException e) {
      System.err.println("benchmarks: error: " + e.getMessage());
      System.exit(1);
    }
  }

  private static void run(CommandLine line) throws IOException {
    if (line.hasOption("help")) {
      System.out.print(HELP.formatted(List.of(Comparison.values()), List.of(Program.values())));
      return;
    }
    List<String> words = line.getArgList();
    String first = words.isEmpty() ? "" : words.get(0);
    List<Program> programs =
        line.hasOption("program")
            ? named(List.of(line.getOptionValues("program")), Program.values())
            : List.of(Program.values());
    Corpus corpus = new Corpus(Path.of(line.getOptionValue("inputs", TARGET + "/inputs")));
    Path scratch = Files.createDirectories(TARGET.resolve("scratch"));
    Packages.require(Program.packages(programs));
    if (first.equals("libraries")) {
      new LibraryCheck(corpus, scratch).run(programs, words.subList(1, words.size()), System.out);
      return;
    }
    programs = programs.stream().filter(program -> !program.isRust()).toList();
    if (programs.isEmpty()) {
      throw new Failure("only programs in C and C++ are timed");
    }
    int percent = count(line, "percent", 100);
    if (first.equals("jmh")) {
      Program program = line.hasOption("program") ? programs.get(0) : Program.JSON;
      Stages.run(
          corpus.module(program, Build.RAW, percent),
          corpus.module(program, Build.OPTIMISED, percent),
          words.subList(1, words.size()));
      return;
    }
    boolean isWhole = words.isEmpty() && percent == 100 && !line.hasOption("program");
    Comparison.report(
        words.isEmpty() ? Comparison.headlines() : named(words, Comparison.values()),
        new Bench(corpus, scratch, programs, percent, count(line, "rounds", 3)),
        System.out,
        (isWhole ? Command.ROOT.resolve("docs") : TARGET).resolve("speed.svg"));
  }

  private static int count(CommandLine line, String option, int otherwise) throws Failure {
    String value = line.getOptionValue(option, Integer.toString(otherwise));
    if (!value.matches("[1-9][0-9]{0,2}")) {
      throw new Failure("--" + option + " takes a number from 1 to 999, not '" + value + "'");
    }
    return Integer.parseInt(value);
  }

  private static <T> List<T> named(List<String> names, T[] choices) throws Failure {
    List<T> chosen = new ArrayList<>();
    for (String name : names) {
      chosen.add(
          Stream.of(choices)
              .filter(choice -> choice.toString().equals(name))
              .findFirst()
              .orElseThrow(() -> new Failure("'" + name + "' is none of " + List.of(choices))));
    }
    return chosen;
  }
}
