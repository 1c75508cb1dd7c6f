package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Computes;
import dev.foldsmith.runtime.semantics.Denormals;

/** The denormal modes that a function declares for one type. A dynamic mode may be any. */
interface Modes {
  /** Denormals are never flushed. */
  @Computes(host = Denormals.class)
  Condition neverFlushes();

  /** Denormal operands are never flushed. */
  @Computes(host = Denormals.class)
  Condition inputNeverFlushes();

  /** Denormal results are never flushed. */
  @Computes(host = Denormals.class)
  Condition outputNeverFlushes();

  /** Neither operands nor results are flushed to +0.0, so flushing keeps signs. */
  @Computes(host = Denormals.class)
  Condition neverFlushesToPositiveZero();

  /** Operands are never flushed to +0.0. */
  @Computes(host = Denormals.class)
  Condition inputNeverFlushesToPositiveZero();

  /** Results are flushed only as operands are too. */
  @Computes(host = Denormals.class)
  Condition neverFlushesOutputAlone();
}
