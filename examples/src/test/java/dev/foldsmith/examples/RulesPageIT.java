package dev.foldsmith.examples;

import static com.google.common.truth.Truth.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class RulesPageIT {
  /** The page's first block of Java is the imports, and the others are members of one class. */
  @Test
  void everySnippetIsProved(@TempDir Path folder) throws Exception {
    String page = Files.readString(Shell.CHECKOUT.resolve("docs/rules.md"));
    List<String> blocks =
        Pattern.compile("(?ms)^```java\n(.*?)^```$")
            .matcher(page)
            .results()
            .map(block -> block.group(1))
            .toList();
    String members = String.join("\n", blocks.subList(1, blocks.size()));
    Files.writeString(
        folder.resolve("Page.java"),
        blocks.get(0) + "@Patterns final class Page {\n" + members + "}\n");
    assertThat(new Shell(folder).output("foldsmith check Page.java"))
        .containsMatch("^\\d+ rules proved");
  }
}
