package dev.foldsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.x86.Inspector;
import dev.foldsmith.x86.Stage;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.cli.CommandLine;
import org.jspecify.annotations.Nullable;

/** Carries out {@code --print-after} and {@code --dot}. */
final class Dumps implements Inspector {
  private static final String EVERY_STAGE = "all";

  /** Carries a failure to write a graph out through the compiler. */
  static final class Undelivered extends RuntimeException {
    final Failure failure;

    private Undelivered(IOException cause) {
      this.failure = Failure.cannot("write to standard output", cause);
    }
  }

  private final Set<Stage> stages;
  private final boolean draws;
  private final Terminal terminal;

  private Dumps(Set<Stage> stages, boolean draws, Terminal terminal) {
    this.stages = stages;
    this.draws = draws;
    this.terminal = terminal;
  }

  static String stages() {
    StringBuilder names = new StringBuilder();
    for (Stage stage : Stage.values()) {
      names.append(stage.spelling()).append(", ");
    }
    return names.append(EVERY_STAGE).toString();
  }

  /** Null if there is nothing to show. */
  static @Nullable Dumps of(CommandLine line, Terminal terminal) throws Failure {
    boolean draws = line.hasOption("dot");
    Set<Stage> stages = new HashSet<>();
    for (String name : Arguments.all(line, "print-after")) {
      stages.addAll(named(name, draws));
    }
    if (draws && stages.isEmpty()) {
      stages.add(Stage.SELECT);
    }
    return stages.isEmpty() ? null : new Dumps(stages, draws, terminal);
  }

  private static List<Stage> named(String name, boolean draws) throws Failure {
    if (name.equals(EVERY_STAGE)) {
      return List.of(Stage.values());
    }
    for (Stage stage : Stage.values()) {
      if (stage.spelling().equals(name)) {
        if (draws && !stage.leavesDag()) {
          throw Failure.usage("--dot draws a DAG, and after " + name + " there is none");
        }
        return List.of(stage);
      }
    }
    throw Failure.usage("--print-after takes one of " + stages() + ", not '" + name + "'");
  }

  @Override
  public void after(Stage stage, View view) {
    if (!stages.contains(stage)) {
      return;
    }
    if (!draws) {
      String title = "; " + view.function() + " after " + stage.spelling();
      terminal.report(title + "\n" + view.text().stripTrailing() + "\n");
    } else if (stage.leavesDag()) {
      try {
        terminal.out().write(view.dot().getBytes(UTF_8));
      } catch (IOException e) {
        throw new Undelivered(e);
      }
    }
  }
}
