package dev.foldsmith.benchmarks.inputs;

import java.util.Locale;

/** Modules that grow in one direction, to show work that grows faster than they do. */
public enum Shape {
  /** One function of many diamonds, with memory accesses in their arms. */
  HUGE_FUNCTION(
      40_000,
      "define i32 @f(ptr %p, i32 %v0) {\n  br label %b0\n",
      """
      b{i}:
        %c{i} = icmp ult i32 %v{i}, {next}
        br i1 %c{i}, label %t{i}, label %j{i}
      t{i}:
        %p{i} = getelementptr i32, ptr %p, i64 {i}
        %l{i} = load i32, ptr %p{i}
        store i32 %v{i}, ptr %p{i}
        br label %j{i}
      j{i}:
        %v{next} = phi i32 [ %v{i}, %b{i} ], [ %l{i}, %t{i} ]
        br label %b{next}
      """,
      "b{n}:\n  ret i32 %v{n}\n}\n"),
  MANY_LOOPS(
      20_000,
      "define i32 @f(ptr %p, i32 %v0) {\n  br label %b0\n",
      """
      b{i}:
        br label %l{i}
      l{i}:
        %s{i} = phi i32 [ %v{i}, %b{i} ], [ %v{next}, %l{i} ]
        %x{i} = load volatile i32, ptr %p
        %v{next} = add i32 %s{i}, %x{i}
        %c{i} = icmp slt i32 %v{next}, %v0
        br i1 %c{i}, label %l{i}, label %b{next}
      """,
      "b{n}:\n  ret i32 %v{n}\n}\n"),
  TINY_FUNCTIONS(
      100_000,
      "",
      """
      define i32 @f{i}(i32 %x) {
        %y = add i32 %x, {i}
        %z = add i32 %y, 1
        ret i32 %z
      }
      """,
      ""),
  /** Each link folds into the one before. */
  FOLDING_CHAIN(
      300_000,
      "define i64 @f(i64 %v0) {\n",
      "  %v{next} = add i64 %v{i}, {i}\n",
      "  ret i64 %v{n}\n}\n"),
  LASTING_CHAIN(
      100_000,
      "define i64 @f(i64 %v0, i64 %y) {\n",
      "  %m{i} = mul i64 %v{i}, %y\n  %v{next} = xor i64 %m{i}, {next}\n",
      "  ret i64 %v{n}\n}\n"),
  /** All values are live at once. */
  LIVE_VALUES(
      50_000,
      "define void @f(ptr %p) {\n",
      "  %v{i} = load volatile i64, ptr %p\n",
      "",
      "  store volatile i64 %v{i}, ptr %p\n",
      "  ret void\n}\n"),
  STACK_SLOTS(
      50_000,
      "declare void @g(ptr)\ndefine void @f() {\n",
      "  %a{i} = alloca i64\n",
      "",
      "  store i64 {i}, ptr %a{i}\n  call void @g(ptr %a{i})\n",
      "  ret void\n}\n"),
  SWITCH_AND_PHI(
      100_000,
      "declare i32 @g(i32)\ndefine i32 @f(i32 %x) {\nentry:\n  switch i32 %x, label %join [\n",
      "    i32 {i}7, label %b{i}\n",
      "  ]\n",
      "b{i}:\n  %v{i} = call i32 @g(i32 {i})\n  br label %join\n",
      "join:\n  %r = phi i32 [ 0, %entry ]",
      ", [ %v{i}, %b{i} ]",
      "\n  ret i32 %r\n}\n"),
  DEBUG_INFO(
      100_000,
      "define i32 @f(i32 %v0) !dbg !3 {\n",
      """
        %v{next} = add i32 %v{i}, {i}, !dbg !{next}0
          #dbg_value(i32 %v{next}, !{next}1, !DIExpression(), !{next}0)
      """,
      """
        ret i32 %v{n}
      }
      !llvm.module.flags = !{!0}
      !llvm.dbg.cu = !{!1}
      !0 = !{i32 2, !"Debug Info Version", i32 3}
      !1 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, emissionKind: FullDebug)
      !2 = !DIFile(filename: "f.c", directory: "")
      !3 = distinct !DISubprogram(name: "f", file: !2, type: !4, spFlags: DISPFlagDefinition, unit: !1)
      !4 = !DISubroutineType(types: !{})
      !5 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
      """,
      """
      !{next}0 = !DILocation(line: {next}, scope: !3)
      !{next}1 = !DILocalVariable(name: "v{i}", scope: !3, type: !5)
      """,
      ""),
  /** One table, and a load of each of its entries. */
  LARGE_CONSTANT(
      100_000,
      "@table = constant { [{n} x i64], i8 } { [{n} x i64] [",
      "{comma}i64 {i}",
      "], i8 0 }\n",
      """
      define i64 @f{i}() {
        %v = load i64, ptr getelementptr (i64, ptr @table, i64 {i})
        ret i64 %v
      }
      """,
      "");

  private final int fullSize;

  /** By turns, text that is written once and text that is repeated. */
  @SuppressWarnings("ImmutableEnumChecker") // It is never written.
  private final String[] parts;

  Shape(int fullSize, String... parts) {
    this.fullSize = fullSize;
    this.parts = parts;
  }

  public int fullSize() {
    return fullSize;
  }

  /** The module, with each repeated part {@code size} times. */
  public String text(int size) {
    StringBuilder text = new StringBuilder();
    for (int part = 0; part < parts.length; part++) {
      String template = parts[part].replace("{n}", Integer.toString(size));
      for (int i = 0; i < (part % 2 == 0 ? 1 : size); i++) {
        text.append(
            template
                .replace("{i}", Integer.toString(i))
                .replace("{next}", Integer.toString(i + 1))
                .replace("{comma}", i == 0 ? "" : ", "));
      }
    }
    return text.toString();
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }
}
