package dev.foldsmith.examples;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * A local Maven repository in which this build's artifacts are installed. Everybody else's are
 * links into the user's own repository, so nothing is downloaded twice and nothing of ours is left
 * there.
 */
final class PrivateRepository implements AutoCloseable {
  private static final String VERSION = System.getProperty("foldsmith.version");

  private final Path root;

  PrivateRepository(Path root) throws IOException {
    this.root = root;
    Path cache = Path.of(System.getProperty("maven.cache"));
    Path group = Files.createDirectories(root.resolve("dev/foldsmith"));
    linkWhatIsMissing(root, cache);
    linkWhatIsMissing(root.resolve("dev"), cache.resolve("dev"));
    install(Shell.CHECKOUT.resolve("pom.xml"), group, "foldsmith", "pom");
    for (Path module : list(Shell.CHECKOUT)) {
      String name = module.getFileName().toString();
      Path jar = module.resolve("target/" + name + "-" + VERSION + ".jar");
      if (Files.exists(jar)) {
        install(module.resolve("pom.xml"), group, name, "pom");
        install(jar, group, name, "jar");
      }
    }
  }

  /** A shell in which Maven uses it. */
  Shell shellIn(Path folder) {
    return new Shell(folder).withRepository(root);
  }

  /** Removes the links, so that whatever deletes the folder cannot follow them. */
  @Override
  public void close() throws IOException {
    for (Path folder : List.of(root, root.resolve("dev"))) {
      for (Path entry : list(folder)) {
        if (Files.isSymbolicLink(entry)) {
          Files.delete(entry);
        }
      }
    }
  }

  private static void linkWhatIsMissing(Path folder, Path original) throws IOException {
    for (Path entry : list(original)) {
      Path link = folder.resolve(entry.getFileName());
      if (!Files.exists(link)) {
        Files.createSymbolicLink(link, entry);
      }
    }
  }

  private static void install(Path file, Path group, String artifact, String extension)
      throws IOException {
    Path folder = Files.createDirectories(group.resolve(artifact).resolve(VERSION));
    Files.copy(file, folder.resolve(artifact + "-" + VERSION + "." + extension));
  }

  private static List<Path> list(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    }
  }
}
