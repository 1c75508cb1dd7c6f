package dev.foldsmith.api;

import dev.foldsmith.runtime.rules.RulePack;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;

/** Finds the rule packs that the annotation processor has generated. */
public final class Packs {
  private static final String MISSING =
      "no generated rule pack. Was it compiled with Foldsmith's annotation processor on the"
          + " processor path? From JDK 23 on, javac skips one that is only on the class path.";

  private Packs() {}

  /**
   * The shipped pack, and any other on the class path.
   *
   * @throws IllegalStateException if there is none
   */
  public static List<RulePack> onClassPath() {
    List<RulePack> packs = new ArrayList<>();
    for (RulePack pack : ServiceLoader.load(RulePack.class, Packs.class.getClassLoader())) {
      packs.add(pack);
    }
    if (packs.isEmpty()) {
      throw new IllegalStateException("the class path has " + MISSING);
    }
    return packs;
  }

  /**
   * The packs in a jar or a folder of classes. Their code runs in this process.
   *
   * @throws IOException if it holds none, or one that does not fit this version of Foldsmith
   */
  public static List<RulePack> load(Path jar) throws IOException {
    URL[] location = {jar.toRealPath().toUri().toURL()};
    ClassLoader loader = new URLClassLoader(location, Packs.class.getClassLoader());
    List<RulePack> packs = new ArrayList<>();
    try {
      for (RulePack pack : ServiceLoader.load(RulePack.class, loader)) {
        if (pack.getClass().getClassLoader() == loader) {
          packs.add(pack);
        }
      }
    } catch (ServiceConfigurationError | LinkageError e) {
      throw new IOException("its rule pack cannot be loaded: " + e.getMessage(), e);
    }
    if (packs.isEmpty()) {
      throw new IOException("it has " + MISSING);
    }
    return packs;
  }
}
