package dev.foldsmith.prover.solver;

import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Semaphore;
import java.util.function.Supplier;

/** Answers queries from the cache, or else from a pool of workers. It is thread-safe. */
public final class Solver implements AutoCloseable {
  /** Far more than any query's effort takes: the clock only catches a solver that hangs. */
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final ProofCache cache;
  private final Supplier<List<String>> command;
  private final Duration patience;
  private final ConcurrentMap<String, CompletableFuture<Reply>> asked = new ConcurrentHashMap<>();
  private final Semaphore cores = new Semaphore(Runtime.getRuntime().availableProcessors());
  private final List<Worker> started = new ArrayList<>();
  private final Deque<Worker> idle = new ArrayDeque<>();
  private boolean closed;

  public Solver(Path cacheFolder) {
    this(cacheFolder, Worker::z3, PATIENCE);
  }

  Solver(Path cacheFolder, Supplier<List<String>> command, Duration patience) {
    this.cache = new ProofCache(cacheFolder);
    this.command = command;
    this.patience = patience;
  }

  /**
   * Answers a query. Threads that ask the same one at once share the work.
   *
   * @throws SolverException if no answer can be had
   */
  public Reply check(Query query) {
    String key = ProofCache.keyOf(query);
    CompletableFuture<Reply> mine = new CompletableFuture<>();
    CompletableFuture<Reply> earlier = asked.putIfAbsent(key, mine);
    if (earlier != null) {
      Reply shared = earlier.exceptionally(failure -> null).join();
      return shared != null ? shared : check(query);
    }
    try {
      String answer = cache.find(key);
      if (answer == null) {
        answer = ask(query);
        cache.store(key, answer);
      }
      mine.complete(Reply.parse(answer));
      return mine.join();
    } finally {
      if (!mine.isDone()) {
        asked.remove(key);
        mine.cancel(false);
      }
    }
  }

  private String ask(Query query) {
    cores.acquireUninterruptibly();
    try {
      Worker worker = take();
      try {
        String answer = worker.ask(query, patience);
        putBack(worker);
        return answer;
      } catch (SolverException e) {
        worker.stop();
        throw e;
      }
    } finally {
      cores.release();
    }
  }

  private synchronized Worker take() {
    if (closed) {
      throw new SolverException("the solver is closed");
    }
    if (idle.isEmpty()) {
      Worker fresh = new Worker(command.get());
      started.add(fresh);
      return fresh;
    }
    return idle.pop();
  }

  private synchronized void putBack(Worker worker) {
    idle.push(worker);
  }

  @Override
  public synchronized void close() {
    closed = true;
    started.forEach(Worker::stop);
  }
}
