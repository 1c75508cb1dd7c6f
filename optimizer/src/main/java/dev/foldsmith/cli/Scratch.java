package dev.foldsmith.cli;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;

/** A temporary folder. It goes when it is closed, or else when the process ends. */
final class Scratch implements AutoCloseable {
  private final Path path = Files.createTempDirectory("foldsmith");

  Scratch() throws IOException {
    Runtime.getRuntime().addShutdownHook(new Thread(this::close));
  }

  Path path() {
    return path;
  }

  @Override
  public void close() {
    try (Stream<Path> all = Files.walk(path)) {
      all.sorted(Comparator.reverseOrder()).forEach(each -> each.toFile().delete());
    } catch (IOException | UncheckedIOException e) {
      // It is gone already, or the system will have to clear it away.
    }
  }
}
