package dev.foldsmith.cli;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How {@code verify} judges memory and calls. A semicolon parts instructions. */
class VerifyEffectsTest {
  private static final String MODULE =
      """
      define i8 @src(i8 %%x, i1 %%c, ptr %%p, ptr %%q) {
      %s
      }
      define i8 @tgt(i8 %%x, i1 %%c, ptr %%p, ptr %%q) {
      %s
      }
      @g = global i8 0
      @h = global i8 0
      @table = constant [2 x i8] [i8 3, i8 5]
      declare void @use(i8)
      declare void @expose(ptr)
      declare i8 @get()
      declare half @real()
      declare i8 @pure(i8) memory(none) nounwind willreturn
      """;

  private static Outcome verify(String source, String target) {
    return Outcome.of(
        MODULE.formatted(source.replace(';', '\n'), target.replace(';', '\n')), "verify");
  }

  private static void assertStatus(int status, String source, String target) {
    Outcome outcome = verify(source, target);
    assertWithMessage(outcome.out() + outcome.err()).that(outcome.status()).isEqualTo(status);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %y = mul i8 %x, 2; call void @use(i8 %y); ret i8 %y | %y = shl i8 %x, 1; call void @use(i8 %y); ret i8 %y
          store i8 %x, ptr %p; %y = load i8, ptr %p; ret i8 %y | store i8 %x, ptr %p; ret i8 %x
          store i8 1, ptr %p; store i8 %x, ptr %p; ret i8 0 | store i8 %x, ptr %p; ret i8 0
          %r = call nnan half @real(); %n = fcmp uno half %r, 0.0; %y = zext i1 %n to i8; ret i8 %y | %r = call nnan half @real(); ret i8 0
          store i16 258, ptr %p; %y = load i8, ptr %p; ret i8 %y | store i16 258, ptr %p; ret i8 2
          %a = load i8, ptr %p; %b = load i8, ptr %p; %y = sub i8 %a, %b; ret i8 %y | ret i8 0
          %s = alloca i8; store i8 %x, ptr %s; call void @use(i8 0); %y = load i8, ptr %s; ret i8 %y | call void @use(i8 0); ret i8 %x
          %s = alloca i8; %y = load i8, ptr %s; ret i8 %y | ret i8 7
          store i8 %x, ptr @g; store i8 1, ptr @h; %y = load i8, ptr @g; ret i8 %y | store i8 %x, ptr @g; store i8 1, ptr @h; ret i8 %x
          %a = getelementptr i8, ptr @table, i64 1; %y = load i8, ptr %a; ret i8 %y | ret i8 5
          %a = call i8 @pure(i8 %x); %b = call i8 @pure(i8 1); ret i8 %b | %b = call i8 @pure(i8 1); ret i8 %b
          %y = load i8, ptr %p, !range !{i8 0, i8 4}; %z = and i8 %y, 3; ret i8 %z | %y = load i8, ptr %p; ret i8 %y
          br i1 %c, label %a, label %b; a:; call void @use(i8 1); ret i8 0; b:; call void @use(i8 2); ret i8 0 | %y = select i1 %c, i8 1, i8 2; call void @use(i8 %y); ret i8 0
          """)
  void proves(String source, String target) {
    assertStatus(0, source, target);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          call void @use(i8 1); call void @use(i8 2); ret i8 0 | call void @use(i8 2); call void @use(i8 1); ret i8 0
          call void @use(i8 1); call void @use(i8 1); ret i8 0 | call void @use(i8 1); ret i8 0
          call void @use(i8 1); ret i8 0 | call void @use(i8 1); call void @use(i8 1); ret i8 0
          call void @use(i8 1); unreachable | call void @use(i8 2); unreachable
          call void @use(i8 1); %y = udiv i8 1, %x; ret i8 %y | %y = udiv i8 1, %x; call void @use(i8 1); ret i8 %y
          %y = freeze i8 %x; call void @use(i8 %y); ret i8 0 | call void @use(i8 %x); ret i8 0
          %y = freeze i8 undef; call void @use(i8 %y); ret i8 0 | call void @use(i8 undef); ret i8 0
          %y = freeze i8 undef; store i8 %y, ptr %p; ret i8 0 | store i8 undef, ptr %p; ret i8 0
          %a = call i8 @get(); %y = shl i8 %a, 1; ret i8 %y | %a = call i8 @get(); %y = add i8 %a, %a; ret i8 %y
          %a = load i8, ptr %p; %y = shl i8 %a, 1; ret i8 %y | %a = load i8, ptr %p; %y = add i8 %a, %a; ret i8 %y
          store i8 %x, ptr %p; store i8 1, ptr %q; %y = load i8, ptr %p; ret i8 %y | store i8 %x, ptr %p; store i8 1, ptr %q; ret i8 %x
          store i8 %x, ptr %p; call void @use(i8 0); %y = load i8, ptr %p; ret i8 %y | store i8 %x, ptr %p; call void @use(i8 0); ret i8 %x
          store i8 1, ptr %p; call void @use(i8 0); store i8 2, ptr %p; ret i8 0 | call void @use(i8 0); store i8 2, ptr %p; ret i8 0
          store i8 1, ptr %p; store i8 2, ptr %q; ret i8 0 | store i8 2, ptr %q; store i8 1, ptr %p; ret i8 0
          store i8 1, ptr %p; ret i8 0 | ret i8 0
          %y = load i8, ptr %p; ret i8 %y | %y = load i8, ptr %p; store i8 %y, ptr %p; ret i8 %y
          ret i8 0 | %y = load i8, ptr %p; ret i8 0
          %y = load i8, ptr %p; ret i8 %y | %y = load i8, ptr %p, align 2; ret i8 %y
          %y = load i8, ptr %p; ret i8 %y | %y = load i8, ptr %p, !noundef !{}; ret i8 %y
          %y = load i8, ptr %p; call void @use(i8 0); ret i8 0 | %y = load i8, ptr %p; call void @use(i8 0); %z = load i8, ptr %p; ret i8 0
          """)
  void refutes(String source, String target) {
    assertStatus(1, source, target);
  }

  /** Each is wrong, but the model knows too little to insist. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          call void @use(i8 1); ret i8 0 | ret i8 0
          ret i8 0 | %y = call i8 @pure(i8 %x); ret i8 0
          %y = load volatile i8, ptr %p; ret i8 0 | ret i8 0
          %y = load i8, ptr @g; ret i8 %y | ret i8 0
          store i8 %x, ptr @g; store i8 1, ptr %p; %y = load i8, ptr @g; ret i8 %y | store i8 %x, ptr @g; store i8 1, ptr %p; ret i8 %x
          %s = alloca i8; store i8 %x, ptr %s; call void @expose(ptr %s); ret i8 0 | %s = alloca i8; call void @expose(ptr %s); ret i8 0
          %s = alloca i16; call void @expose(ptr %s); ret i8 0 | %s = alloca i8, align 2; call void @expose(ptr %s); ret i8 0
          ret i8 0 | %s = alloca i8; %y = load i8, ptr %s; ret i8 %y
          ret i8 0 | %s = alloca i8; store i16 0, ptr %s, align 1; ret i8 0
          """)
  void doesNotProve(String source, String target) {
    assertStatus(3, source, target);
  }

  @Test
  void showsTheCallsOfACounterexample() {
    assertThat(verify("call void @use(i8 %x); ret i8 0", "call void @use(i8 0); ret i8 0").out())
        .containsMatch(
            "wrong: the calls differ(?s:.*)source calls @use\\(1\\)(?s:.*)target calls @use\\(0\\)");
  }
}
