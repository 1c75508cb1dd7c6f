package dev.foldsmith.cli;

import dev.foldsmith.api.Packs;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.RulePack;
import dev.foldsmith.runtime.rules.RuleSet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;
import org.jspecify.annotations.Nullable;

/** {@code foldsmith check}: proves pattern classes that belong to no project. */
final class CheckCommand implements Command {
  /** The processor keeps each pattern class here, even one of helpers or instructions alone. */
  private static final String SHIPPED_SOURCES = "foldsmith_helpers";

  @Override
  public String name() {
    return "check";
  }

  @Override
  public String summary() {
    return "Prove the rules in pattern classes, or show where they are wrong.";
  }

  @Override
  public String operands() {
    return "FILE.java...";
  }

  @Override
  public Options options() {
    return new Options()
        .addOption(
            Arguments.valued("o", "PACK.jar", "write the proved rules as a pack, for --rules"))
        .addOption(
            Arguments.valued(
                "rules", "PACK.jar", "check beside this pack too, and use its helpers"))
        .addOption(Arguments.flag("quiet", "print nothing unless a rule is refused"));
  }

  @Override
  public int run(CommandLine line, Terminal terminal) throws Failure {
    if (line.getArgList().isEmpty()) {
      throw Failure.usage("check needs a pattern class (see 'foldsmith check --help')");
    }
    String output = Arguments.single(line, "o");
    if (output != null && !output.endsWith(".jar")) {
      throw Failure.usage("-o names a .jar file, not '" + output + "'");
    }
    RuleCompiler compiler = new RuleCompiler();
    for (String jar : Arguments.all(line, "rules")) {
      compiler.addPack(jar);
    }
    for (String name : line.getArgList()) {
      compiler.addSource(name);
    }
    try (Scratch folder = new Scratch()) {
      if (!compiler.compile(folder.path(), terminal)) {
        return Failure.BAD_INPUT;
      }
      List<RuleCase> cases = deliver(folder.path(), output);
      if (!line.hasOption("quiet")) {
        terminal.print(summary(cases) + "\n");
      }
      return 0;
    } catch (IOException e) {
      throw Failure.cannot("compile the rules", e);
    }
  }

  /** Writes the jar, if one is wanted, and returns what it holds. */
  private static List<RuleCase> deliver(Path classes, @Nullable String jar)
      throws Failure, IOException {
    if (!Files.exists(classes.resolve(SHIPPED_SOURCES))) {
      throw Failure.input("found no rules: a rule is a @Fold or @Fact method of a @Patterns class");
    }
    if (jar != null) {
      try {
        Packs.writeJar(classes, Arguments.path(jar));
      } catch (IOException e) {
        throw Failure.cannot("write " + jar, e);
      }
    }
    boolean hasPack =
        Files.exists(classes.resolve("META-INF/services/" + RulePack.class.getName()));
    return hasPack ? new RuleSet(Packs.load(classes)).cases() : List.of();
  }

  private static String summary(List<RuleCase> cases) {
    List<String> parts = new ArrayList<>();
    for (RuleCase.Proof proof : RuleCase.Proof.values()) {
      long rules =
          cases.stream()
              .filter(rule -> rule.proof() == proof)
              .map(rule -> rule.patternClass() + "." + rule.rule())
              .distinct()
              .count();
      if (rules > 0 || proof == RuleCase.Proof.PROVED) {
        parts.add(count(rules, "rule") + " " + proof.name().toLowerCase(Locale.ROOT));
      }
    }
    return String.join(", ", parts) + " (" + count(cases.size(), "case") + ")";
  }

  private static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
