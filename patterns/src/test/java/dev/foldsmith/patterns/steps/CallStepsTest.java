package dev.foldsmith.patterns.steps;

import static com.google.common.truth.Truth.assertThat;

import dev.foldsmith.runtime.combine.calls.CallSteps;
import dev.foldsmith.runtime.combine.calls.LibraryCalls;
import dev.foldsmith.runtime.ir.Op;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

final class CallStepsTest {
  private static final String STRINGS =
      """
      @s = constant [6 x i8] c"$(a|b)$(a|b|\\00)$(a|b|\\FF)$(c|\\00)$(a|\\00)$(\\00|\\00|\\00|c)"
      @t = constant [4 x i8] c"$(a|b|\\00)$(a|b|\\00)$(c|\\00)\\00"
      """;

  private static final String STRING = "ptr $(@s|@s|@t|%q|getelementptr (i8, ptr @s, i32 $(1..6)))";

  /** In a call, STRING, COUNT and CHAR stand for arguments, and the callee is {@code $F}. */
  private static void check(String result, String names, String parameters, String arguments) {
    check(STRINGS, result, names, parameters, arguments);
  }

  private static void check(
      String globals, String result, String names, String parameters, String arguments) {
    String call =
        "%result = call $R ("
            + parameters
            + ") @$F ("
            + arguments
            + ")\n"
            + "%r = select i1 true, $R $(%result|%result|zeroinitializer), $R zeroinitializer\n";
    StepCheck.of(CallSteps::fold, Op.CALL)
        .with(globals + "declare $R(" + result + ") @$F(" + names + ") (" + parameters + ")\n")
        .on(
            """
            %either = select i1 %c, ptr @s, ptr @t
            %within = getelementptr i8, ptr @s, $Z %i
            """
                + call.replace("STRING", STRING)
                    .replace("COUNT", "$Z $(0..7|0..3|%i|-1)")
                    .replace("CHAR", "i32 $(0|97|98|99|255|353|%x)"));
  }

