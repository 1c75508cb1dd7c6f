package dev.foldsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.api.Packs;
import dev.foldsmith.runtime.rules.RulePack;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Proves source files in another process, so that one that folds never loads a prover. */
final class ForkedCheck {
  private ForkedCheck() {}

  /** The pack of these sources. Their diagnostics are passed on. */
  static List<RulePack> packs(List<String> sources, List<String> jars, Terminal terminal)
      throws Failure {
    try {
      // It stays until we exit, as the pack's classes load on demand.
      Path pack = new Scratch().path().resolve("rules.jar");
      Process check =
          new ProcessBuilder(command(sources, jars, pack)).redirectErrorStream(true).start();
      Runtime.getRuntime().addShutdownHook(new Thread(check::destroy));
      terminal.progress("proving " + String.join(", ", sources));
      String diagnostics = new String(check.getInputStream().readAllBytes(), UTF_8).stripTrailing();
      terminal.clearProgress();
      if (!diagnostics.isEmpty()) {
        terminal.report(diagnostics);
      }
      if (check.waitFor() != 0) {
        throw Failure.input("cannot use the rules in " + String.join(", ", sources));
      }
      return Packs.load(pack);
    } catch (IOException | InterruptedException e) {
      throw Failure.cannot("check " + String.join(", ", sources), e);
    }
  }

  private static List<String> command(List<String> sources, List<String> jars, Path pack) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(List.of("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"));
    command.addAll(List.of("-cp", System.getProperty("java.class.path"), Main.class.getName()));
    command.addAll(List.of("check", "--quiet", "-o", pack.toString()));
    jars.forEach(jar -> command.add("--rules=" + jar));
    command.add("--");
    command.addAll(sources);
    return command;
  }
}
