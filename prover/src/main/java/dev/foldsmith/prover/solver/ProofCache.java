package dev.foldsmith.prover.solver;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import org.jspecify.annotations.Nullable;

/**
 * The solver's answers, one to a file. Each is sealed with a hash of its key and its text, so that
 * a damaged or misplaced file is only a miss.
 */
final class ProofCache {
  /** Names the solver and the way in which {@link WorkerMain} drives it. */
  static final String SOLVER = "z3 4.14.1, protocol 1";

  private final Path folder;

  ProofCache(Path folder) {
    this.folder = folder;
  }

  static String keyOf(Query query) {
    String settings = query.variables() + " " + query.wishes() + " " + query.effort();
    return Digests.of(String.join("\n", SOLVER, settings, query.check(), query.script()));
  }

  @Nullable String find(String key) {
    try {
      String text = Files.readString(fileOf(key));
      String answer = text.substring(text.indexOf('\n') + 1);
      return text.equals(sealed(key, answer)) ? answer : null;
    } catch (IOException e) {
      return null;
    }
  }

  void store(String key, String answer) {
    Path file = fileOf(key);
    try {
      Path draft = Files.createTempFile(Files.createDirectories(file.getParent()), "draft", "");
      try {
        Files.writeString(draft, sealed(key, answer));
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    } catch (IOException e) {
      // A cache that is full or read-only costs time, and nothing else.
    }
  }

  private Path fileOf(String key) {
    return folder.resolve(key.substring(0, 2)).resolve(key.substring(2));
  }

  private static String sealed(String key, String answer) {
    return Digests.of(key + answer) + "\n" + answer;
  }
}
