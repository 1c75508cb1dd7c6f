package dev.foldsmith.cli;

import dev.foldsmith.api.RuleNames;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.RuleObserver;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;
import org.jspecify.annotations.Nullable;

/** Carries out {@code --trace}, {@code --stats}, {@code --explain} and {@code --limit}. */
final class Watcher implements RuleObserver {
  private final Terminal terminal;
  private final Listing listing;
  private final boolean traces;
  private final boolean counts;
  private final List<String> explained;
  private final long limit;
  private final Map<String, Long> firings = new TreeMap<>();

  /**
   * The latest miss on each node of the current function. Nodes are tried again as others change.
   */
  private final Map<Node, String> misses = new LinkedHashMap<>();

  /** What the explained rules built in this function. That they do not fire again is no news. */
  private final Set<Node> results = new HashSet<>();

  private String file = "";
  private long total;
  private boolean hasExplained;

  private Watcher(CommandLine line, Terminal terminal, Listing listing) throws Failure {
    this.terminal = terminal;
    this.listing = listing;
    traces = line.hasOption("trace");
    counts = line.hasOption("stats");
    explained = Arguments.all(line, "explain");
    limit = Arguments.count(line, "limit", 0);
  }

  static Options addOptions(Options options) {
    return options
        .addOption(
            Arguments.flag("trace", "print each firing: rule, source line, before and after"))
        .addOption(Arguments.flag("stats", "print how often each rule fired"))
        .addOption(
            Arguments.valued(
                "explain", "RULE", "print where it fired, and what stopped it elsewhere"))
        .addOption(
            Arguments.valued("limit", "N", "fire only the first N rules, and print the last"));
  }

  /** Null if there is nothing to watch for. */
  static @Nullable Watcher of(CommandLine line, Terminal terminal, Listing listing) throws Failure {
    Watcher watcher = new Watcher(line, terminal, listing);
    return watcher.traces || watcher.counts || watcher.isExplaining() || watcher.limit >= 0
        ? watcher
        : null;
  }

  void startFile(String name) {
    file = name;
  }

  @Override
  public boolean allows(RuleCase rule) {
    return limit < 0 || total < limit;
  }

  @Override
  public void fired(RuleCase rule, Node root, Node replacement, List<Node> built) {
    total++;
    if (counts) {
      firings.merge(rule.name(), 1L, Long::sum);
    }
    if (explains(rule)) {
      hasExplained = true;
      results.addAll(built);
      misses.remove(root);
    }
    if (traces || total == limit || explains(rule)) {
      terminal.report(
          place(root)
              + "#"
              + total
              + " "
              + title(rule)
              + listing.ofMatch("before", root, rule.size())
              + listing.ofReplacement("after", root, replacement, built));
    }
  }

  @Override
  public boolean isExplaining() {
    return !explained.isEmpty();
  }

  @Override
  public boolean explains(RuleCase rule) {
    for (String name : explained) {
      if (RuleNames.matches(name, rule)) {
        return true;
      }
    }
    return false;
  }

  @Override
  public void missed(RuleCase rule, Node root, int step, String why) {
    if (results.contains(root)) {
      return;
    }
    misses.put(
        root,
        place(root)
            + title(rule)
            + " does not fire"
            + listing.ofMatch("on", root, rule.size())
            + Listing.of("wants", List.of(rule.match()))
            + Listing.of("miss", List.of(why)));
  }

  @Override
  public void finished(Function function) {
    for (String miss : misses.values()) {
      terminal.report(miss);
      hasExplained = true;
    }
    misses.clear();
    results.clear();
  }

  private String place(Node root) {
    return file + ": " + Objects.requireNonNull(root.block()).function().global() + ": ";
  }

  private static String title(RuleCase rule) {
    return rule.name() + " (" + rule.file() + ":" + rule.line() + ")";
  }

  /** Prints what can only be said once every file is done. */
  void summarise() {
    if (isExplaining() && !hasExplained) {
      terminal.report(
          String.join(", ", explained)
              + ": no live instruction has the operation at the rule's root");
    }
    if (counts) {
      List<Map.Entry<String, Long>> rows = new ArrayList<>(firings.entrySet());
      rows.sort(Map.Entry.<String, Long>comparingByValue().reversed());
      for (Map.Entry<String, Long> row : rows) {
        terminal.report(row(row.getValue(), row.getKey()));
      }
      terminal.report(row(total, "in all"));
    }
  }

  private String row(long count, String name) {
    int padding = Long.toString(total).length() - Long.toString(count).length();
    return " ".repeat(padding) + count + "  " + name;
  }
}
