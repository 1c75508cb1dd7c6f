package dev.foldsmith.runtime.semantics;

/** Says that a function uses something that the {@link Interpreter} does not model. */
public final class UnsupportedException extends RuntimeException {
  private final String reason;

  public UnsupportedException(String reason) {
    super("unsupported: " + reason);
    this.reason = reason;
  }

  /** What is not modelled, as a noun phrase. */
  public String reason() {
    return reason;
  }
}
