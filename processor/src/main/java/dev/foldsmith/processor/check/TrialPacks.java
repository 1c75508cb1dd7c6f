package dev.foldsmith.processor.check;

import dev.foldsmith.runtime.rules.RulePack;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** Finds the packs that take part in a trial beside the one just generated. */
final class TrialPacks {
  /** A service file that cannot be read fails at every attempt. */
  private static final int MAX_FAILURES = 100;

  private TrialPacks() {}

  /** The packs on the processor's class path, less what an earlier build has left there. */
  static List<RulePack> besideProcessor(String own) {
    List<RulePack> packs = new ArrayList<>();
    Iterator<RulePack> found =
        ServiceLoader.load(RulePack.class, TrialPacks.class.getClassLoader()).iterator();
    for (int failures = 0; failures < MAX_FAILURES; ) {
      try {
        if (!found.hasNext()) {
          break;
        }
        RulePack pack = found.next();
        if (!pack.getClass().getName().equals(own) && !pack.cases().isEmpty()) {
          packs.add(pack);
        }
      } catch (ServiceConfigurationError | LinkageError stale) {
        failures++;
      }
    }
    return packs;
  }
}
