package dev.foldsmith.cli;

import dev.foldsmith.api.Optimizer;
import dev.foldsmith.runtime.text.Source;
import dev.foldsmith.x86.CodeOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;

/** {@code foldsmith llc}: compiles modules into x86-64 assembly. */
final class LlcCommand implements Command {
  private static final List<String> LEVELS = List.of("0", "1", "2", "3");
  private static final List<String> RELOCATIONS = List.of("pic", "static", "dynamic-no-pic");

  @Override
  public String name() {
    return "llc";
  }

  @Override
  public String summary() {
    return "Compiles textual LLVM IR into assembly for x86-64 Linux.";
  }

  @Override
  public String operands() {
    return "[FILE]...";
  }

  @Override
  public Options options() {
    return Batch.addOptions(
        new Options()
            .addOption(
                Arguments.valued("o", "FILE", "write here, not to NAME.s; - is standard output"))
            .addOption(Arguments.valued("out-dir", "FOLDER", "write each NAME.s here"))
            .addOption(
                Arguments.valued("O", "LEVEL", "0 runs no folds; 1, 2 (the default) and 3 do"))
            .addOption(
                Arguments.valued("mtriple", "TRIPLE", "compile for this, which is x86-64 Linux"))
            .addOption(
                Arguments.valued(
                    "relocation-model", "MODEL", "pic (the default), or static for a program"))
            .addOption(Arguments.valued("march", "NAME", "x86-64, the only one"))
            .addOption(Arguments.valued("mcpu", "NAME", "accepted; the code runs on any x86-64"))
            .addOption(Arguments.valued("filetype", "TYPE", "asm (the default) or null"))
            .addOption(
                Arguments.valued("print-after", "STAGE", "print each function: " + Dumps.stages()))
            .addOption(Arguments.flag("dot", "draw each DAG for Graphviz, on standard output")));
  }

  @Override
  public int run(CommandLine line, Terminal terminal) throws Failure {
    CodeOptions options = codeOptions(line, terminal);
    boolean discards = choice(line, "filetype", List.of("asm", "null")).equals("null");
    List<Job> jobs = Job.plan(line, ".s");
    // Graphs and assembly cannot share a stream.
    discards |= line.hasOption("dot") && jobs.get(0).output() == null;
    Batch batch =
        new Batch(line, terminal, Listing.DAG) {
          @Override
          List<String> write(Optimizer optimizer, Source source, Path output) throws IOException {
            return optimizer.compile(source, options, output);
          }

          @Override
          List<String> write(Optimizer optimizer, Source source, OutputStream output)
              throws IOException {
            return optimizer.compile(source, options, output);
          }
        };
    try {
      return batch.run(jobs, Optimizer.of(RuleOptions.packs(line, terminal)), discards);
    } catch (Dumps.Undelivered e) {
      throw e.failure;
    }
  }

  private static CodeOptions codeOptions(CommandLine line, Terminal terminal) throws Failure {
    boolean optimises = !line.hasOption("O") || !choice(line, "O", LEVELS).equals("0");
    choice(line, "march", List.of("x86-64"));
    boolean forProgram = !choice(line, "relocation-model", RELOCATIONS).equals("pic");
    String triple = Objects.requireNonNullElse(Arguments.single(line, "mtriple"), "");
    try {
      return new CodeOptions(optimises, forProgram, triple, Dumps.of(line, terminal));
    } catch (IllegalArgumentException e) {
      throw Failure.usage(e.getMessage());
    }
  }

  /** The value of an option, which is the first of its choices by default. */
  private static String choice(CommandLine line, String name, List<String> choices) throws Failure {
    String value = Objects.requireNonNullElse(Arguments.single(line, name), choices.get(0));
    if (!choices.contains(value)) {
      throw Failure.usage(
          "-" + name + " takes one of " + String.join(", ", choices) + ", not '" + value + "'");
    }
    return value;
  }
}
