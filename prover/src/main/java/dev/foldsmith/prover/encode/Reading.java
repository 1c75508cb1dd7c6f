package dev.foldsmith.prover.encode;

/**
 * How a run reads a claim.
 *
 * @param undef whether a variable may be undef, so that its reads differ
 * @param spareLeaves negative to take a tree as any value that absorbs its leaves; else the tree is
 *     a chain through its leaves and this many other values
 */
public record Reading(boolean undef, int spareLeaves) {
  public static final Reading PLAIN = new Reading(false, -1);
  public static final Reading WITH_UNDEF = new Reading(true, -1);

  public boolean unrollsTrees() {
    return spareLeaves >= 0;
  }
}
