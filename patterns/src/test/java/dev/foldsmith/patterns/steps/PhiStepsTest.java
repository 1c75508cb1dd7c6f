package dev.foldsmith.patterns.steps;

import dev.foldsmith.runtime.combine.phis.ConstantPhis;
import dev.foldsmith.runtime.combine.phis.DependentCounters;
import dev.foldsmith.runtime.combine.phis.JoinedStores;
import dev.foldsmith.runtime.combine.phis.PhiInputs;
import dev.foldsmith.runtime.combine.phis.PhiLoads;
import dev.foldsmith.runtime.combine.phis.PhiOperations;
import dev.foldsmith.runtime.combine.phis.PhiUsers;
import dev.foldsmith.runtime.combine.phis.Phis;
import dev.foldsmith.runtime.combine.phis.RebuiltAggregates;
import dev.foldsmith.runtime.ir.Op;
import org.junit.jupiter.api.Test;

final class PhiStepsTest {
  /** Two arms that compute {@code %s} and {@code %t}, and then a block that joins them. */
  private static String diamond(String left, String right, String join) {
    return String.join(
        "\n",
        "br i1 %c, label %left, label %right",
        "left:",
        left,
        "br label %join",
        "right:",
        right,
        "br label %join",
        "join:",
        join,
        "");
  }

  private static final String JOIN = "%r = phi $R [ %s, %left ], [ %t, %right ]";

  @Test
  void phis() {
    StepCheck.of(Phis::simplify, Op.PHI).onRandomFunctions(RandomFunction.Topic.LOOPS);
  }

  @Test
  void phiOperations() {
    StepCheck.of(PhiOperations::sinkCommonOperation, Op.PHI)
        .on(
            diamond(
                "%s = $O(add|shl|udiv) $R(i8) %a, $(2|3|%b)",
                "%t = $($O|add nuw|udiv exact) i8 $(%a|%b), $(2|%b)", JOIN));
  }

  @Test
  void phiLoads() {
    StepCheck.of(PhiLoads::sink, Op.PHI)
        .on(
            diamond(
                "%s = load $R(i8), ptr %p, align 1\n$(store i8 %a, ptr %q||)",
                "$(store i8 %b, ptr %p|)\n%t = load i8, ptr %q, align 1", JOIN));
  }

  @Test
  void phiInputs() {
    StepCheck.of(
            (node, editor) -> new PhiInputs(editor, StepCheck.rules()).absorb(node),
            Op.ADD,
            Op.SDIV,
            Op.AND)
        .on(
            diamond(
                "",
                "",
                """
                %s = phi i8 [ $(0..3|%a), %left ], [ $(-1|%b), %right ]
                %t = phi i8 [ $(0..3), %left ], [ $(-1|%a), %right ]
                $(call void @llvm.assume(i1 %d)|)
                %r = $(add nsw|sdiv|and) $R(i8) %s, $(%t|%b|3)"""));
  }

  @Test
  void selectsOfPhis() {
    StepCheck.of((node, editor) -> new PhiInputs(editor, StepCheck.rules()).absorb(node), Op.SELECT)
        .on(
            diamond(
                "",
                "",
                """
                %s = phi i8 [ %a, %left ], [ %b, %right ]
                %t = phi i1 [ $(true|%d), %left ], [ false, %right ]
                %r = select i1 $(%c|%t|%d), $R(i8) %s, i8 $(3|%a)"""));
  }

  @Test
  void joinedStores() {
    StepCheck.of(JoinedStores::sink, Op.STORE)
        .on(
            diamond(
                "store i8 %a, ptr %p, align 1",
                "store i8 %b, ptr $(%p|%p|%q), align 1\n$(%l = load i8, ptr %q\ncall void (...) @see(i8 %l)||)",
                "%r = load $R(i8), ptr %q"));
    StepCheck.of(JoinedStores::sink, Op.STORE)
        .on(
            """
            store i8 %a, ptr %p, align 1
            br i1 %c, label %left, label %join
            left:
            %s = $(load i8, ptr %q|add i8 %b, 1)
            store i8 %s, ptr %p, align 1
            br label %join
            join:
            %r = load $R(i8), ptr %q
            """);
  }

  @Test
  void phiUsers() {
    StepCheck.of(PhiUsers::foldMirrored, Op.PHI)
        .on(
            diamond(
                "",
                "",
                """
                %s = phi i8 [ %a, %left ], [ $(%b|%b|%a), %right ]
                %t = phi i8 $([ %b, %left ], [ %a, %right ]|[ $(%a|3), %right ], [ %b, %left ])
                %r = $(add nsw|mul|sub) $R(i8) %s, %t"""));
    StepCheck.of(PhiUsers::foldTested, Op.PHI)
        .on(
            diamond(
                "%s = $(or|xor) i8 %a, 4",
                "",
                """
                %t = phi i8 [ %s, %left ], [ %b, %right ]
                %r = icmp $(eq|ne|sgt) i8 %t, $(0|0|4) ; $R(i1)"""));
  }

  private static final String CASES =
      """
      %za = zext i8 %a to i32
      %zb = zext i8 %b to i32
      switch i8 %a, label %other [ i8 0, label %first $(i8 1, label %first||) i8 2, label %second ]
      other:
      $(br label %join ; $O(, [ 2, %other ])|ret void ; $O())
      first:
      br label %join
      second:
      br label %join
      join:
      """;

  @Test
  void constantPhis() {
    StepCheck.of(ConstantPhis::narrow, Op.PHI)
        .on(CASES + "%r = phi $R(i32) [ %za, %first ], [ $(%zb|%zb|300), %second ] $O\n");
    StepCheck.of(ConstantPhis::recoverCondition, Op.PHI)
        .on(diamond("", "", "%r = phi $R(i1) [ $(true|false), %left ], [ $(true|false), %right ]"));
    StepCheck.of(ConstantPhis::recoverCondition, Op.PHI)
        .on(CASES + "%r = phi $R(i8) [ $(0|0|-1), %first ], [ $(2|2|-3), %second ] $O\n");
  }

  @Test
  void rebuiltAggregates() {
    StepCheck.of(RebuiltAggregates::reuse, Op.INSERT_VALUE)
        .on(
            diamond(
                """
                %s = load $R({ i8, i8 }), ptr %p
                %s0 = extractvalue $R %s, 0
                %s1 = extractvalue $R %s, $(1|1|0)""",
                """
                %t = load $R, ptr %q
                %t0 = extractvalue $R %t, 0
                %t1 = extractvalue $R %t, 1""",
                """
                %first = phi i8 [ %s0, %left ], [ $(%t0|%t0|%a), %right ]
                %second = phi i8 [ %s1, %left ], [ %t1, %right ]
                %half = insertvalue $R poison, i8 %first, 0
                %r = insertvalue $R %half, i8 %second, 1"""));
  }

  @Test
  void dependentCounters() {
    StepCheck.of(DependentCounters::fold, Op.PHI)
        .on(
            """
            br label %loop
            loop:
            %count = phi i8 [ $(0|0|0|1|-1), %entry ], [ %next, %loop ]
            %r = phi $R(i8) [ $(%a|%a|%b), %entry ], [ %sum, %loop ]
            call void (...) @see(i8 %r)
            %next = add i8 %count, 1
            %sum = $(add nsw|add nuw|xor|or disjoint|mul nsw|and|sub) i8 $(%next, %a|%a, %next|%count, %a)
            %again = icmp slt i8 %next, 4
            br i1 %again, label %loop, label %end
            end:
            """);
  }
}
