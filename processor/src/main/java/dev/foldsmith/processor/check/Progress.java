package dev.foldsmith.processor.check;

import dev.foldsmith.processor.model.Case;
import java.time.Duration;

/** Shows on a terminal how far proving has come, once it has taken long enough to wonder. */
final class Progress implements AutoCloseable {
  private static final String CLEAR_LINE = "\r\033[K";
  private static final Duration PATIENCE = Duration.ofSeconds(1);

  @SuppressWarnings("SystemConsoleNull") // Java 17 has no other way to ask.
  private final boolean isTerminal =
      System.console() != null || Boolean.getBoolean("foldsmith.terminal");

  private final long start = System.nanoTime();
  private final int total;
  private int begun;
  private boolean isShown;

  Progress(int total) {
    this.total = total;
  }

  synchronized void begin(Case source) {
    begun++;
    if (isTerminal && System.nanoTime() - start > PATIENCE.toNanos()) {
      isShown = true;
      System.err.print(
          CLEAR_LINE + "proving " + begun + " of " + total + ": " + source.rule().name());
    }
  }

  @Override
  public synchronized void close() {
    if (isShown) {
      System.err.print(CLEAR_LINE);
    }
  }
}
