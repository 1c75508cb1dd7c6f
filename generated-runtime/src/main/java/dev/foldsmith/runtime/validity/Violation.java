package dev.foldsmith.runtime.validity;

/** A rule that the IR breaks. The reader catches it, and shows its place in the text. */
public final class Violation extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int position;

  /** Of whatever is being read. */
  public Violation(String reason) {
    this(-1, reason);
  }

  Violation(int position, String reason) {
    super(reason, null, false, false);
    this.position = position;
  }

  /** Its place in the text, if the rule knew that. */
  public int positionOr(int otherwise) {
    return position < 0 ? otherwise : position;
  }

  public String reason() {
    return String.valueOf(getMessage());
  }
}
