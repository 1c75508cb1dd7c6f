package dev.foldsmith.fuzz.judge;

import dev.foldsmith.fuzz.generate.Program;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/** One way to find fault with the product. */
public abstract class Judge {
  private int checks;

  /** The faults of those programs that have one, by their index. */
  public abstract Map<Integer, Fault> judge(List<Program> programs) throws IOException;

  /** How many runs it has compared, or pairs proved. An undefined run does not count. */
  public int checks() {
    return checks;
  }

  void countCheck() {
    checks++;
  }
}
