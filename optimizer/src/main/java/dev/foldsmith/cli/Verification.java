package dev.foldsmith.cli;

import dev.foldsmith.prover.Prover;
import dev.foldsmith.prover.Refinement;
import dev.foldsmith.runtime.combine.calls.LibraryCalls;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Puts pairs of functions to the prover, on all cores, and reports in order. */
final class Verification implements AutoCloseable {
  static final int PROVED = 0;
  static final int WRONG = 1;
  static final int BAD_INPUT = 2;
  static final int UNDECIDED = 3;

  /** Enough that one hard pair leaves no core idle, and few enough to hold in memory. */
  private static final int MOST_PENDING = 2000;

  private record Pending(String title, CompletableFuture<Refinement> verdict) {}

  private final Terminal terminal;
  private final int effort;
  private final Prover prover = Prover.open();
  private final ExecutorService pool =
      Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
  private final Deque<Pending> pending = new ArrayDeque<>();
  private int reported;
  private int wrong;
  private int open;

  /** The effort is negative where none is given. */
  Verification(Terminal terminal, long effort) {
    this.terminal = terminal;
    this.effort = effort < 0 ? Prover.USUAL_EFFORT : (int) Math.min(effort, Prover.MOST_EFFORT);
  }

  void add(String title, FunctionPair pair) throws Failure {
    pending.add(new Pending(title, CompletableFuture.supplyAsync(() -> verify(pair), pool)));
    if (pending.size() > MOST_PENDING) {
      reportNext();
    }
  }

  /** Returns the exit status: wrong if any pair is, else undecided if any is. */
  int finish() throws Failure {
    while (!pending.isEmpty()) {
      reportNext();
    }
    if (reported != 1) {
      terminal.print(
          (reported - wrong - open) + " proved, " + wrong + " wrong, " + open + " undecided\n");
    }
    return wrong > 0 ? WRONG : open > 0 ? UNDECIDED : PROVED;
  }

  private void reportNext() throws Failure {
    terminal.progress("verifying " + (reported + 1) + " of " + (reported + pending.size()));
    Pending next = pending.remove();
    Refinement verdict = next.verdict.join();
    terminal.clearProgress();
    terminal.print(Terminal.visible(next.title + ": " + describe(verdict)) + "\n");
    reported++;
    wrong += verdict instanceof Refinement.Fails ? 1 : 0;
    open += verdict instanceof Refinement.Open ? 1 : 0;
  }

  private Refinement verify(FunctionPair pair) {
    LibraryCalls.recogniseAll(pair.source());
    LibraryCalls.recogniseAll(pair.target());
    return prover.verify(pair.source(), pair.target(), effort);
  }

  @Override
  public void close() {
    pool.shutdownNow();
    prover.close();
  }

  private static String describe(Refinement verdict) {
    if (verdict instanceof Refinement.Fails fails) {
      return "wrong: " + fails.fault() + "\n  " + String.join("\n  ", fails.counterexample());
    }
    return verdict instanceof Refinement.Open open ? "undecided: " + open.reason() : "proved";
  }
}
