package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Function;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes batches of functions through reading, a transform and printing on several threads, and
 * writes them in order. Threads run only a little ahead of the stream, which bounds memory.
 */
final class Pipeline {
  /** A batch ends with the first function that takes it past this many bytes. */
  private static final int BATCH_BYTES = 1 << 16;

  /** Translating takes longer, so its threads need smaller batches to end together. */
  private static final int TRANSLATED_BATCH_BYTES = 1 << 14;

  private static final int BYTES_AHEAD_PER_THREAD = 1 << 20;

  private final ModuleIndex index;
  private final @Nullable Supplier<? extends Consumer<Function>> transforms;

  /** If present, these write the functions, and the rest of the module is left out. */
  private final @Nullable Supplier<? extends Translator> translators;

  private final OutputStream stream;
  private final int threads;

  /** Where each batch starts among the definitions, and then their number. */
  private final int[] firsts;

  private final int batches;
  private final int batchBytes;

  /** The batches in the order that they are claimed. */
  private final int[] agenda;

  // Guarded by this.
  private final @Nullable Output[] finished;
  private final ArrayDeque<Output> spare = new ArrayDeque<>();
  private final Map<String, String> declarations = new TreeMap<>();
  private final boolean[] begun;
  private int claimed;
  private int written;
  private boolean writing;
  private int failedBatch = Integer.MAX_VALUE;
  private @Nullable Throwable failure;

  Pipeline(
      ModuleIndex index,
      @Nullable Supplier<? extends Consumer<Function>> transforms,
      @Nullable Supplier<? extends Translator> translators,
      int threads,
      OutputStream stream) {
    this.index = index;
    this.transforms = transforms;
    this.translators = translators;
    this.stream = stream;
    int count = index.definitions.size();
    firsts = new int[count + 1];
    batchBytes = translators == null ? BATCH_BYTES : TRANSLATED_BATCH_BYTES;
    int batch = 0;
    for (int i = 1; i <= count; i++) {
      if (i == count || textBefore(i) - textBefore(firsts[batch]) >= batchBytes) {
        firsts[++batch] = i;
      }
    }
    this.batches = batch;
    this.threads = Math.max(1, Math.min(threads, batches));
    this.finished = new Output[batches];
    this.begun = new boolean[batches];
    this.agenda = agenda();
  }

  /** The order of the text, except that a long batch starts early enough not to end last. */
  private int[] agenda() {
    long[] ranked = new long[batches];
    long end = textBefore(firsts[batches]);
    for (int batch = 0; batch < batches; batch++) {
      long start = textBefore(firsts[batch]);
      long latest = end - 2L * threads * (textBefore(firsts[batch + 1]) - start);
      long when = threads == 1 ? start : Math.max(-end, Math.min(start, latest));
      ranked[batch] = when << Integer.SIZE | batch;
    }
    Arrays.sort(ranked);
    int[] order = new int[batches];
    for (int i = 0; i < batches; i++) {
      order[i] = (int) ranked[i];
    }
    return order;
  }

  /** Where the text that leads up to a definition's body starts. */
  private int textBefore(int definition) {
    if (definition > 0) {
      return index.definitions.get(definition - 1).end();
    }
    return index.definitions.isEmpty()
        ? index.source.start()
        : index.definitions.get(0).global().position();
  }

  void run() throws IOException {
    if (translators == null) {
      copy(index.source.start(), textBefore(0));
    }
    List<Thread> helpers = new ArrayList<>();
    for (int i = 1; i < threads; i++) {
      Thread helper = new Thread(new Worker(), "foldsmith-" + i);
      helper.setDaemon(true);
      helper.start();
      helpers.add(helper);
    }
    new Worker().run();
    try {
      for (Thread helper : helpers) {
        helper.join();
      }
    } catch (InterruptedException e) {
      fail(0, interrupted());
    }
    finish();
  }

