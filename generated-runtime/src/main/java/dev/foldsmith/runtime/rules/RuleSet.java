package dev.foldsmith.runtime.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Some packs, less their disabled folds. Threads may share it. */
public final class RuleSet {
  private final List<RulePack> packs;

  /** By pack and case; null if nothing is disabled. */
  private final boolean @Nullable [][] disabled;

  private volatile @Nullable List<List<RuleCase>> cases;

  public RuleSet(List<? extends RulePack> packs) {
    this(List.copyOf(packs), null, null);
  }

  private RuleSet(
      List<RulePack> packs, boolean @Nullable [][] disabled, @Nullable List<List<RuleCase>> cases) {
    this.packs = packs;
    this.disabled = disabled;
    this.cases = cases;
  }

  public List<RulePack> packs() {
    return packs;
  }

  /** The same packs, in which these folds too never fire. */
  public RuleSet without(Predicate<RuleCase> unwanted) {
    return new RuleSet(packs, select(unwanted, disabled), casesByPack());
  }

  /** Every case of every pack, disabled or not. Slow the first time. */
  public List<RuleCase> cases() {
    List<RuleCase> all = new ArrayList<>();
    for (List<RuleCase> ofPack : casesByPack()) {
      all.addAll(ofPack);
    }
    return all;
  }

  RuleCase describe(int pack, int caseIndex) {
    return casesByPack().get(pack).get(caseIndex);
  }

  boolean isDisabled(int pack, int caseIndex) {
    return disabled != null && disabled[pack][caseIndex];
  }

  private boolean[][] select(Predicate<RuleCase> test, boolean @Nullable [][] already) {
    boolean[][] selected = new boolean[packs.size()][];
    for (int pack = 0; pack < selected.length; pack++) {
      selected[pack] = new boolean[casesByPack().get(pack).size()];
      for (int i = 0; i < selected[pack].length; i++) {
        selected[pack][i] = (already != null && already[pack][i]) || test.test(describe(pack, i));
      }
    }
    return selected;
  }

  private List<List<RuleCase>> casesByPack() {
    List<List<RuleCase>> known = cases;
    if (known == null) {
      known = new ArrayList<>();
      for (RulePack pack : packs) {
        known.add(pack.cases());
      }
      cases = known;
    }
    return known;
  }
}
