package dev.foldsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import org.jspecify.annotations.Nullable;

/** The standard streams of a command. Messages clear any line of progress before they print. */
final class Terminal {
  private static final String ERASE_LINE = "\r\033[K";

  private final InputStream in;
  private final OutputStream out;
  private final PrintStream err;
  private final boolean isInteractive;
  private boolean showsProgress;

  Terminal(InputStream in, OutputStream out, OutputStream err, boolean isInteractive) {
    this.in = in;
    this.out = out;
    this.err = new PrintStream(err, true, UTF_8);
    this.isInteractive = isInteractive;
  }

  /**
   * The streams of this process. Java cannot tell if standard error is a terminal; the launcher
   * can.
   */
  static Terminal ofProcess() {
    return new Terminal(
        System.in,
        new FileOutputStream(FileDescriptor.out),
        new FileOutputStream(FileDescriptor.err),
        Boolean.getBoolean("foldsmith.terminal"));
  }

  InputStream in() {
    return in;
  }

  /** Standard output, unbuffered. */
  OutputStream out() {
    return out;
  }

  void print(String text) throws Failure {
    try {
      out.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw Failure.cannot("write to standard output", e);
    }
  }

  /** Prints lines on standard error. Control characters in them, from names, become harmless. */
  synchronized void report(String lines) {
    clearProgress();
    err.print(visible(lines) + "\n");
  }

  void error(@Nullable String message) {
    report("foldsmith: error: " + message);
  }

  /** Says what failed, unless it is only that a reader such as {@code head} has seen enough. */
  void error(Failure failure) {
    if (!"cannot write to standard output: Broken pipe".equals(failure.getMessage())) {
      error(failure.getMessage());
    }
  }

  /** Shows one line, in the place of the last, if a person is watching. */
  synchronized void progress(String line) {
    if (isInteractive) {
      err.print(ERASE_LINE + visible(line));
      showsProgress = true;
    }
  }

  synchronized void clearProgress() {
    if (showsProgress) {
      err.print(ERASE_LINE);
      showsProgress = false;
    }
  }

  static String visible(String text) {
    char[] shown = text.toCharArray();
    for (int i = 0; i < shown.length; i++) {
      if (Character.isISOControl(shown[i]) && shown[i] != '\n' && shown[i] != '\t') {
        shown[i] = '?';
      }
    }
    return new String(shown);
  }
}
