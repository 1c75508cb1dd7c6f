package dev.foldsmith.fuzz;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.fuzz.generate.Program;
import dev.foldsmith.fuzz.judge.Fault;

/** A small program on which a check fails. */
public record Failure(Check check, Program program, Fault fault) {
  /** The program, under comments that say what is wrong, so that it can be saved and run. */
  @Override
  public String toString() {
    String heading = "seed %d fails %s: %s\n".formatted(program.seed(), check, fault.kind());
    return (heading + fault.detail()).lines().map(line -> "; " + line + "\n").collect(joining())
        + program.text();
  }
}
