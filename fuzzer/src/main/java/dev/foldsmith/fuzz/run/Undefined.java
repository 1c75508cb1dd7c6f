package dev.foldsmith.fuzz.run;

/** Ends a run that has, or may have, undefined behaviour. */
public final class Undefined extends RuntimeException {
  private final boolean isSure;

  private Undefined(String reason, boolean isSure) {
    super(reason, null, false, false);
    this.isSure = isSure;
  }

  static Undefined lostTrack() {
    return new Undefined("a value may be too many numbers", false);
  }

  /** Whether a sample that ends so shows that the program can be undefined. */
  public boolean isSure() {
    return isSure;
  }

  static void unless(boolean isDefined, String reason) {
    if (!isDefined) {
      throw new Undefined(reason, true);
    }
  }
}
