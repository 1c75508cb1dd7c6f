package dev.foldsmith.cli;

import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.jspecify.annotations.Nullable;

/** Does some of a list of tasks early, on other threads. Their results are still taken in order. */
final class Lookahead<T> implements AutoCloseable {
  private final ExecutorService pool;
  private final Map<Integer, Future<T>> started = new HashMap<>();

  Lookahead(int threads) {
    this.pool = Executors.newFixedThreadPool(threads);
  }

  void start(int index, Callable<T> task) {
    started.put(index, pool.submit(task));
  }

  /** Waits for a task's result; null if it was not started. */
  @Nullable T take(int index) throws Failure {
    Future<T> task = started.remove(index);
    try {
      return task == null ? null : task.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Failure.input("interrupted");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException fault ? fault : new IllegalStateException(e);
    }
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
