package dev.foldsmith.fuzz.judge;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.fuzz.run.Input;
import dev.foldsmith.runtime.text.IrException;
import java.util.stream.Stream;

/**
 * What a judge has against a program.
 *
 * @param kind what stays the same while the program shrinks
 */
public record Fault(String kind, String detail) {
  static Fault of(String objection, Input input) {
    return new Fault(objection.split(":", -1)[0], objection + "\non " + input);
  }

  static Fault of(Throwable thrown) {
    String where = thrown.getStackTrace().length == 0 ? "" : " at " + thrown.getStackTrace()[0];
    String trace =
        Stream.of(thrown.getStackTrace()).limit(8).map(at -> "\n  at " + at).collect(joining());
    return thrown instanceof IrException refusal
        ? new Fault(
            "refused: " + refusal.reason().replaceAll("[@%]\\S+|\\d+", "_"), thrown.toString())
        : new Fault(thrown.getClass().getSimpleName() + where, thrown + trace);
  }
}
