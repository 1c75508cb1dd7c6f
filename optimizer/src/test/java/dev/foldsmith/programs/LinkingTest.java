package dev.foldsmith.programs;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.foldsmith.api.Optimizer;
import dev.foldsmith.runtime.text.IrException;
import dev.foldsmith.x86.CodeOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Sections, symbols and thread-locals link and work, in programs and in libraries. */
final class LinkingTest {
  private static final String PRINT =
      """
      declare i32 @printf(ptr, ...)
      @format = private constant [4 x i8] c"%d \\00"
      define internal void @print(i32 %number) {
        call i32 (ptr, ...) @printf(ptr @format, i32 %number)
        ret void
      }
      define internal void @show(ptr %place) {
        %number = load i32, ptr %place
        call void @print(i32 %number)
        ret void
      }
      """;

  private Workshop shop;

  @BeforeEach
  void open(@TempDir Path folder) {
    shop = new Workshop(folder);
  }

  private String compile(String module) throws IOException {
    return shop.compile(shop.write("module.ll", PRINT + module), CodeOptions.DEFAULT);
  }

  /** Runs {@code @run} in a PIE, in a program at a fixed address, and through {@code dlopen}. */
  private void assertPrints(String expected, String module) throws IOException {
    assertThat(shop.run("gcc", "-c", compile(module), "-o", "module.o")).isEmpty();
    String main = shop.write("main.c", "void run(void); int main() { run(); }");
    for (String kind : List.of("-pie", "-no-pie")) {
      assertThat(shop.linkAndRun("gcc", kind, main, "module.o", "-Wl,--gc-sections"))
          .isEqualTo(expected);
    }
    assertThat(shop.run("gcc", "-shared", "-Wl,-z,text", "module.o", "-o", "module.so")).isEmpty();
    shop.write(
        main,
        """
        #include <dlfcn.h>
        int main() { ((void (*)(void)) dlsym(dlopen("./module.so", RTLD_NOW), "run"))(); }
        """);
    assertThat(shop.linkAndRun("gcc", main, "-ldl")).isEqualTo(expected);
  }

  @Test
  void whatIsLocalMayStillBeExported() throws IOException {
    assertPrints(
        "1 ",
        """
        @one = dso_local global i32 1
        define dso_local void @run() {
          call void @show(ptr @one)
          ret void
        }
        """);
  }

  @Test
  void anExcludedVariableLeavesItsNeighboursInTheProgram() throws IOException {
    assertPrints(
        "2 ",
        """
        @gone = private global i32 1, section "shared", !exclude !{}
        @kept = global i32 2, section "shared"
        define void @run() {
          call void @show(ptr @kept)
          ret void
        }
        """);
  }

  @Test
  void threadLocalsOfEachModel() throws IOException {
    assertPrints(
        "1 2 3 2 0 0 0 ",
        """
        @general = thread_local global i32 1
        @local = private thread_local(localdynamic) global i32 2
        @initial = hidden thread_local(initialexec) global i32 3
        @other = thread_local alias i32, ptr @local
        @blank = thread_local global i32 0
        define void @run() {
        entry:
          call void @show(ptr @general)
          call void @show(ptr @local)
          call void @show(ptr @initial)
          call void @show(ptr @other)
          %hoisted = call ptr @llvm.threadlocal.address(ptr @blank)
          br label %loop
        loop:
          %i = phi i32 [0, %entry], [%next, %loop]
          call void @show(ptr %hoisted)
          %next = add i32 %i, 1
          %more = icmp ult i32 %next, 3
          br i1 %more, label %loop, label %done
        done:
          ret void
        }
        """);
  }

  @Test
  void aRelativeTableReachesAnotherLibrary() throws IOException {
    assertPrints(
        "5 6 ",
        """
        declare i32 @abs(i32)
        @table = internal constant i32 trunc (i64 sub (
          i64 ptrtoint (ptr dso_local_equivalent @abs to i64), i64 ptrtoint (ptr @table to i64)) to i32)
        define void @run() {
          %function = call ptr @llvm.load.relative.i32(ptr @table, i32 0)
          %five = call i32 %function(i32 -5)
          call void @print(i32 %five)
          %six = call i32 dso_local_equivalent @abs(i32 -6)
          call void @print(i32 %six)
          ret void
        }
        """);
  }

