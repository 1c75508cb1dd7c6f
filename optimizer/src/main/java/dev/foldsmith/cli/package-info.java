/** The {@code foldsmith} command: a class for each subcommand, and what they share. */
package dev.foldsmith.cli;
