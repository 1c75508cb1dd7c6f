package dev.foldsmith.cli;

import java.nio.file.AccessDeniedException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import org.jspecify.annotations.Nullable;

/** Ends a command with a message for the user and an exit status. */
final class Failure extends Exception {
  static final int BAD_INPUT = 1;
  static final int BAD_USAGE = 2;

  static final String OUT_OF_MEMORY =
      "out of memory. FOLDSMITH_JAVA_OPTS=-Xmx8g, for example, allows more.";

  private final int status;

  private Failure(int status, String message) {
    super(message);
    this.status = status;
  }

  static Failure usage(@Nullable String message) {
    return new Failure(BAD_USAGE, String.valueOf(message));
  }

  static Failure input(String message) {
    return new Failure(BAD_INPUT, message);
  }

  /** {@code action} is a verb and its object, such as {@code read in.ll}. */
  static Failure cannot(String action, Exception cause) {
    return new Failure(BAD_INPUT, "cannot " + action + ": " + reason(cause));
  }

  private static String reason(Exception cause) {
    if (cause instanceof NoSuchFileException) {
      return "no such file or folder";
    }
    if (cause instanceof AccessDeniedException) {
      return "permission denied";
    }
    if (cause instanceof java.nio.file.FileAlreadyExistsException) {
      return "a file is in the way";
    }
    return String.valueOf(
        cause instanceof FileSystemException e ? e.getReason() : cause.getMessage());
  }

  int status() {
    return status;
  }
}
