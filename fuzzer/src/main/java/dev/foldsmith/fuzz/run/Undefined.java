package dev.foldsmith.fuzz.run;

/** Ends a run that has, or may have, undefined behaviour. */
public final class Undefined extends RuntimeException {
  Undefined(String reason) {
    super(reason, null, false, false);
  }

  static void unless(boolean isDefined, String reason) {
    if (!isDefined) {
      throw new Undefined(reason);
    }
  }
}
