package dev.foldsmith.x86.machine;

import java.util.ArrayList;
import java.util.List;

/** What a landing pad handles. Its clauses are added in order. */
public final class LandingPad {
  private final boolean cleanup;
  private final List<Integer> selectors = new ArrayList<>();

  LandingPad(boolean cleanup) {
    this.cleanup = cleanup;
  }

  /** Takes a {@link MachineFunction#typeId} to catch, or a {@link MachineFunction#filterId}. */
  public LandingPad addClause(int selector) {
    selectors.add(selector);
    return this;
  }

  public boolean isCleanup() {
    return cleanup;
  }

  public List<Integer> selectors() {
    return selectors;
  }
}
