package dev.foldsmith.benchmarks.inputs;

import static java.util.stream.Collectors.toSet;

import dev.foldsmith.benchmarks.tools.Llvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes a large module, such as link-time optimisation sees, from copies of small ones. */
final class LinkedCopies {
  private static final String NAME = "(\"[^\"]*\"|[-\\w.$]+)";
  private static final Pattern DEFINITION =
      Pattern.compile(
          "^(?:define [^@]*@|@(?!llvm\\.)(?!\\S+ = extern)|\\$)" + NAME, Pattern.MULTILINE);
  private static final Pattern STRING_OR_USE = Pattern.compile("\"[^\"]*\"|[@$]" + NAME);

  private LinkedCopies() {}

  static void write(List<Path> modules, long bytes, Path output) throws IOException {
    List<Path> copies = new ArrayList<>();
    try {
      for (long total = 0; total < bytes; ) {
        String text = Files.readString(modules.get(copies.size() % modules.size()));
        Path copy = Path.of(output + "." + copies.size());
        copies.add(Files.writeString(copy, renamed(text, "c" + copies.size() + ".")));
        total += text.length();
      }
      Llvm.LINK.with(copies, "-o", output).run();
    } finally {
      for (Path copy : copies) {
        Files.delete(copy);
      }
    }
  }

  /** The module with a prefix on the name of each global and comdat that it defines. */
  static String renamed(String module, String prefix) {
    Set<String> defined =
        DEFINITION.matcher(module).results().map(each -> each.group(1)).collect(toSet());
    return STRING_OR_USE
        .matcher(module)
        .replaceAll(
            use -> {
              StringBuilder text = new StringBuilder(use.group());
              if (defined.contains(use.group(1))) {
                text.insert(text.charAt(1) == '"' ? 2 : 1, prefix);
              }
              return Matcher.quoteReplacement(text.toString());
            });
  }
}
