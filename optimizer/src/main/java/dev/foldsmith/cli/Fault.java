package dev.foldsmith.cli;

/** Tells the user of a fault in Foldsmith itself. */
final class Fault {
  private static final int STATUS = 70;

  private Fault() {}

  /** Returns the exit status. {@code subject} is the input's name, or else the program's. */
  static int report(String subject, Throwable cause, Terminal terminal) {
    StackTraceElement[] trace = cause.getStackTrace();
    terminal.report(
        subject + ": internal error: " + cause + (trace.length > 0 ? " in " + trace[0] : ""));
    if (Boolean.getBoolean("foldsmith.debug")) {
      cause.printStackTrace();
    }
    return STATUS;
  }
}
