package dev.foldsmith.cli;

import dev.foldsmith.api.Optimizer;
import dev.foldsmith.runtime.combine.Pass;
import dev.foldsmith.runtime.rules.RulePack;
import dev.foldsmith.runtime.text.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;

/** {@code foldsmith opt}: reads modules, folds them and writes them. */
final class OptCommand implements Command {
  @Override
  public String name() {
    return "opt";
  }

  @Override
  public String summary() {
    return "Folds textual LLVM IR, from FILE or standard input.";
  }

  @Override
  public String operands() {
    return "[FILE]...";
  }

  @Override
  public Options options() {
    Options options =
        new Options()
            .addOption(
                Arguments.valued(
                    "passes", "LIST", "instcombine (the default), instsimplify or verify"))
            .addOption(Arguments.flag("S", "write text, as is always done"))
            .addOption(Arguments.valued("o", "FILE", "write here, not to standard output"))
            .addOption(
                Arguments.valued("out-dir", "FOLDER", "write each FILE here, under its own name"))
            .addOption(Arguments.flag("disable-output", "write nothing"));
    return Batch.addOptions(options);
  }

  @Override
  public int run(CommandLine line, Terminal terminal) throws Failure {
    List<Job> jobs = Job.plan(line, "");
    String pipeline = Arguments.single(line, "passes");
    List<Pass> passes = pipeline == null ? List.of(Pass.INSTCOMBINE) : Pipeline.parse(pipeline);
    List<RulePack> packs = passes.isEmpty() ? List.of() : RuleOptions.packs(line, terminal);
    Batch batch =
        new Batch(line, terminal, Listing.IR) {
          @Override
          List<String> write(Optimizer optimizer, Source source, Path output) throws IOException {
            return optimizer.fold(source, output);
          }

          @Override
          List<String> write(Optimizer optimizer, Source source, OutputStream output)
              throws IOException {
            return optimizer.fold(source, output);
          }
        };
    return batch.run(
        jobs, Optimizer.of(packs).withPasses(passes), line.hasOption("disable-output"));
  }
}
