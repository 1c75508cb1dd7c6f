package dev.foldsmith.patterns.steps;

import dev.foldsmith.runtime.combine.control.Branches;
import dev.foldsmith.runtime.combine.control.DeadBlocks;
import dev.foldsmith.runtime.combine.control.Switches;
import dev.foldsmith.runtime.ir.Op;
import org.junit.jupiter.api.Test;

final class ControlStepsTest {
  @Test
  void branches() {
    StepCheck.of(Branches::canonicalise, Op.BR).onRandomFunctions(RandomFunction.Topic.BRANCHES);
    StepCheck.of(Branches::invertForUsers, Op.ICMP, Op.XOR)
        .onRandomFunctions(RandomFunction.Topic.SELECTS);
  }

  @Test
  void switches() {
    StepCheck.of(Switches::canonicalise, Op.SWITCH)
        .on(
            """
            %s = shl $(nuw|nsw|) i8 %a, $(0..3)
            switch i8 %s, label %join [ i8 $(0|4|6), label %left i8 $(-2|-4|8), label %left ]
            left:
            br label %join
            join:
            %r = phi $R(i8) [ 1, %entry ], [ 2, %left ]
            """);
    StepCheck.of(Switches::canonicalise, Op.SWITCH)
        .onRandomFunctions(RandomFunction.Topic.SWITCHES);
  }

  private static final String DIAMOND =
      """
      br i1 $(%c|%c|true|false), label %left, label %right
      left:
      store i8 %a, ptr %p
      $(store i8 1, ptr poison|%l = load i8, ptr null|call void @llvm.assume(i1 false)|)
      %s = add i8 %a, 1
      call void (...) @see(i8 %s)
      br label %join
      right:
      store i8 %b, ptr %q
      br label %join
      join:
      %r = phi $R(i8) [ %s, %left ], [ %b, %right ]
      """;

  @Test
  void deadBlocks() {
    StepCheck.of((branch, editor) -> new DeadBlocks(editor).followConstant(branch), Op.BR)
        .on(DIAMOND);
  }

  @Test
  void certainFaults() {
    StepCheck.of(
            (node, editor) -> new DeadBlocks(editor).stopAtFault(node), Op.LOAD, Op.STORE, Op.CALL)
        .on(DIAMOND);
  }
}
