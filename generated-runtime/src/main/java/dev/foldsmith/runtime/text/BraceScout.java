package dev.foldsmith.runtime.text;

import java.util.ArrayDeque;

/**
 * Pairs the braces of a large module on a second thread, ahead of the one that reads the top level.
 * The reader never waits: a pair that is not there yet, it finds itself.
 */
final class BraceScout implements Runnable {
  /** In less text than this, the other cores are still busy with the JVM's start. */
  static final int MIN_TEXT = 1 << 23;

  /** A shorter pair, such as most metadata, is found faster than it is handed over. */
  private static final int MIN_PAIR = 1 << 8;

  /** Each position is just past its brace. */
  private record Pair(int from, int to) {}

  private final byte[] text;
  private final BraceFinder readers;
  private final ArrayDeque<Pair> found = new ArrayDeque<>();

  BraceScout(byte[] text) {
    this.text = text;
    this.readers = new BraceFinder(text);
  }

  /** Sets out, if that is worth a thread. */
  void start() {
    if (text.length >= MIN_TEXT && Runtime.getRuntime().availableProcessors() > 1) {
      Thread thread = new Thread(this, "foldsmith-scout");
      thread.setDaemon(true);
      thread.start();
    }
  }

  @Override
  public void run() {
    BraceFinder finder = new BraceFinder(text);
    for (int from = finder.next(0); from >= 0; ) {
      int to = text[from - 1] == '{' ? finder.closing(from) : from;
      if (to - from >= MIN_PAIR) {
        add(new Pair(from, to));
      }
      from = to < 0 ? to : finder.next(to);
    }
  }

  private synchronized void add(Pair pair) {
    found.add(pair);
  }

  /** As {@link BraceFinder#closing}. */
  int closing(int from) {
    int to = take(from);
    return to >= 0 ? to : readers.closing(from);
  }

  private synchronized int take(int from) {
    while (!found.isEmpty() && found.getFirst().from <= from) {
      Pair pair = found.remove();
      if (pair.from == from) {
        return pair.to;
      }
    }
    return -1;
  }
}
