package dev.foldsmith.runtime.semantics;

import static com.google.common.truth.Truth.assertThat;

import dev.foldsmith.runtime.Llvm;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FpExceptions;
import dev.foldsmith.runtime.number.Rounding;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Calls many snippets on this x86-64 processor, in one run of {@code lli}. */
final class NativeRun {
  /** Calls a function on each row of a table: a rounding mode for C, and three arguments. */
  private static final String DRIVER =
      """
      @format = constant [20 x i8] c"%016lx%016lx %d %d\\0A\\00"
      declare i32 @printf(ptr, ...)
      declare i32 @fesetround(i32)
      declare i32 @feclearexcept(i32)
      declare i32 @fetestexcept(i32)
      declare ptr @__errno_location()
      define void @drive(ptr %function, ptr %table, i64 %rows) {
      entry:
        %errno = call ptr @__errno_location()
        br label %loop
      loop:
        %i = phi i64 [0, %entry], [%next, %loop]
        %at = getelementptr [4 x i128], ptr %table, i64 %i
        %row = load [4 x i128], ptr %at
        %mode = load i32, ptr %at
        %a = extractvalue [4 x i128] %row, 1
        %b = extractvalue [4 x i128] %row, 2
        %c = extractvalue [4 x i128] %row, 3
        call i32 @fesetround(i32 %mode)
        call i32 @feclearexcept(i32 61)
        store i32 0, ptr %errno
        %result = call i128 %function(i128 %a, i128 %b, i128 %c)
        %raised = call i32 @fetestexcept(i32 61)
        %error = load i32, ptr %errno
        %shifted = lshr i128 %result, 64
        %high = trunc i128 %shifted to i64
        %low = trunc i128 %result to i64
        call i32 (ptr, ...) @printf(ptr @format, i64 %high, i64 %low, i32 %raised, i32 %error)
        %next = add i64 %i, 1
        %more = icmp ult i64 %next, %rows
        br i1 %more, label %loop, label %done
      done:
        ret void
      }
      """;

  record Call(List<Bits> arguments, Rounding rounding) {}

  record Result(BigInteger bits, int exceptions, int errno) {}

  private final StringBuilder module = new StringBuilder(DRIVER);
  private final StringBuilder main = new StringBuilder("define i32 @main() {\n");
  private int functions;
  private int calls;

  void declare(String declaration) {
    module.append(declaration).append('\n');
  }

  void add(Snippet snippet, List<Call> rows) {
    if (rows.isEmpty()) {
      return;
    }
    int id = functions++;
    calls += rows.size();
    StringJoiner table = new StringJoiner(",\n");
    for (Call call : rows) {
      // Rounding's codes are in the order of the x87 control word's.
      StringJoiner row = new StringJoiner(", i128 ", "[4 x i128] [i128 ", "]");
      row.add(Integer.toString(call.rounding().code() << 10));
      for (int i = 0; i < 3; i++) {
        row.add(i < call.arguments().size() ? "" + call.arguments().get(i).unsignedValue() : "0");
      }
      table.add(row.toString());
    }
    module.append("@t%d = constant [%d x [4 x i128]] [%s]\n".formatted(id, rows.size(), table));
    module.append(snippet.onWords("f" + id));
    main.append("call void @drive(ptr @f%d, ptr @t%d, i64 %d)\n".formatted(id, id, rows.size()));
  }

  /** The results, in the order in which the calls were added. */
  List<Result> run() {
    List<Result> results = new ArrayList<>();
    // The baseline instruction set makes the code the same on every host.
    String output = Llvm.run("lli", module + "" + main + "ret i32 0\n}", "-mcpu=x86-64");
    for (String line : output.lines().toList()) {
      String[] fields = line.split(" ", -1);
      int raised = Integer.parseInt(fields[1]);
      // The processor has a flag for denormal operands just above the invalid one.
      int exceptions = (raised & FpExceptions.INVALID) | (raised >> 2 << 1);
      results.add(
          new Result(new BigInteger(fields[0], 16), exceptions, Integer.parseInt(fields[2])));
    }
    assertThat(results).hasSize(calls);
    return results;
  }
}
