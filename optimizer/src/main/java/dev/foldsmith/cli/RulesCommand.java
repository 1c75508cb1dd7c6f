package dev.foldsmith.cli;

import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.RuleSet;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;

/** {@code foldsmith rules}: the catalogue. */
final class RulesCommand implements Command {
  @Override
  public String name() {
    return "rules";
  }

  @Override
  public String summary() {
    return "Lists the rules, or those whose name or algebra has every WORD.";
  }

  @Override
  public String operands() {
    return "[WORD]...";
  }

  @Override
  public Options options() {
    return new Options().addOption(RuleOptions.option());
  }

  @Override
  public int run(CommandLine line, Terminal terminal) throws Failure {
    Map<String, List<RuleCase>> rules = new TreeMap<>();
    List<RuleCase> cases = new RuleSet(RuleOptions.packs(line, terminal)).cases();
    cases.sort(Comparator.comparing(RuleCase::patternClass).thenComparingInt(RuleCase::line));
    for (RuleCase each : cases) {
      rules
          .computeIfAbsent(each.patternClass() + "." + each.rule(), k -> new ArrayList<>())
          .add(each);
    }
    StringBuilder text = new StringBuilder();
    List<RuleCase> shown = new ArrayList<>();
    for (List<RuleCase> rule : rules.values()) {
      String entry = describe(rule);
      if (hasAll(entry, line.getArgList())) {
        text.append(entry).append('\n');
        shown.add(weakest(rule));
      }
    }
    if (shown.isEmpty()) {
      terminal.report("foldsmith: no rule matches '" + String.join(" ", line.getArgList()) + "'");
      return Failure.BAD_INPUT;
    }
    terminal.print(text + totals(shown));
    return 0;
  }

  private static boolean hasAll(String entry, List<String> words) {
    String text = entry.toLowerCase(Locale.ROOT);
    return words.stream().allMatch(word -> text.contains(word.toLowerCase(Locale.ROOT)));
  }

  private static RuleCase weakest(List<RuleCase> rule) {
    return Collections.max(rule, Comparator.comparing(RuleCase::proof));
  }

  private static String describe(List<RuleCase> rule) {
    RuleCase first = rule.get(0);
    StringBuilder text = new StringBuilder(first.name());
    text.append(" (").append(first.file()).append(':').append(first.line()).append(")\n");
    Set<String> proofs = new java.util.LinkedHashSet<>();
    for (RuleCase each : rule) {
      text.append("  ").append(each.match());
      text.append(each.kind() == RuleCase.Kind.FACT ? ": " : " -> ")
          .append(each.result())
          .append('\n');
      if (!each.guards().isEmpty()) {
        text.append("    when ").append(each.guards()).append('\n');
      }
      proofs.add(
          word(each.proof())
              + (each.types().isEmpty() ? "" : " for " + each.types())
              + (each.excuse().isEmpty() ? "" : ": " + each.excuse()));
    }
    proofs.forEach(proof -> text.append("  ").append(proof).append('\n'));
    return text.toString();
  }

  private static String totals(List<RuleCase> rules) {
    long facts = rules.stream().filter(rule -> rule.kind() == RuleCase.Kind.FACT).count();
    List<String> byProof = new ArrayList<>();
    for (RuleCase.Proof proof : RuleCase.Proof.values()) {
      byProof.add(rules.stream().filter(rule -> rule.proof() == proof).count() + " " + word(proof));
    }
    return counted(rules.size() - facts, "fold")
        + " and "
        + counted(facts, "fact")
        + ": "
        + String.join(", ", byProof)
        + "\n";
  }

  private static String counted(long count, String noun) {
    return count + " " + noun + (count == 1 ? "" : "s");
  }

  private static String word(RuleCase.Proof proof) {
    return proof.name().toLowerCase(Locale.ROOT);
  }
}
