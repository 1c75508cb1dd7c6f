package dev.foldsmith.prover;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.foldsmith.prover.solver.Digests;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Hashes a class with all of Foldsmith's classes that it names, directly or not. */
final class CodeDigest {
  private static final Pattern CLASS_NAME = Pattern.compile("dev/foldsmith/[\\w/$]+");

  private record ClassFile(String digest, Set<String> names) {}

  private final ClassLoader loader;
  private final Map<String, ClassFile> files = new ConcurrentHashMap<>();
  private final Map<Class<?>, String> digests = new ConcurrentHashMap<>();

  CodeDigest(ClassLoader loader) {
    this.loader = loader;
  }

  String of(Class<?> root) {
    return digests.computeIfAbsent(root, this::compute);
  }

  private String compute(Class<?> root) {
    Map<String, String> reached = new TreeMap<>();
    reach(root.getName().replace('.', '/'), reached);
    return Digests.of(String.join("", reached.values()));
  }

  private void reach(String name, Map<String, String> reached) {
    ClassFile file = files.computeIfAbsent(name, this::read);
    if (reached.put(name, file.digest()) == null) {
      file.names().forEach(named -> reach(named, reached));
    }
  }

  private ClassFile read(String name) {
    try (InputStream in = loader.getResourceAsStream(name + ".class")) {
      if (in == null) {
        // Not every string that looks like a class's name is one.
        return new ClassFile("", Set.of());
      }
      byte[] code = in.readAllBytes();
      Set<String> names = new HashSet<>();
      CLASS_NAME
          .matcher(new String(code, ISO_8859_1))
          .results()
          .map(MatchResult::group)
          .forEach(names::add);
      return new ClassFile(Digests.of(code), names);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
