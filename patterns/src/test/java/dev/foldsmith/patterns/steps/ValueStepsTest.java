package dev.foldsmith.patterns.steps;

import dev.foldsmith.runtime.combine.values.AnnotatedCalls;
import dev.foldsmith.runtime.combine.values.DemandedBits;
import dev.foldsmith.runtime.combine.values.OperandOrder;
import dev.foldsmith.runtime.combine.values.Resizing;
import dev.foldsmith.runtime.combine.values.SelectArms;
import dev.foldsmith.runtime.ir.Op;
import org.junit.jupiter.api.Test;

final class ValueStepsTest {
  @Test
  void operandOrder() {
    StepCheck.of(OperandOrder::canonicalise, Op.ICMP, Op.ADD)
        .on(
            """
            %s = add nsw i8 $(3|%a), %b
            %r = icmp $(ult|sge|eq) i8 $(7|%a), %s ; $R(i1)
            """);
  }

  @Test
  void demandedBits() {
    StepCheck.of(
            (node, editor) -> new DemandedBits(editor).simplify(node),
            Op.AND,
            Op.OR,
            Op.SHL,
            Op.LSHR,
            Op.ASHR,
            Op.TRUNC)
        .onRandomFunctions(RandomFunction.Topic.MASKS);
  }

  @Test
  void resizing() {
    StepCheck.of(Resizing::absorb, Op.TRUNC, Op.ZEXT, Op.SEXT)
        .onRandomFunctions(RandomFunction.Topic.CASTS);
  }

  @Test
  void selectArms() {
    StepCheck.of((node, editor) -> new SelectArms(editor).simplify(node), Op.SELECT, Op.AND, Op.OR)
        .on(
            """
            %test = icmp $(eq|ne|ult) i8 %a, $(0..3)
            %s = $(add nuw|shl nsw|and|sub) i8 %a, $(1..3|%b)
            %inner = icmp $(eq|ugt) i8 $(%a|%s), $(0..4)
            %t = select i1 %inner, i8 %s, i8 %b
            %r = $(select i1 %test, $R(i8) $(%s|%t|0..4), i8 $(%s|%t|%b)|$(and|or) $R(i1) %test, %inner)
            """);
  }

  @Test
  void annotatedCalls() {
    StepCheck.of(
            (select, editor) -> {
              // Stands for a rule that is proved of the operation without its annotation.
              AnnotatedCalls.stripIfExposed(select, select.operand(2));
              editor.replace(select, select.operand(2));
            },
            Op.SELECT)
        .on(
            """
            %count = call $(range(i8 0, 8)|) i8 @llvm.$(cttz|ctlz).i8(i8 %a, i1 false)
            %test = icmp eq i8 %a, 0
            %r = select i1 %test, $R(i8) 8, i8 %count
            """);
  }
}
