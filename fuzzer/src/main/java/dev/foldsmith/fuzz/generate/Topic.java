package dev.foldsmith.fuzz.generate;

/** A kind of statement. */
enum Topic {
  WITNESS(true),
  INTEGER(true),
  FLOAT(false),
  SELECT(true),
  VECTOR(true),
  AGGREGATE(true),
  CONTROL(true),
  MEMORY(false),
  BYTES(false),
  CALL(false);

  /** Whether {@code verify} models it, and is quick on it. */
  final boolean isProvable;

  Topic(boolean isProvable) {
    this.isProvable = isProvable;
  }
}
