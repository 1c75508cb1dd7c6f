package dev.foldsmith.testkit;

import dev.foldsmith.runtime.rules.RulePack;
import java.util.List;
import java.util.ServiceLoader;

/** Finds the generated packs that a test can see. */
final class ClassPath {
  private ClassPath() {}

  static List<RulePack> packs() {
    return ServiceLoader.load(RulePack.class).stream().map(ServiceLoader.Provider::get).toList();
  }

  static AssertionError noRules(String where) {
    return new AssertionError(
        "no rules were generated for "
            + where
            + ". Put Foldsmith's processor on the annotation processor path: from JDK 23 on, javac"
            + " skips a processor that is only on the class path.");
  }
}
