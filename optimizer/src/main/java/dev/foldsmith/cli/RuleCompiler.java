package dev.foldsmith.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Runs javac, with Foldsmith's processor and the shipped rules, on loose source files. */
final class RuleCompiler {
  private static final String BYTE_ORDER_MARK = "\uFEFF";

  private final List<Path> libraries = new ArrayList<>();
  private final Map<Path, JavaFileObject> sources = new LinkedHashMap<>();

  void addPack(String name) throws Failure {
    try {
      libraries.add(Arguments.path(name).toRealPath());
    } catch (IOException e) {
      throw Failure.cannot("use the rules in " + name, e);
    }
  }

  void addSource(String name) throws Failure {
    if (!name.endsWith(".java")) {
      throw Failure.input(name + " is not a .java file");
    }
    Path path = Arguments.path(name);
    try {
      sources.putIfAbsent(
          path.toRealPath(), source(path, new String(Files.readAllBytes(path), UTF_8)));
    } catch (IOException e) {
      throw Failure.cannot("read " + name, e);
    }
  }

  /** A file as javac would have it: without a byte-order mark, and named after any class in it. */
  private static JavaFileObject source(Path path, String text) {
    return new SimpleJavaFileObject(path.toUri(), JavaFileObject.Kind.SOURCE) {
      @Override
      public String getName() {
        return path.toString();
      }

      @Override
      public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text.startsWith(BYTE_ORDER_MARK) ? text.substring(1) : text;
      }

      @Override
      public boolean isNameCompatible(String simpleName, Kind kind) {
        return super.isNameCompatible(simpleName, kind)
            || (kind == Kind.SOURCE && !simpleName.endsWith("-info"));
      }
    };
  }

  /** Prints javac's diagnostics, and returns whether there was no error. */
  boolean compile(Path classes, Terminal terminal) throws IOException, Failure {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    if (compiler == null) {
      throw Failure.input(
          "this Java has no compiler. Install a JDK, 17 or later, or set JAVA_HOME.");
    }
    StringWriter diagnostics = new StringWriter();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
      libraries.addAll(ownLibraries());
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, libraries);
      files.setLocationFromPaths(StandardLocation.ANNOTATION_PROCESSOR_PATH, libraries);
      files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
      files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(classes));
      List<String> options =
          List.of(
              "-encoding",
              "UTF-8",
              "-processor",
              "dev.foldsmith.processor.FoldsmithProcessor",
              "-source",
              "17",
              "-target",
              "17",
              "-Xlint:-options",
              // Or javac would keep back unresolved names while a rule is refused.
              "--should-stop=ifError=FLOW",
              "-Xmaxerrs",
              "10000",
              "-XDstringConcat=inline");
      boolean isClean =
          compiler.getTask(diagnostics, files, null, options, null, sources.values()).call();
      if (!diagnostics.toString().isEmpty()) {
        terminal.report(diagnostics.toString().lines().collect(joining("\n")));
      }
      return isClean;
    }
  }

  /** Our class path, and the jars in {@code lib/} beside it that only proving needs. */
  private static List<Path> ownLibraries() throws IOException {
    List<Path> all = new ArrayList<>();
    for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
      all.add(Path.of(entry));
    }
    Path lib = all.get(0).toRealPath().resolveSibling("lib");
    if (Files.isRegularFile(all.get(0)) && Files.isDirectory(lib)) {
      try (Stream<Path> jars = Files.list(lib)) {
        jars.filter(jar -> jar.toString().endsWith(".jar")).sorted().forEach(all::add);
      }
    }
    return all;
  }
}
