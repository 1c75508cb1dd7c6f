package dev.foldsmith.runtime.rules;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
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

  /** These packs and one more, with nothing disabled. */
  public RuleSet plus(RulePack pack) {
    List<RulePack> more = new ArrayList<>(packs);
    more.add(pack);
    return new RuleSet(more);
  }

  /** The same packs, in which these folds too never fire. */
  public RuleSet without(Predicate<RuleCase> unwanted) {
    return new RuleSet(packs, select(unwanted, disabled), casesByPack());
  }

  /**
   * The same packs, in which the folds of a pattern class give way to a later class of its name.
   */
  public RuleSet withoutSuperseded() {
    if (!repeatsAClass()) {
      return this;
    }
    Set<String> later = new HashSet<>();
    Set<RuleCase> superseded = Collections.newSetFromMap(new IdentityHashMap<>());
    for (int pack = packs.size() - 1; pack >= 0; pack--) {
      List<RuleCase> ofPack = casesByPack().get(pack);
      ofPack.stream().filter(rule -> later.contains(rule.patternClass())).forEach(superseded::add);
      ofPack.forEach(rule -> later.add(rule.patternClass()));
    }
    return without(superseded::contains);
  }

  /** Asked at every start, so it must not load the cases. */
  private boolean repeatsAClass() {
    Set<String> seen = new HashSet<>();
    for (RulePack pack : packs) {
      for (String name : pack.patternClasses()) {
        if (!seen.add(name)) {
          return true;
        }
      }
    }
    return false;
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
