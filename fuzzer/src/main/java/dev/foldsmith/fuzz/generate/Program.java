package dev.foldsmith.fuzz.generate;

import dev.foldsmith.fuzz.run.Code;
import dev.foldsmith.fuzz.run.Input;
import java.util.List;

/**
 * A module, whose names {@link Code} describes, and inputs to run it on.
 *
 * @param isProvable whether its subject is small and plain enough for {@code verify}
 */
public record Program(long seed, String text, List<Input> inputs, boolean isProvable) {
  public Program withText(String other) {
    return new Program(seed, other, inputs, isProvable);
  }
}