  private static IOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException();
  }

  private synchronized void finish() throws IOException {
    if (failure instanceof IOException e) {
      throw e;
    } else if (failure instanceof RuntimeException e) {
      throw e;
    } else if (failure != null) {
      throw (Error) failure;
    } else if (translators != null) {
      return;
    }
    Output out = new Output(0);
    if (copy(textBefore(index.definitions.size()), index.source.bytes().length)) {
      out.put('\n');
    }
    index.undeclared.addTo(declarations);
    for (String declaration : declarations.values()) {
      out.put('\n').put(declaration).put('\n');
    }
    out.writeTo(stream);
    stream.flush();
  }

  /**
   * Writes what precedes or follows all functions. That goes in parts, since with data or debug
   * information it is most of the text. Says whether the module's last line would still be open.
   */
  private boolean copy(int from, int to) throws IOException {
    Output out = new Output(0);
    boolean isInsideLine = batches > 0;
    for (int start = from; start < to; ) {
      int end = index.edits.boundary(start + Math.min(Output.BYTES_PER_WRITE, to - start));
      index.edits.copy(index.source.bytes(), start, end, out);
      isInsideLine = out.isEmpty() ? isInsideLine : out.endsInsideLine();
      out.writeTo(stream);
      out.clear();
      start = end;
    }
    return isInsideLine;
  }

  /** The next batch to work on, or -1. */
  private synchronized int claim() throws IOException {
    int mostAhead = threads * (BYTES_AHEAD_PER_THREAD / batchBytes);
    while (failure == null && claimed - written >= mostAhead && begun[written]) {
      try {
        wait();
      } catch (InterruptedException e) {
        throw interrupted();
      }
    }
    while (claimed < batches) {
      int batch = agenda[claimed++];
      if (batch < failedBatch) {
        begun[batch] = true;
        return batch;
      }
    }
    return -1;
  }

  /** Every batch before one that fails still runs, so the earliest failure is seen. */
  private synchronized void fail(int batch, Throwable cause) {
    if (batch < failedBatch) {
      failedBatch = batch;
      failure = cause;
    }
    notifyAll();
  }

  /** Takes a batch's text, and writes all that is ready unless another thread is doing so. */
  private void deliver(int batch, Output text) throws IOException {
    synchronized (this) {
      Output kept = spare.isEmpty() ? new Output(2 * batchBytes) : spare.pop();
      kept.swap(text);
      finished[batch] = kept;
      if (writing) {
        return;
      }
      writing = true;
    }
    for (Output ready = nextToWrite(null); ready != null; ready = nextToWrite(ready)) {
      ready.writeTo(stream);
    }
  }

  private synchronized @Nullable Output nextToWrite(@Nullable Output done) {
    if (done != null) {
      done.clear();
      spare.push(done);
      finished[written++] = null;
      notifyAll();
    }
    Output ready = written < batches ? finished[written] : null;
    writing = ready != null;
    return ready;
  }

  private final class Worker implements Runnable {
    private final Output out = new Output(Math.min(2 * batchBytes, index.source.bytes().length));
    private final BodyParser parser = new BodyParser(index);
    private final BodyPrinter printer = new BodyPrinter(out, index.module);
    private @Nullable Consumer<Function> transform;
    private @Nullable Translator translator;

    @Override
    public void run() {
      int batch = 0;
      try {
        transform = transforms == null ? null : transforms.get();
        translator = translators == null ? null : translators.get();
        while ((batch = claim()) >= 0) {
          for (int i = firsts[batch]; i < firsts[batch + 1]; i++) {
            process(i);
          }
          deliver(batch, out);
        }
        synchronized (Pipeline.this) {
          declarations.putAll(printer.instructions.calls.missing);
        }
      } catch (IOException | RuntimeException | Error e) {
        fail(batch, e);
      }
    }

    private void process(int i) throws IOException {
      Definition definition = index.definitions.get(i);
      Function function = parser.parse(definition);
      if (translator != null) {
        translator.translate(function, out);
        return;
      }
      if (transform != null) {
        transform.accept(function);
      }
      index.edits.copy(index.source.bytes(), textBefore(i), definition.bodyStart(), out);
      printer.print(function);
    }
  }
}
