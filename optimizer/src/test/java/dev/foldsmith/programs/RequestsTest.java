package dev.foldsmith.programs;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.foldsmith.api.Optimizer;
import dev.foldsmith.runtime.text.IrException;
import dev.foldsmith.x86.CodeOptions;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a module asks of the code generator is done or refused, and never dropped. */
final class RequestsTest {
  private Workshop shop;

  @BeforeEach
  void open(@TempDir Path folder) {
    shop = new Workshop(folder);
  }

  private static String flag(String name, String value) {
    return "\n!llvm.module.flags = !{!0}\n!0 = !{i32 1, !\"" + name + "\", " + value + "}\n";
  }

  private String compile(String module) throws IOException {
    return shop.compile(shop.write("module.ll", module), CodeOptions.DEFAULT);
  }

  private String run(String module, String c) throws IOException {
    return shop.linkAndRun(
        "gcc",
        compile(module),
        shop.write("main.c", "#include <stdio.h>\n#include <stdlib.h>\nint f();\n" + c),
        "-Wl,--gc-sections");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "speculative_load_hardening | | speculative_load_hardening",
        "fn_ret_thunk_extern | | fn_ret_thunk_extern",
        "\"zero-call-used-regs\"=\"all\" | | zero-call-used-regs",
        "\"function-instrument\"=\"xray-always\" | | function-instrument",
        "\"target-features\"=\"+retpoline-indirect-calls\" | | +retpoline",
        "\"probe-stack\"=\"inline-asm\" \"stack-probe-size\"=\"512\" | | stack-probe-size",
        "\"target-features\"=\"-sse\" | call void %p(float 1.0) | without SSE2",
        " | call void %p() \"no_callee_saved_registers\" | no_callee_saved_registers",
        " | call void %p() \"dontcall-error\" | dontcall-error",
        " | call void %p(ptr alignstack(32) %p) | alignstack",
        " | call i64 @llvm.read_register.i64(metadata !{!\"r15\"}) | a named register",
        " | call void asm \"\", \"I\"(i32 32) | the constraint \"I\""
      })
  void isRefused(String attributes, String instruction, String construct) {
    String module =
        "define void @f(ptr %p) "
            + (attributes == null ? "" : attributes)
            + " {\n"
            + (instruction == null ? "" : instruction)
            + "\nret void }";
    String reason =
        assertThrows(IrException.class, () -> Optimizer.standard().compile(module)).reason();
    assertThat(reason).startsWith("cannot compile");
    assertThat(reason).contains(construct);
  }

  @Test
  void largeVariablesAreReachedInTheMediumModel() throws IOException {
    String module =
        """
        @a = internal global [2200000000 x i8] zeroinitializer
        @b = internal global [70000 x i8] zeroinitializer
        @c = internal global i8 0
        define i8 @f() {
          store volatile i8 1, ptr @a
          store volatile i8 2, ptr @b
          store volatile i8 3, ptr @c
          %v = load volatile i8, ptr @b
          ret i8 %v
        }""";
    String c = "int main() { printf(\"%d\", (char) f()); }";
    assertThat(run(module + flag("Code Model", "i32 3"), c)).isEqualTo("2");
  }

  @Test
  void theCanaryMayComeFromAVariable() throws IOException {
    String module = "declare void @g()\ndefine void @f() sspreq { call void @g()\nret void }";
    String c =
        """
        long __stack_chk_guard;
        void __stack_chk_fail(void) { printf("caught"); exit(0); }
        void g(void) { __stack_chk_guard++; }
        int main() { f(); }""";
    assertThat(run(module + flag("stack-protector-guard", "!\"global\""), c)).isEqualTo("caught");
  }

  @Test
  void aStackThatMayBeMisalignedIsAligned() throws IOException {
    String module = "define ptr @f() { %a = alloca i128, align 16\nret ptr %a }";
    String c =
        """
        asm("skewed: call f; ret");
        long skewed(void);
        int main() { printf("%ld", skewed() & 15); }""";
    assertThat(run(module + flag("override-stack-alignment", "i32 8"), c)).isEqualTo("0");
  }

  @Test
  void whatIsUsedSurvivesTheLinker() throws IOException {
    String module =
        """
        @variable = internal global i8 1
        @llvm.used = appending global [2 x ptr] [ptr @variable, ptr @code], section "llvm.metadata"
        define internal void @code() { ret void }""";
    run(module, "int main() {}");
    assertThat(shop.run("nm", "program")).containsMatch("(?s) t code\n.* d variable\n");
  }

  @Test
  void aWeakDefinitionWithAnAwkwardNameGivesWay() throws IOException {
    String module =
        """
        @"a b" = weak global i32 1
        define i32 @f() {
          %v = load i32, ptr @"a b"
          ret i32 %v
        }""";
    String c = "int strong asm(\"\\\"a b\\\"\") = 2; int main() { printf(\"%d\", f()); }";
    assertThat(run(module, c)).isEqualTo("2");
  }

  @Test
  void assemblyThatUnwindsPassesTheLandingPadOfAnEarlierCall() throws IOException {
    String module =
        """
        declare i32 @__gxx_personality_v0(...)
        declare void @quiet()
        define void @f() personality ptr @__gxx_personality_v0 {
          invoke void @quiet() to label %next unwind label %pad
        next:
          call void asm sideeffect alignstack unwind "call loud", ""()
          ret void
        pad:
          %caught = landingpad { ptr, i32 } catch ptr null
          ret void
        }""";
    String cpp =
        """
        extern "C" { int puts(const char *); void f(); void quiet() {} void loud() { throw 1; } }
        int main() { try { f(); } catch (int) { puts("caught"); } }""";
    assertThat(shop.linkAndRun("g++", compile(module), shop.write("main.cpp", cpp)))
        .isEqualTo("caught\n");
  }

  @Test
  void aVolatileVectorMovesAtOneGo() {
    String code =
        Optimizer.standard()
            .compile(
                """
                define void @f(ptr %p, ptr %q) {
                  %v = load volatile <4 x i32>, ptr %p
                  store volatile <2 x i16> <i16 1, i16 2>, ptr %q
                  ret void
                }""");
    assertThat(code.lines().filter(line -> line.contains("(%r")).count()).isEqualTo(2);
  }

  @Test
  void aSwitchNeedsNoTable() {
    String code =
        Optimizer.standard()
            .compile(
                """
                define i32 @f(i32 %x) "no-jump-tables"="true" {
                  switch i32 %x, label %a [i32 1, label %b i32 2, label %c i32 3, label %d i32 4, label %e]
                a: ret i32 5
                b: ret i32 9
                c: ret i32 2
                d: ret i32 7
                e: ret i32 1
                }""");
    assertThat(code).doesNotContain("jmp *");
  }

  @Test
  void aLaneThatItsCounterCannotNumberIsNotActive() throws IOException {
    String module =
        """
        define i32 @f() {
          %lanes = call <8 x i1> @llvm.get.active.lane.mask.v8i1.i2(i2 0, i2 3)
          %bits = bitcast <8 x i1> %lanes to i8
          %r = zext i8 %bits to i32
          ret i32 %r
        }
        """;
    assertThat(run(module, "int main() { printf(\"%d\", f()); }")).isEqualTo("7");
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 3, 4, 16})
  void vectorisedSearchesFindTheirLane(int lanes) throws IOException {
    String module =
        """
        define i32 @f(ptr %p) {
          %v = load <N x i8>, ptr %p, align 1
          %r = call i32 @llvm.experimental.cttz.elts.i32.vNi8(<N x i8> %v, i1 false)
          ret i32 %r
        }
        define signext i8 @last(ptr %p) {
          %v = load <N x i8>, ptr %p, align 1
          %on = icmp ne <N x i8> %v, zeroinitializer
          %r = call i8 @llvm.experimental.vector.extract.last.active.vNi8(
              <N x i8> %v, <N x i1> %on, i8 -1)
          ret i8 %r
        }
        """;
    String c =
        """
        signed char last(char *);
        int main() {
          int right = 0;
          for (int on = 0; on < 1 << N; on++) {
            char v[N];
            for (int i = 0; i < N; i++) v[i] = on >> i & 1 ? i + 1 : 0;
            right += f(v) == __builtin_ctz(on | 1 << N)
                && last(v) == (on ? 32 - __builtin_clz(on) : -1);
          }
          printf("%d", right);
        }
        """;
    assertThat(run(module.replace("N", "" + lanes), c.replace("N", "" + lanes)))
        .isEqualTo("" + (1 << lanes));
  }
}
