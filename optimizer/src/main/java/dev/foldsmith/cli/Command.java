package dev.foldsmith.cli;

import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;

/** A subcommand. {@link Main} lists them, parses their options and prints their help. */
interface Command {
  String name();

  /** What it does, in a line. */
  String summary();

  /** What follows its options, such as {@code [FILE]}. */
  String operands();

  Options options();

  /** Returns the exit status. */
  int run(CommandLine line, Terminal terminal) throws Failure;
}
