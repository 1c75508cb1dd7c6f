package dev.foldsmith.processor;

import static com.google.common.truth.Truth.assertThat;

import com.palantir.javapoet.ClassName;
import dev.foldsmith.processor.compile.KeptClasses;
import dev.foldsmith.processor.compile.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import javax.lang.model.SourceVersion;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class KeptClassesTest {
  private static final FileTime LONG_AGO = FileTime.fromMillis(0);
  private static final Source ONE = source("Giver", "static final int N = 1; class Inner {}");
  private static final Source TWO = source("Giver", "static final int N = 2;");
  private static final Source USER = source("User", "int n = Giver.N;");
  private static final Source APART = source("Apart", "");

  @TempDir Path folder;

  private static Source source(String name, String members) {
    return new Source(
        ClassName.get("demo", name), "package demo; class " + name + " {" + members + "}");
  }

  private Map<String, byte[]> update(Source... sources) throws IOException {
    return new KeptClasses(folder, SourceVersion.RELEASE_17).update(List.of(sources)).byName();
  }

  @Test
  void compilesWhatChangedAndWhatNamesIt() throws IOException {
    Map<String, byte[]> before = update(ONE, USER, APART);
    Path apart = Files.setLastModifiedTime(folder.resolve("classes/demo/Apart.class"), LONG_AGO);
    Map<String, byte[]> after = update(TWO, USER, APART);
    assertThat(after.keySet()).containsExactly("demo.Giver", "demo.User", "demo.Apart");
    assertThat(after.get("demo.User")).isNotEqualTo(before.get("demo.User"));
    assertThat(Files.getLastModifiedTime(apart)).isEqualTo(LONG_AGO);
    assertThat(update(APART).keySet()).containsExactly("demo.Apart");
  }

  @Test
  void mendsWhatAKilledBuildLeft() throws IOException {
    Map<String, byte[]> whole = update(ONE, APART);
    Files.delete(folder.resolve("classes/demo/Giver$Inner.class"));
    Files.write(folder.resolve("classes/demo/Apart.class"), new byte[3]);
    Map<String, byte[]> mended = update(ONE, APART);
    assertThat(mended.keySet()).isEqualTo(whole.keySet());
    assertThat(mended.get("demo.Apart")).isEqualTo(whole.get("demo.Apart"));
  }
}
