package dev.foldsmith.processor.compile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.processor.read.Sources;
import dev.foldsmith.runtime.rules.RulePack;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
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

/** Class files in memory, by their binary names. They need nothing but the runtime. */
public final class Classes {
  private final Map<String, byte[]> code;

  Classes(Map<String, byte[]> code) {
    this.code = code;
  }

  public static Classes compile(List<Source> sources) throws IOException {
    return compile(sources, List.of(), List.of("-g:none"));
  }

  static Classes compile(List<Source> sources, List<Path> besideRuntime, List<String> moreOptions)
      throws IOException {
    JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    Classes classes = new Classes(new TreeMap<>());
    try (StandardJavaFileManager files = compiler.getStandardFileManager(null, null, UTF_8)) {
      List<Path> path = new ArrayList<>(besideRuntime);
      path.add(Sources.homeOf(RulePack.class));
      files.setLocationFromPaths(StandardLocation.CLASS_PATH, path);
      List<String> options = new ArrayList<>(List.of("-proc:none", "-nowarn", "-implicit:none"));
      options.addAll(moreOptions);
      List<JavaFileObject> inputs = sources.stream().map(Source::asFile).toList();
      if (!compiler
          .getTask(null, classes.collecting(files), diagnostics, options, null, inputs)
          .call()) {
        throw new IllegalStateException(
            "the generated code does not compile: " + diagnostics.getDiagnostics().get(0));
      }
    }
    return classes;
  }

  public Map<String, byte[]> byName() {
    return code;
  }

  public RulePack loadPack(String name) {
    try {
      return (RulePack) new Loader().loadClass(name).getConstructor().newInstance();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException("the generated code does not load: " + e, e);
    }
  }

  private JavaFileManager collecting(JavaFileManager files) {
    return new ForwardingJavaFileManager<>(files) {
      @Override
      public JavaFileObject getJavaFileForOutput(
          Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(URI.create("memory:/class"), kind) {
          @Override
          public OutputStream openOutputStream() {
            return new ByteArrayOutputStream() {
              @Override
              public void close() {
                code.put(name, toByteArray());
              }
            };
          }
        };
      }
    };
  }

  /** Prefers its own classes, as the class path may hold older ones of the same names. */
  private final class Loader extends ClassLoader {
    Loader() {
      super(RulePack.class.getClassLoader());
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] bytes = code.get(name);
      if (bytes == null) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
    }
  }
}
