package dev.foldsmith.processor.compile;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import java.net.URI;
import java.util.List;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;

/** The text of a generated top-level class. */
public record Source(ClassName name, String text) {
  /** Prints each file once, on all cores. */
  public static List<Source> of(List<JavaFile> files) {
    return files.parallelStream()
        .map(
            file ->
                new Source(
                    ClassName.get(file.packageName(), file.typeSpec().name()), file.toString()))
        .toList();
  }

  JavaFileObject asFile() {
    URI place = URI.create("memory:/" + name.simpleName() + ".java");
    return new SimpleJavaFileObject(place, JavaFileObject.Kind.SOURCE) {
      @Override
      public String getCharContent(boolean ignoreEncodingErrors) {
        return text;
      }
    };
  }
}
