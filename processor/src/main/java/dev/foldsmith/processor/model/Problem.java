package dev.foldsmith.processor.model;

import com.sun.source.util.TreePath;

/** A mistake, at a place in the author's source. */
public record Problem(Tag tag, TreePath site, String message) {
  /** A fault of Foldsmith's own, met while {@code doing} something to the rule at {@code site}. */
  public static Problem internal(TreePath site, String doing, Throwable fault) {
    StackTraceElement[] trace = fault.getStackTrace();
    String place = trace.length == 0 ? "" : "\nin " + trace[0];
    return new Problem(
        Tag.INTERNAL, site, "Foldsmith failed while " + doing + ": " + fault + place);
  }
}
