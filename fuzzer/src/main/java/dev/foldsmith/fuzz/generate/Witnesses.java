package dev.foldsmith.fuzz.generate;

import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.witness.Witness;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The functions on which rules fire. Programs that start from them reach what chance would not. */
final class Witnesses {
  /** The cases of each rule. A rule with many is no likelier than one with few. */
  private final List<List<RuleCase>> rules;

  private final IdentityHashMap<RuleCase, Witness> read = new IdentityHashMap<>();

  Witnesses(List<RuleCase> cases) {
    Map<String, List<RuleCase>> byName = new TreeMap<>();
    for (RuleCase each : cases) {
      byName.computeIfAbsent(each.name(), unused -> new ArrayList<>()).add(each);
    }
    rules = List.copyOf(byName.values());
  }

  Witness any(Dice dice) {
    return read.computeIfAbsent(dice.among(dice.among(rules)), Witness::new);
  }
}
