package dev.foldsmith.cli;

import java.util.Arrays;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Option;
import org.apache.commons.cli.Options;

/** The entry point of the {@code foldsmith} command. */
public final class Main {
  /** The status of a fault in Foldsmith itself: {@code EX_SOFTWARE}. */
  private Main() {}

  /** A command must load nothing heavy until it is run. */
  private static List<Command> commands() {
    return List.of(
        new OptCommand(),
        new LlcCommand(),
        new CheckCommand(),
        new VerifyCommand(),
        new RulesCommand());
  }

  /** Runs a command, and ends the process with its status. */
  public static void main(String[] args) {
    int status = run(args, Terminal.ofProcess());
    // On newer JDKs, System.exit sets up logging first, which takes longer than a small run.
    if (status != 0) {
      System.exit(status);
    }
  }

  static int run(String[] args, Terminal terminal) {
    try {
      return dispatch(args, terminal);
    } catch (Failure failure) {
      terminal.error(failure);
      return failure.status();
    } catch (OutOfMemoryError e) {
      terminal.error(Failure.OUT_OF_MEMORY);
      return Failure.BAD_INPUT;
    } catch (RuntimeException | LinkageError | StackOverflowError e) {
      return Fault.report("foldsmith", e, terminal);
    }
  }

  private static int dispatch(String[] args, Terminal terminal) throws Failure {
    if (args.length == 0) {
      terminal.report(help().stripTrailing());
      return Failure.BAD_USAGE;
    }
    for (Command command : commands()) {
      if (command.name().equals(args[0])) {
        return run(command, Arrays.copyOfRange(args, 1, args.length), terminal);
      }
    }
    switch (args[0]) {
      case "--help", "-help", "-h", "help" -> terminal.print(help());
      case "--version", "-version" -> terminal.print(version());
      default -> throw Failure.usage("unknown command '" + args[0] + "' (see 'foldsmith --help')");
    }
    return 0;
  }

  private static int run(Command command, String[] words, Terminal terminal) throws Failure {
    Options options = command.options();
    options.addOption(new Option("h", "help", false, "print this help"));
    options.addOption(Arguments.flag("version", "print the version"));
    CommandLine line = Arguments.parse(command, options, words);
    if (line.hasOption("help")) {
      terminal.print(Arguments.help(command, options));
    } else if (line.hasOption("version")) {
      terminal.print(version());
    } else {
      return command.run(line, terminal);
    }
    return 0;
  }

  private static String help() {
    StringBuilder text = new StringBuilder("Usage: foldsmith COMMAND [OPTION]... [FILE]...\n");
    text.append("Optimises LLVM IR with peephole rules that are proved as they compile.\n\n");
    for (Command command : commands()) {
      text.append(Arguments.row(command.name(), command.summary()));
    }
    return text.append("\n'foldsmith COMMAND --help' lists a command's options.\n").toString();
  }

  private static String version() {
    return "foldsmith " + Resources.text("version.txt").strip() + "\n";
  }
}
