package dev.foldsmith.cli;

import dev.foldsmith.api.Optimizer;
import dev.foldsmith.api.RuleNames;
import dev.foldsmith.runtime.text.IrException;
import dev.foldsmith.runtime.text.Source;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;
import org.jspecify.annotations.Nullable;

/**
 * Takes each input of {@code opt} or {@code llc} to its output, with the options that both have.
 */
abstract class Batch {
  /** Unless an output is larger than this, an error leaves standard output empty. */
  private static final int OUTPUT_BUFFER = 1 << 18;

  private static final int MAX_THREADS = 1024;

  private final CommandLine line;
  private final Terminal terminal;
  private final Listing listing;

  Batch(CommandLine line, Terminal terminal, Listing listing) {
    this.listing = listing;
    this.line = line;
    this.terminal = terminal;
  }

  /** Each returns warnings. */
  abstract List<String> write(Optimizer optimizer, Source source, Path output) throws IOException;

  abstract List<String> write(Optimizer optimizer, Source source, OutputStream output)
      throws IOException;

  static Options addOptions(Options options) {
    return Watcher.addOptions(
        options
            .addOption(
                Arguments.valued(
                    "threads", "N", "work on N functions at once; the default is one a core"))
            .addOption(RuleOptions.option())
            .addOption(
                Arguments.valued(
                    "disable", "RULE", "never fire this rule or class; may be repeated")));
  }

  /** Returns the exit status. */
  final int run(List<Job> jobs, Optimizer plain, boolean discards) throws Failure {
    Watcher watcher = Watcher.of(line, terminal, listing);
    Optimizer optimizer = configure(plain, watcher);
    int failed = 0;
    int worst = 0;
    // What is watched or printed on the way must come in order.
    boolean isWatched = watcher != null || line.hasOption("dot") || line.hasOption("print-after");
    try (Lookahead<Attempt> ahead = isWatched ? null : startSmallFiles(jobs, optimizer, discards)) {
      for (int i = 0; i < jobs.size(); i++) {
        Job job = jobs.get(i);
        if (jobs.size() > 1) {
          terminal.progress("[" + (i + 1) + "/" + jobs.size() + "] " + job.shortName());
        }
        if (watcher != null) {
          watcher.startFile(job.inputName());
        }
        Attempt attempt = ahead == null ? null : ahead.take(i);
        if (attempt == null) {
          attempt = new Attempt(job, optimizer, discards).call();
        }
        int status = attempt.report();
        failed += status == 0 ? 0 : 1;
        worst = Math.max(worst, status);
      }
    }
    terminal.clearProgress();
    if (watcher != null) {
      watcher.summarise();
    }
    if (failed > 0 && jobs.size() > 1) {
      terminal.error(failed + " of " + jobs.size() + " files failed");
    }
    return worst;
  }

  /** A small file has too few functions to keep the threads busy, so each thread takes files. */
  private @Nullable Lookahead<Attempt> startSmallFiles(
      List<Job> jobs, Optimizer optimizer, boolean discards) {
    if (jobs.size() == 1 || optimizer.threads() == 1) {
      return null;
    }
    Lookahead<Attempt> ahead = new Lookahead<>(optimizer.threads());
    Optimizer alone = optimizer.withThreads(1);
    for (int i = 0; i < jobs.size(); i++) {
      if (jobs.get(i).isSmall()) {
        ahead.start(i, new Attempt(jobs.get(i), alone, discards));
      }
    }
    return ahead;
  }

  private Optimizer configure(Optimizer plain, @Nullable Watcher watcher) throws Failure {
    long threads = Arguments.count(line, "threads", 1);
    Optimizer optimizer = plain;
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

  /** One job, and what is to be said of it once it has run. */
  private final class Attempt implements Callable<Attempt> {
    private final Job job;
    private final Optimizer optimizer;
    private final boolean discards;
    private List<String> warnings = List.of();
    private @Nullable Throwable error;

    Attempt(Job job, Optimizer optimizer, boolean discards) {
      this.job = job;
      this.optimizer = optimizer;
      this.discards = discards;
    }

    @Override
    public Attempt call() {
      try {
        warnings = deliver(job.read(terminal), job.output(), optimizer, discards);
      } catch (Failure | RuntimeException | LinkageError | StackOverflowError e) {
        error = e;
      } catch (OutOfMemoryError e) {
        // What this file took is garbage now, so the next may still fit.
        error = Failure.input(job.inputName() + ": " + Failure.OUT_OF_MEMORY);
      }
      return this;
    }

    /** Prints its messages, and returns its exit status. */
    int report() {
      for (String warning : warnings) {
        terminal.report(job.inputName() + ": warning: " + warning);
      }
      if (error instanceof Failure failure) {
        terminal.error(failure);
      } else if (error instanceof IrException) {
        terminal.report(String.valueOf(error.getMessage()));
      } else if (error != null) {
        return Fault.report(job.inputName(), error, terminal);
      }
      return error == null ? 0 : Failure.BAD_INPUT;
    }
  }

  private List<String> deliver(
      Source source, @Nullable Path output, Optimizer optimizer, boolean discards) throws Failure {
    try {
      if (discards) {
        return write(optimizer, source, OutputStream.nullOutputStream());
      }
      if (output != null) {
        return write(optimizer, source, output);
      }
      OutputStream buffered = new BufferedOutputStream(terminal.out(), OUTPUT_BUFFER);
      List<String> warnings = write(optimizer, source, buffered);
      buffered.flush();
      return warnings;
    } catch (IOException e) {
      throw Failure.cannot("write " + (output == null ? "to standard output" : output), e);
    }
  }
}
