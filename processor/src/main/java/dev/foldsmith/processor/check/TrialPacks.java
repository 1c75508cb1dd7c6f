package dev.foldsmith.processor.check;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.processor.read.Sources;
import dev.foldsmith.runtime.rules.RulePack;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.ServiceConfigurationError;
import java.util.ServiceLoader;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Loads the packs of a trial: the one just generated, and those beside the processor. */
final class TrialPacks {
  /** A service file that cannot be read fails at every attempt. */
  private static final int MAX_FAILURES = 100;

  private TrialPacks() {}

  /** Compiles generated sources in memory. */
  static RulePack compile(String name, List<JavaFileObject> sources) {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    Loader loader = new Loader();
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
      files.setLocationFromPaths(
          StandardLocation.CLASS_PATH, List.of(Sources.homeOf(RulePack.class)));
      List<String> options = List.of("-proc:none", "-g:none", "-nowarn", "-implicit:none");
      if (!compiler
          .getTask(null, loader.collecting(files), diagnostics, options, null, sources)
          .call()) {
        throw new IllegalStateException(
            "the generated code does not compile: " + diagnostics.getDiagnostics().get(0));
      }
      return (RulePack) loader.loadClass(name).getConstructor().newInstance();
    } catch (IOException | ReflectiveOperationException e) {
      throw new IllegalStateException("the generated code does not load: " + e, e);
    }
  }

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

  /** Prefers its own classes, as the class path may hold older ones of the same names. */
  private static final class Loader extends ClassLoader {
    private final Map<String, ByteArrayOutputStream> classes = new HashMap<>();

    Loader() {
      super(RulePack.class.getClassLoader());
    }

    JavaFileManager collecting(JavaFileManager files) {
      return new ForwardingJavaFileManager<>(files) {
        @Override
        public JavaFileObject getJavaFileForOutput(
            Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
          return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
            @Override
            public OutputStream openOutputStream() {
              return classes.computeIfAbsent(name, unused -> new ByteArrayOutputStream());
            }
          };
        }
      };
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      ByteArrayOutputStream code = classes.get(name);
      if (code == null) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, code.toByteArray(), 0, code.size());
    }
  }
}
