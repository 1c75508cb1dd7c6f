package dev.foldsmith.programs;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.foldsmith.api.Optimizer;
import dev.foldsmith.runtime.text.IrException;
import dev.foldsmith.x86.CodeOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Names from the input stay names to the assembler, whatever is in them. */
final class NamesTest {
  private static final String PART =
      """
      $"NAME" = comdat any
      @"NAME" = linkonce_odr global i32 1, comdat, section "in NAME"
      @"pointer NAME" = private global ptr @"NAME"
      @"local NAME" = thread_local global i32 1
      @"alias NAME" = alias i32, ptr @"NAME"
      define i32 @"add NAME"(i32 %"NAME") {
        %p = load volatile ptr, ptr @"pointer NAME"
        %a = load i32, ptr %p
        %b = load i32, ptr @"local NAME"
        %c = load i32, ptr @"alias NAME"
        %ab = add i32 %a, %b
        %abc = add i32 %ab, %c
        %sum = add i32 %abc, %"NAME"
        ret i32 %sum
      }
      """;

  private static final List<String> NAMES =
      List.of(
          "a b", "a\\22b", "a\\5C", "a\\0Db", "a#b", "a;b", "a/*b", "имя", "rax", "$1", "1", ".",
          "a@PLT", "a,b", "a(b)", "a+1", "a:b");

  @Test
  @SuppressWarnings("OrphanedFormatString") // They are names in IR.
  void aProgramWithAwkwardNamesRuns(@TempDir Path folder) throws IOException {
    StringBuilder module =
        new StringBuilder(
            "@format = constant [3 x i8] c\"%d\\00\"\ndeclare i32 @printf(ptr, ...)\n");
    StringBuilder main = new StringBuilder("define i32 @main() {\n%s0 = add i32 0, 0\n");
    for (int i = 0; i < NAMES.size(); i++) {
      module.append(PART.replace("NAME", NAMES.get(i)));
      main.append("%s" + (i + 1) + " = call i32 @\"add " + NAMES.get(i) + "\"(i32 %s" + i + ")\n");
    }
    main.append(
        "call i32 (ptr, ...) @printf(ptr @format, i32 %s" + NAMES.size() + ")\nret i32 0\n}");
    Workshop shop = new Workshop(folder);
    String assembly =
        shop.compile(shop.write("names.ll", module.append(main).toString()), CodeOptions.DEFAULT);
    assertThat(shop.linkAndRun("gcc", assembly)).isEqualTo(Integer.toString(3 * NAMES.size()));
  }

  @ParameterizedTest
  @ValueSource(strings = {"a\\0Ab", "%rax", "a\\FF", ".text", ".Lprivate1"})
  void aNameThatCannotBeSpelledIsRefused(String name) {
    String module = "@\"" + name + "\" = global i8 0";
    assertThat(assertThrows(IrException.class, () -> Optimizer.standard().compile(module)).reason())
        .startsWith("cannot compile a name");
  }
}