  private static final String SEARCH =
      """
      target triple = "x86_64-unknown-linux-gnu"
      @s = constant [2 x i8] c"ab"
      declare ptr @memrchr(ptr, i32, i64) nounwind
      define ptr @f() nofree {
        %r = call ptr @memrchr(ptr @s, i32 97, i64 2) cold
        ret ptr %r
      }
      """;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "nounwind | nobuiltin",
        "cold | nobuiltin",
        "nofree | \"no-builtins\"",
        "nofree | \"no-builtin-memrchr\"",
        "declare ptr @memrchr(ptr, i32, i64) nounwind | define ptr @memrchr(ptr, i32, i64) { ret ptr null }",
        "i64 | i16",
        "unknown-linux-gnu | pc-windows-msvc",
        "constant | global",
        "constant | weak constant"
      })
  void leavesACallThatMayDoSomethingElse(String usual, String instead) {
    assertThat(StepCheck.combined(SEARCH)).contains("ret ptr @s");
    assertThat(StepCheck.combined(SEARCH.replace(usual, instead))).contains("ret ptr %r");
  }

  @Test
  void stringLengths() {
    check("$Z", "strlen", "ptr", "$(STRING|ptr %either|ptr %within)");
    check("$Z", "strnlen", "ptr, $Z", "$(STRING|ptr %either|ptr %within), COUNT");
  }

  @Test
  void stringComparisons() {
    String constant = "ptr $(@s|@t|getelementptr (i8, ptr @s, i32 $(1..6)))";
    // A library may give any number of the right sign, and the model gives just the sign.
    check(
        "i32",
        "strncmp|memcmp|bcmp",
        "ptr, ptr, $Z",
        constant + ", " + constant + ", $Z $(0|2..7|%i)");
    StepCheck.of(CallSteps::fold, Op.CALL)
        .with(STRINGS + "declare i32 @strcmp(ptr, ptr)\ndeclare i32 @memcmp(ptr, ptr, $Z)\n")
        .on(
            """
            %order = call i32 $(@strcmp(STRING, STRING)|@memcmp(STRING, STRING, $Z 1))
            %r = call $R(i8) @llvm.scmp.i8.i32(i32 %order, i32 0)
            """
                .replace("STRING", STRING));
  }

  @Test
  void stringSearches() {
    check("ptr", "memchr|memrchr", "ptr, i32, $Z", "STRING, CHAR, COUNT");
    check("ptr", "strchr|strrchr", "ptr, i32", "STRING, CHAR");
    check("ptr", "strstr|strpbrk", "ptr, ptr", "STRING, STRING");
    check("$Z", "strspn|strcspn", "ptr, ptr", "STRING, STRING");
  }

  @Test
  void testsForZero() {
    StepCheck.of(CallSteps::fold, Op.CALL)
        .with(STRINGS + "declare $Z @strlen(ptr)\ndeclare ptr @strchr(ptr, i32)\n")
        .on(
            """
            %result = call $($T($Z) @strlen(ptr %q)|$T(ptr) @strchr(ptr $(@t|%q), i32 $(%x|0)))
            %r = icmp $(eq|ne) $T %result, zeroinitializer ; $R(i1)
            """);
  }

  @Test
  void stringCopies() {
    check("ptr", "strcpy|stpcpy|strcat", "ptr, ptr", "ptr %p, STRING");
    check(
        "ptr", "strncpy|stpncpy|strncat|memmove|mempcpy", "ptr, ptr, $Z", "ptr %p, STRING, COUNT");
    check("$Z", "strlcpy", "ptr, ptr, $Z", "ptr %p, STRING, COUNT");
    check("ptr", "memset", "ptr, i32, $Z", "ptr %p, CHAR, COUNT");
    check("ptr", "memccpy", "ptr, ptr, i32, $Z", "ptr %p, STRING, CHAR, COUNT");
  }

  @Test
  void checkedCalls() {
    check("ptr", "__strcpy_chk|__stpcpy_chk", "ptr, ptr, $Z", "ptr %p, STRING, COUNT");
    check("ptr", "__memmove_chk|__strncpy_chk", "ptr, ptr, $Z, $Z", "ptr %p, STRING, COUNT, COUNT");
  }

  @Test
  void parsedNumbers() {
    String number =
        "@s = constant [7 x i8] c\"$( |-|+|0)$(0|1|-)$(x|7|0)$(1|9|f|\\00)$(0|z|\\00)\\00\\00\"\n@t = constant i8 0\n";
    check(number, "i32", "atoi", "ptr", "ptr @s");
    check(number, "$Z", "strtol|strtoul", "ptr, ptr, i32", "ptr @s, ptr null, i32 $(0|8|10|16|36)");
  }

  @Test
  void integerCalls() {
    check("i32", "abs|ffs|isdigit|isascii|toascii", "i32", "i32 $(%x|%x|46..59|-3..3)");
  }

  private static final String FORMATS =
      STRINGS
          + "@m = constant [4 x i8] c\"$(%s\\00|%s\\0A|%c\\00|%%\\00|a\\00b|ab\\0A|\\00ab)\\00\"\n";

  @Test
  void streamOutput() {
    StepCheck.of(CallSteps::fold, Op.CALL)
        .with(
            FORMATS
                + """
                declare i32 @printf(ptr, ...)
                declare i32 @fprintf(ptr, ptr, ...)
                declare i32 @fputs(ptr, ptr)
                declare i32 @puts(ptr)
                """)
        .on(
            """
            call i32 $((ptr, ...) @printf(ptr @m, $(STRING|i32 %x))|(ptr, ptr, ...) @fprintf(ptr %p, ptr @m, $(STRING|i32 %x))|@fputs(STRING, ptr %p)|@puts(STRING))
            %r = add $R(i8) %a, 1
            """
                .replace("STRING", STRING));
  }

  @Test
  void formattedStrings() {
    check(FORMATS, "i32", "sprintf", "ptr, ptr, ...", "ptr %p, ptr @m, $(STRING|CHAR)");
    check(FORMATS, "i32", "snprintf", "ptr, $Z, ptr, ...", "ptr %p, COUNT, ptr @m, $(STRING|CHAR)");
  }

  @Test
  void returnedArguments() {
    StepCheck.of(CallSteps::usesReturnedArgument, Op.CALL)
        .with("declare i32 @same(i32 $(returned|), i32)\n")
        .on("%r = call $R(i32) @same(i32 %x, i32 %y)\n");
  }

  @Test
  void mathCalls() {
    StepCheck.of((call, editor) -> LibraryCalls.recognise(call, true, editor), Op.CALL)
        .with("declare double @$F(fabs|floor|ceil|rint) (double)\n")
        .on(
            """
            %whole = sitofp i32 %x to double
            %s = fmul double %whole, $(0.25|-0.75|1.5)
            %r = call $R(double) @$F (double %s)
            """);
  }
}
