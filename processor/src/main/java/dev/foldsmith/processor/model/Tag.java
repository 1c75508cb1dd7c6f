package dev.foldsmith.processor.model;

import java.util.Locale;

/** The kinds of mistake. A tag is stable, and {@code docs/diagnostics.md} explains each. */
public enum Tag {
  DECLARATION,
  HIDDEN_IMPORT,
  NOT_DSL,
  MATCH,
  UNBOUND,
  UNUSED,
  TYPES,
  FLAG,
  LICENCE,
  INSTRUCTION,
  EFFECTS,
  UNSOUND,
  UNDECIDED,
  UNREACHABLE,
  SHADOWED,
  CYCLE,
  COVERAGE,
  INTERNAL;

  @Override
  public String toString() {
    return "[" + name().toLowerCase(Locale.ROOT).replace('_', '-') + "]";
  }
}
