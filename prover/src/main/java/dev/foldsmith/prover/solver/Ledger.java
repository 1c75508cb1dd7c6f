package dev.foldsmith.prover.solver;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.CREATE;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Findings that hold for one edition of the code, a line each in that edition's file. Each line is
 * sealed with a hash of the edition and itself, so that a damaged or misplaced one is only a miss.
 */
public final class Ledger implements AutoCloseable {
  private static final int EDITIONS_KEPT = 32;

  private final Path folder;
  private final String edition;
  private final Map<String, String> lines = new ConcurrentHashMap<>();
  private final StringBuilder added = new StringBuilder();

  public Ledger(Path folder, String edition) {
    this.folder = folder;
    this.edition = edition;
    try (Stream<String> all = Files.lines(folder.resolve(edition), ISO_8859_1)) {
      all.forEach(line -> lines.put(line.substring(0, Math.max(0, line.indexOf(' '))), line));
    } catch (IOException | UncheckedIOException e) {
      // What cannot be read is found out again.
    }
  }

  /** Keys and findings are ASCII without white space. */
  public @Nullable String find(String key) {
    String[] words = lines.getOrDefault(key, "").split(" ", -1);
    return words.length == 3 && words[2].equals(seal(key, words[1])) ? words[1] : null;
  }

  public synchronized void add(String key, String finding) {
    String line = key + " " + finding + " " + seal(key, finding);
    lines.put(key, line);
    added.append('\n').append(line);
  }

  private String seal(String key, String finding) {
    return Digests.of(edition + key + " " + finding);
  }

  @Override
  public synchronized void close() {
    if (added.isEmpty()) {
      return;
    }
    try (OutputStream out =
        Files.newOutputStream(Files.createDirectories(folder).resolve(edition), CREATE, APPEND)) {
      out.write(added.toString().getBytes(ISO_8859_1));
      added.setLength(0);
      dropOldEditions();
    } catch (IOException | UncheckedIOException e) {
      // A cache that is full or read-only costs time, and nothing else.
    }
  }

  private void dropOldEditions() throws IOException {
    try (Stream<Path> editions = Files.list(folder)) {
      editions
          .map(Path::toFile)
          .filter(file -> file.getName().matches("\\p{XDigit}{64}"))
          .sorted(Comparator.comparingLong(File::lastModified).reversed())
          .skip(EDITIONS_KEPT)
          .forEach(File::delete);
    }
  }
}
