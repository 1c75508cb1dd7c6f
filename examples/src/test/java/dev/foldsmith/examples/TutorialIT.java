package dev.foldsmith.examples;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Follows the tutorial. A block with a {@code file=} is saved, or applied if it is a diff. In a
 * {@code console} block each command is run, and must print what follows it.
 */
final class TutorialIT {
  private static final Pattern BLOCK =
      Pattern.compile("(?ms)^```(\\w+)(?: file=(\\S+))?\n(.*?)^```$");

  @TempDir Path folder;

  @Test
  void everyStepWorksAsWritten(@TempDir Path root) throws Exception {
    int commands = 0;
    try (PrivateRepository repository = new PrivateRepository(root)) {
      Matcher block = BLOCK.matcher(Files.readString(Shell.CHECKOUT.resolve("docs/tutorial.md")));
      while (block.find()) {
        if (block.group(1).equals("console")) {
          commands += run(repository.shellIn(folder), block.group(3));
        } else if (block.group(1).equals("diff")) {
          apply(folder.resolve(block.group(2)), block.group(3));
        } else if (block.group(2) != null) {
          Files.writeString(folder.resolve(block.group(2)), block.group(3));
        }
      }
    }
    assertThat(commands).isGreaterThan(0);
  }

  private static int run(Shell shell, String session) throws IOException, InterruptedException {
    List<String> steps = Stream.of(session.split("(?m)^\\$ ")).skip(1).toList();
    for (String step : steps) {
      String command = step.substring(0, step.indexOf('\n'));
      String expected = step.substring(command.length() + 1);
      Shell.Result result = shell.run(command);
      assertWithMessage(command).that(result.output()).isEqualTo(expected);
      assertWithMessage(command)
          .that(result.status())
          .isEqualTo(expected.contains("error:") ? 1 : 0);
    }
    return steps.size();
  }

  private static void apply(Path file, String diff) throws IOException {
    String text = Files.readString(file);
    assertThat(text).contains(without('+', diff));
    Files.writeString(file, text.replace(without('+', diff), without('-', diff)));
  }

  private static String without(char mark, String diff) {
    return diff.lines()
        .filter(line -> line.charAt(0) != mark)
        .map(line -> line.substring(1) + "\n")
        .collect(joining());
  }
}
