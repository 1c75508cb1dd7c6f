package dev.foldsmith.processor.compile;

import dev.foldsmith.processor.read.Sources;
import dev.foldsmith.prover.solver.Digests;
import dev.foldsmith.runtime.rules.RulePack;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/**
 * A folder that keeps generated sources and their classes from one build to the next, so that only
 * those that changed are compiled. A source's stamp says how it was compiled and what came of it.
 */
public final class KeptClasses {
  private final Path sourceFolder;
  private final Path classFolder;
  private final List<String> options;
  private final String setting;

  public KeptClasses(Path folder, SourceVersion release) throws IOException {
    sourceFolder = folder.resolve("sources");
    classFolder = folder.resolve("classes");
    String number = release.name().substring("RELEASE_".length());
    options = List.of("-g", "-XDstringConcat=inline", "--release", number);
    setting = Runtime.version() + " " + options + " " + runtimeDigest();
  }

  private static String runtimeDigest() throws IOException {
    StringBuilder digests = new StringBuilder();
    try (Stream<Path> all = Files.walk(Sources.homeOf(RulePack.class))) {
      for (Path file : all.filter(Files::isRegularFile).sorted().toList()) {
        digests.append(Digests.of(Files.readAllBytes(file)));
      }
    }
    return Digests.of(digests.toString());
  }

  /** The classes of these sources, and no others. */
  public Classes update(List<Source> sources) throws IOException {
    List<Source> stale = new ArrayList<>();
    List<Source> current = new ArrayList<>();
    for (Source source : sources) {
      (isCurrent(source) ? current : stale).add(source);
    }
    for (int i = 0; i < stale.size(); i++) {
      String name = stale.get(i).name().simpleName();
      List<Source> users = current.stream().filter(each -> each.text().contains(name)).toList();
      current.removeAll(users);
      stale.addAll(users);
    }
    if (!stale.isEmpty()) {
      compile(stale);
    }
    Map<String, byte[]> all = new TreeMap<>();
    for (Source source : sources) {
      all.putAll(classesOf(source));
    }
    return new Classes(all);
  }

  private void compile(List<Source> stale) throws IOException {
    for (Source source : stale) {
      Files.deleteIfExists(stampOf(source));
      for (String name : classesOf(source).keySet()) {
        Files.delete(classFile(name));
      }
    }
    Classes made = Classes.compile(stale, List.of(Files.createDirectories(classFolder)), options);
    for (Map.Entry<String, byte[]> each : made.byName().entrySet()) {
      write(classFile(each.getKey()), each.getValue());
    }
    for (Source source : stale) {
      write(textOf(source), source.text().getBytes(StandardCharsets.UTF_8));
      write(stampOf(source), stamp(source));
    }
  }

  private boolean isCurrent(Source source) throws IOException {
    return holds(textOf(source), source.text().getBytes(StandardCharsets.UTF_8))
        && holds(stampOf(source), stamp(source));
  }

  private byte[] stamp(Source source) throws IOException {
    StringBuilder stamp = new StringBuilder(setting);
    classesOf(source)
        .forEach((name, code) -> stamp.append('\n').append(name + " " + Arrays.hashCode(code)));
    return stamp.toString().getBytes(StandardCharsets.UTF_8);
  }

  /** What the folder has of a top-level class and those within it. */
  private Map<String, byte[]> classesOf(Source source) throws IOException {
    String top = source.name().reflectionName();
    String simple = source.name().simpleName();
    Map<String, byte[]> classes = new TreeMap<>();
    String[] files =
        classFolder.resolve(source.name().packageName().replace('.', '/')).toFile().list();
    for (String file : files == null ? new String[0] : files) {
      if (file.equals(simple + ".class") || file.startsWith(simple + "$")) {
        String name = top + file.substring(simple.length(), file.lastIndexOf('.'));
        classes.put(name, Files.readAllBytes(classFile(name)));
      }
    }
    return classes;
  }

  private Path classFile(String name) {
    return classFolder.resolve(name.replace('.', '/') + ".class");
  }

  private Path textOf(Source source) {
    return sourceFolder.resolve(source.name().reflectionName().replace('.', '/') + ".java");
  }

  private Path stampOf(Source source) {
    return classFolder.resolve(source.name().reflectionName() + ".stamp");
  }

  private static boolean holds(Path file, byte[] content) throws IOException {
    return Files.isRegularFile(file) && Arrays.equals(Files.readAllBytes(file), content);
  }

  private static void write(Path file, byte[] content) throws IOException {
    Files.createDirectories(file.getParent());
    Files.write(file, content);
  }
}
