package dev.foldsmith.dsl;

/**
 * The whole vocabulary, for one static import. Static methods match or build nodes. A rule over
 * {@link Int}, {@link Fp} or {@link Ptr} serves vectors too, lane by lane.
 *
 * @see Structure
 * @see Literals
 * @see IntegerOps
 * @see FloatOps
 * @see CastOps
 * @see DataOps
 * @see Guards
 * @see EffectOps
 * @see DagOps
 */
public final class Dsl extends DagOps {
  private Dsl() {}
}
