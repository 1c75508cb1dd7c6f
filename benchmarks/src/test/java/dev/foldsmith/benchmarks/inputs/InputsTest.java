package dev.foldsmith.benchmarks.inputs;

import static com.google.common.truth.Truth.assertThat;

import dev.foldsmith.api.Optimizer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class InputsTest {
  @Test
  void everyShapeFoldsAndCompiles() {
    Optimizer optimizer = Optimizer.standard();
    for (Shape shape : Shape.values()) {
      assertThat(shape.text(30).length()).isGreaterThan(shape.text(3).length());
      assertThat(optimizer.compile(optimizer.fold(shape.text(3)))).contains("ret");
    }
  }

  @Test
  void aCopyRenamesOnlyWhatItDefines() {
    String module =
        """
        $~f = comdat any
        @"~a b" = constant [2 x i8] c"@f"
        @out = external global ptr
        define void @~f() comdat {
          call void @g(ptr @"~a b", ptr @out, ptr @~f)
        }
        """;
    assertThat(LinkedCopies.renamed(module.replace("~", ""), "c1."))
        .isEqualTo(module.replace("~", "c1."));
  }

  @Test
  void anInputIsMadeAgainOnlyIfItsOriginChanges(@TempDir Path folder) throws IOException {
    Corpus corpus = new Corpus(folder);
    corpus.file("a", "one", file -> Files.writeString(file, "first"));
    Corpus.Recipe second = file -> Files.writeString(file, "second");
    assertThat(Files.readString(corpus.file("a", "one", second))).isEqualTo("first");
    assertThat(Files.readString(corpus.file("a", "two", second))).isEqualTo("second");
  }
}
