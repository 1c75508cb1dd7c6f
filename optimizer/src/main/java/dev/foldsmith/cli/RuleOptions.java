package dev.foldsmith.cli;

import dev.foldsmith.api.Packs;
import dev.foldsmith.runtime.rules.RulePack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;

/** The {@code --rules} option, which every command that runs or lists rules has. */
final class RuleOptions {
  private RuleOptions() {}

  static Option option() {
    return Arguments.valued(
        "rules", "PACK.jar", "use these rules beside the shipped ones; may be repeated");
  }

  /** The shipped packs, then those that the command line names. */
  static List<RulePack> packs(CommandLine line) throws Failure {
    List<RulePack> packs = new ArrayList<>();
    try {
      packs.addAll(Packs.onClassPath());
    } catch (IllegalStateException e) {
      throw Failure.cannot("find the shipped rules", e);
    }
    for (String name : Arguments.all(line, "rules")) {
      try {
        packs.addAll(load(Arguments.path(name)));
      } catch (IOException e) {
        throw Failure.cannot("use the rules in " + name, e);
      }
    }
    return packs;
  }

  private static List<RulePack> load(Path path) throws IOException {
    if (path.toString().endsWith(".java")) {
      throw new IOException("it is source code; compile it into a jar first");
    }
    return Packs.load(path);
  }
}
