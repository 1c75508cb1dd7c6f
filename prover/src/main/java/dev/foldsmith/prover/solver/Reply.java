package dev.foldsmith.prover.solver;

import java.math.BigInteger;
import java.util.List;

/** The solver's answer, with a value for each of the query's variables if it is satisfiable. */
public record Reply(Status status, List<BigInteger> values) {
  /** Whether the assertions can hold. */
  public enum Status {
    SAT,
    UNSAT,
    /** The query's effort ran out. */
    UNKNOWN
  }

  /** Reads a worker's line: the status, then the values in hexadecimal. */
  static Reply parse(String line) {
    List<String> words = List.of(line.split(" "));
    return new Reply(
        Status.valueOf(words.get(0)),
        words.stream().skip(1).map(word -> new BigInteger(word, 16)).toList());
  }
}
