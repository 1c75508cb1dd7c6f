package dev.foldsmith.programs;

import static com.google.common.truth.Truth.assertWithMessage;

import dev.foldsmith.x86.CodeOptions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The code is as short as it should be. {@link ProgramsTest} runs the same files. */
final class IdiomsTest {
  private static String assembly = "";

  @BeforeAll
  static void compile(@TempDir Path folder) throws IOException {
    Workshop workshop = new Workshop(folder);
    for (String name : new String[] {"idioms.ll", "stack.ll"}) {
      assembly +=
          Files.readString(
              folder.resolve(workshop.compile(workshop.fetch(name), CodeOptions.DEFAULT)));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "read_big_endian, \\(%rdi, 1",
    "read_little_endian, \\(%rdi, 1",
    "write_big_endian, \\(%rdi, 2",
    "divide_once, div, 1",
    "extend_where_loaded, movz, 1",
    "choose_real, cmov, 0",
    "choose_twice, cmp, 2",
    "add_wide, add|adc|cmp, 2",
    "add_checked, add|lea, 1",
    "hash_in_loop, (?s)p2align.*movabs.*imul, 0",
    "digits_of_extended, fstpt, 0",
    "nearest_integers, call, 0",
    "dot_product, pmaddwd|paddd, 4",
    "choose_by_real, \\tj|set, 0",
    "greater_real, \\tj|movq, 0",
    "choose_on_both, set, 0",
    "magnitude, test|cmp, 0",
    "branch_on_three, set, 0",
    "count_twice, \\$2, 1",
    "lifetimes, subq \\$3\\d\\d\\b, 1",
  })
  void occursSoOften(String function, String text, long times) {
    int start = assembly.indexOf('\n', assembly.indexOf("\n" + function + ":") + 1);
    String code = assembly.substring(start, assembly.indexOf(".cfi_endproc", start));
    assertWithMessage(code)
        .that(Pattern.compile(text).matcher(code).results().count())
        .isEqualTo(times);
  }
}
