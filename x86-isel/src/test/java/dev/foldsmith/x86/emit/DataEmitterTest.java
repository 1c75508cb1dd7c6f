package dev.foldsmith.x86.emit;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.Source;
import dev.foldsmith.x86.machine.Symbols;
import dev.foldsmith.x86.machine.UnsupportedException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Links the data of a module with C code that reads it. */
class DataEmitterTest {
  private static String assembly(String ir) {
    Module module = IrReader.read(Source.of("data.ll", ir));
    AssemblyBuffer out = new AssemblyBuffer();
    DataEmitter emitter = new DataEmitter(new Symbols(module, false), out);
    emitter.begin();
    emitter.emit();
    return out.toString();
  }

  private static String run(Path folder, String... command) throws Exception {
    Process process =
        new ProcessBuilder(command).directory(folder.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    assertWithMessage(output).that(process.waitFor()).isEqualTo(0);
    return output;
  }

  private static String link(Path folder, String ir, String c) throws Exception {
    Files.writeString(folder.resolve("data.s"), assembly(ir));
    Files.writeString(folder.resolve("main.c"), "#include <stdio.h>\n" + c);
    assertThat(run(folder, "gcc", "main.c", "data.s", "-o", "program")).isEmpty();
    return run(folder, "./program");
  }

  @Test
  void laysOutEveryKindOfConstant(@TempDir Path folder) throws Exception {
    String ir =
        """
        target triple = "x86_64-unknown-linux-gnu"
        @all = constant { i8, i24, [2 x i16], <4 x i3>, [4 x i8], x86_fp80, i72, float }
          { i8 -1, i24 66051, [2 x i16] [i16 1, i16 undef], <4 x i3> <i3 1, i3 0, i3 7, i3 4>,
            [4 x i8] c"\\22\\5C1\\00", x86_fp80 0xK3FFF8000000000000001, i72 -2, float 1.0 }
        """;
    String c =
        """
        extern unsigned char all[68];
        int main() { for (int i = 0; i < 68; i++) printf(i % 16 ? "%02x" : " %02x", all[i]); }
        """;

    assertThat(link(folder, ir, c))
        .isEqualTo(
            " ff0000000302010001000000c109225c 31000000000000000000000000000000"
                + " 0100000000000080ff3f000000000000 feffffffffffffffff00000000000000 0000803f");
  }

  @Test
  void linksAddressesAliasesAndConstructors(@TempDir Path folder) throws Exception {
    String ir =
        """
        $shared = comdat any
        module asm ".macro seven; .long 7; .endm"
        module asm ".data; .globl fromAssembly; fromAssembly: seven"
        @table = internal global [3 x i32] [i32 10, i32 20, i32 30]
        @pointer = constant ptr getelementptr ([3 x i32], ptr @table, i64 0, i64 2)
        @second = alias i32, getelementptr (i8, ptr @table, i64 4)
        @relative = constant i32 trunc (i64 sub (i64 ptrtoint (ptr @table to i64),
                                                 i64 ptrtoint (ptr @relative to i64)) to i32)
        @shared = linkonce_odr hidden global i32 5, comdat
        @tentative = common global i32 0, align 64
        @perThread = thread_local global i32 6
        @absent = extern_weak global i32
        @maybe = global ptr @absent
        @one = constant i32 1, section "listed"
        @two = global i32 2, section "listed"
        @llvm.used = appending global [1 x ptr] [ptr @two], section "llvm.metadata"
        @llvm.global_ctors = appending global [2 x { i32, ptr, ptr }] [
          { i32, ptr, ptr } { i32 65535, ptr @late, ptr null },
          { i32, ptr, ptr } { i32 200, ptr @early, ptr null }]
        declare void @early()
        declare void @late()
        """;
    String c =
        """
        extern int *pointer, second, relative, shared, tentative, *maybe, fromAssembly;
        extern int __start_listed[];
        extern __thread int perThread;
        void early(void) { printf("early "); }
        void late(void) { printf("late "); }
        int main() {
          printf("%d %d %d %d %d %d %d %d %d", *pointer, second,
                 *(int *) ((char *) &relative + relative), shared, tentative, perThread, !maybe,
                 __start_listed[1], fromAssembly);
        }
        """;

    assertThat(link(folder, ir, c)).isEqualTo("early late 30 20 10 5 0 6 1 2 7");
  }

  @Test
  void anyNameStaysText(@TempDir Path folder) throws Exception {
    String ir =
        """
        @"a\\22; .error \\5C#" = global i32 1
        @"(x, y)@plt" = internal global i32 2, section "odd section"
        @"$1" = global i32 3
        @"\\C3\\A9" = global i32 4
        @0 = internal global i32 5
        @names = global [5 x ptr]
          [ptr @"a\\22; .error \\5C#", ptr @"(x, y)@plt", ptr @"$1", ptr @"\\C3\\A9", ptr @0]
        """;
    String c =
        """
        extern int *names[];
        int main() { for (int i = 0; i < 5; i++) printf("%d", *names[i]); }
        """;

    assertThat(link(folder, ir, c)).isEqualTo("12345");
  }

  @Test
  void refusesWhatTheAssemblerCannotSay() {
    assertThat(
            assertThrows(UnsupportedException.class, () -> assembly("@\"a\\0Ab\" = global i8 0")))
        .hasMessageThat()
        .contains("line break");
    String sum = "@g = global i64 add (i64 ptrtoint (ptr @g to i64), i64 ptrtoint (ptr @g to i64))";
    assertThat(assertThrows(UnsupportedException.class, () -> assembly(sum)))
        .hasMessageThat()
        .isEqualTo("cannot compile a constant add of type i64 in @g");
  }
}
