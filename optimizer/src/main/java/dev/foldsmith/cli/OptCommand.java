package dev.foldsmith.cli;

import dev.foldsmith.api.Optimizer;
import dev.foldsmith.api.RuleNames;
import dev.foldsmith.runtime.combine.Pass;
import dev.foldsmith.runtime.rules.RulePack;
import dev.foldsmith.runtime.text.IrException;
import dev.foldsmith.runtime.text.Source;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;
import org.jspecify.annotations.Nullable;

/** {@code foldsmith opt}: reads modules, folds them and writes them. */
final class OptCommand implements Command {
  /** Unless a module is larger than this, an error in it leaves standard output empty. */
  private static final int OUTPUT_BUFFER = 1 << 18;

  private static final int MAX_THREADS = 1024;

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
            .addOption(Arguments.flag("disable-output", "write nothing"))
            .addOption(
                Arguments.valued(
                    "threads", "N", "fold N functions at once; the default is one a core"))
            .addOption(RuleOptions.option())
            .addOption(
                Arguments.valued(
                    "disable", "RULE", "never fire this rule or class; may be repeated"));
    return Watcher.addOptions(options);
  }

  @Override
  public int run(CommandLine line, Terminal terminal) throws Failure {
    List<Job> jobs = Job.plan(line);
    Watcher watcher = Watcher.of(line, terminal);
    Optimizer optimizer = configure(line, watcher);
    int failed = 0;
    for (int i = 0; i < jobs.size(); i++) {
      Job job = jobs.get(i);
      if (jobs.size() > 1) {
        terminal.progress("[" + (i + 1) + "/" + jobs.size() + "] " + job.shortName());
      }
      if (watcher != null) {
        watcher.startFile(job.inputName());
      }
      failed += run(job, optimizer, line.hasOption("disable-output"), terminal) ? 0 : 1;
    }
    terminal.clearProgress();
    if (watcher != null) {
      watcher.summarise();
    }
    if (failed > 0 && jobs.size() > 1) {
      terminal.error(failed + " of " + jobs.size() + " files failed");
    }
    return failed == 0 ? 0 : Failure.BAD_INPUT;
  }

  private static Optimizer configure(CommandLine line, @Nullable Watcher watcher) throws Failure {
    String pipeline = Arguments.single(line, "passes");
    List<Pass> passes = pipeline == null ? List.of(Pass.INSTCOMBINE) : Pipeline.parse(pipeline);
    long threads = Arguments.count(line, "threads", 1);
    List<RulePack> packs = passes.isEmpty() ? List.of() : RuleOptions.packs(line);
    Optimizer optimizer = Optimizer.of(packs).withPasses(passes);
    try {
      for (String name : Arguments.all(line, "disable")) {
        optimizer = optimizer.without(name);
      }
      for (String name : Arguments.all(line, "explain")) {
        RuleNames.requireFold(name, optimizer.rules());
      }
    } catch (IllegalArgumentException e) {
      throw Failure.usage(e.getMessage());
    }
    if (threads > 0) {
      optimizer = optimizer.withThreads((int) Math.min(threads, MAX_THREADS));
    }
    return watcher == null ? optimizer : optimizer.withObserver(watcher);
  }

  private static boolean run(Job job, Optimizer optimizer, boolean discard, Terminal terminal) {
    try {
      for (String warning : fold(job.read(terminal), job.output(), optimizer, discard, terminal)) {
        terminal.report(job.inputName() + ": warning: " + warning);
      }
      return true;
    } catch (IrException e) {
      terminal.report(e.getMessage());
    } catch (Failure e) {
      terminal.error(e);
    }
    return false;
  }

  private static List<String> fold(
      Source source, @Nullable Path output, Optimizer optimizer, boolean discard, Terminal terminal)
      throws Failure {
    try {
      if (discard) {
        return optimizer.fold(source, OutputStream.nullOutputStream());
      }
      if (output != null) {
        return optimizer.fold(source, output);
      }
      OutputStream buffered = new BufferedOutputStream(terminal.out(), OUTPUT_BUFFER);
      List<String> warnings = optimizer.fold(source, buffered);
      buffered.flush();
      return warnings;
    } catch (IOException e) {
      throw Failure.cannot("write " + (output == null ? "to standard output" : output), e);
    }
  }
}