  @Test
  void codeAndDataShareASectionName() throws IOException {
    assertPrints(
        "1 2 ",
        """
        @one = constant i32 1, section "both"
        @two = constant i32 2, section ".data"
        define void @run() section "both" {
          call void @show(ptr @one)
          call void @show(ptr @two)
          ret void
        }
        """);
  }

  @Test
  void aSectionIsThreadLocalOrNot() {
    String module = "@a = global i8 1, section \"s\"\n@b = thread_local global i8 1, section \"s\"";
    assertThat(assertThrows(IrException.class, () -> Optimizer.standard().compile(module)).reason())
        .contains("only partly thread-local");
  }

  @Test
  void aSectionSharesTheFateOfItsCompanion() throws IOException {
    String code =
        compile(
            """
            $live = comdat nodeduplicate
            define void @live() "patchable-function-entry"="1" comdat { ret void }
            define void @dead() "patchable-function-entry"="1" section ".text.dead" { ret void }
            @a = private constant [7 x i8] c"-tied-\\00", section ".notes", !associated !0
            @b = private constant [7 x i8] c"-lost-\\00", section ".notes", !associated !1
            @c = private constant [7 x i8] c"-with-\\00", section ".grouped", comdat($live)
            @d = private constant [7 x i8] c"-gone-\\00", section ".note.gone", !exclude !2
            !0 = !{ptr @live}
            !1 = !{ptr @dead}
            !2 = !{}
            """);
    String main = shop.write("main.c", "void live(void); int main() { live(); }");
    assertThat(shop.linkAndRun("gcc", main, code, "-Wl,--gc-sections")).isEmpty();
    assertThat(
            shop.run("grep", "-aoE", "-e", "-(tied|lost|with|gone)-", "program").lines().toList())
        .containsExactly("-tied-", "-with-");
  }

  @Test
  void anUnknownPersonalityHearsOfAFrameWithoutPads() throws IOException {
    assertPrints(
        "1 5 ",
        """
        declare i32 @_Unwind_RaiseException(ptr)
        @exception = global [8 x i64] zeroinitializer, align 16
        define i32 @custom(i32 %version) {
          call void @print(i32 %version)
          ret i32 8
        }
        define void @run() personality ptr @custom {
          %endOfStack = call i32 @_Unwind_RaiseException(ptr @exception)
          call void @print(i32 %endOfStack)
          ret void
        }
        """);
  }

  @Test
  void dataMayPointToTheOffsetTable() throws IOException {
    assertPrints(
        "1 ",
        """
        @_GLOBAL_OFFSET_TABLE_ = external hidden global i8
        @pointer = global ptr @_GLOBAL_OFFSET_TABLE_
        define void @run() {
          %table = load volatile ptr, ptr @pointer
          %same = icmp eq ptr %table, @_GLOBAL_OFFSET_TABLE_
          %number = zext i1 %same to i32
          call void @print(i32 %number)
          ret void
        }
        """);
  }

  @Test
  void anAliasIsAsFarAsItsVariable() throws IOException {
    assertPrints(
        "0 ",
        """
        @large = internal global [2200000000 x i8] zeroinitializer, code_model "large"
        @end = internal alias i32, getelementptr (i8, ptr @large, i64 2199999996)
        define void @run() {
          call void @show(ptr @end)
          ret void
        }
        """);
  }

  @Test
  void linkingTwiceGivesTheSameProgram() throws IOException {
    String code = compile("define i32 @main() { ret i32 0 }");
    shop.run("gcc", code, "-o", "first");
    shop.run("gcc", code, "-o", "second");
    assertThat(shop.run("cmp", "first", "second")).isEmpty();
  }
}
