package dev.foldsmith.runtime.dag;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.foldsmith.runtime.dag.inspect.DagChecker;
import dev.foldsmith.runtime.dag.stages.Dag;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class DagTest {
  private static String combined(String ir) {
    Function function = Dags.parse(ir);
    Dag dag = Dag.build(function, new PlainTarget(), Dags.NO_RULES, null);
    dag.combine();
    DagChecker.check(function);
    return dag.toText().replaceAll("t\\d+", "t");
  }

  @Test
  void pointersBecomeSharedArithmeticAndHintsGo() {
    assertThat(
            combined(
                """
                @g = global [4 x i32] zeroinitializer
                define ptr @f(ptr %p, i32 %i) {
                entry:
                  call void @llvm.assume(i1 true)
                  %a = getelementptr {i64, [3 x i32]}, ptr %p, i64 1, i32 1, i32 %i
                  %b = getelementptr {i64, [3 x i32]}, ptr %p, i64 1, i32 1, i32 %i
                  store ptr getelementptr (i8, ptr @g, i64 4), ptr %a
                  store ptr undef, ptr %b
                  br i1 true, label %live, label %dead
                dead:
                  br label %live
                live:
                  %r = phi ptr [null, %entry], [%a, %dead]
                  ret ptr %r
                }
                """))
        .isEqualTo(
            """
            dag @f(t: i64, t: i32) {
            %entry:
              t: i64 = sext t
              t: i64 = shl t, 2
              t: i64 = add t, t
              t: i64 = add t, 28
              t: i64 = add @g, 4
              t = store t, t ; after entry
              t = store 0, t ; after t
              t = br %live ; after t
            %live:
              t = ret 0 ; after entry
            }
            """);
  }

  @Test
  void aBranchWithOneDestinationLeavesOneInput() {
    assertThat(
            combined(
                """
                define i8 @f(i1 %c, i8 %x) {
                  br i1 %c, label %both, label %both
                both:
                  %r = phi i8 [%x, %0], [%x, %0]
                  %s = phi i8 [1, %0], [1, %0]
                  ret i8 %s
                }
                """))
        .endsWith("t = br %both ; after entry\n%both:\n  t = ret 1 ; after entry\n}\n");
  }

  @Test
  void aSharedNodeKeepsTheFlagsThatBothHave() {
    String text =
        combined(
            """
            define i8 @f(i8 %x) {
              %a = add nuw nsw i8 %x, 1
              %b = add nsw i8 %x, 1
              %r = mul i8 %a, %b
              ret i8 %r
            }
            """);
    assertThat(text).contains("add nsw t, 1");
    assertThat(text).doesNotContain("nuw");
  }

  @Test
  void splitValuesCrossCallsAsPartsWithTheirTypes() {
    Function function =
        Dags.legalised(
            """
            declare {ptr, i65} @g(...)
            define i65 @f(<2 x float> %v) personality ptr @g {
            entry:
              %r = invoke {ptr, i65} (...) @g(i8 1, <2 x float> %v, i128 2) to label %ok unwind label %pad
            ok:
              %same = phi {ptr, i65} [%r, %entry]
              %wide = extractvalue {ptr, i65} %same, 1
              ret i65 %wide
            pad:
              %e = landingpad {ptr, i32} cleanup
              resume {ptr, i32} %e
            }
            """);
    Node invoke = function.entry().terminator();
    assertThat(Arrays.stream(Nodes.operands(invoke)).map(Node::type).toList())
        .containsExactly(Type.I8, Type.FLOAT, Type.FLOAT, Type.I64, Type.I64, Type.I64)
        .inOrder();
    assertThat(invoke.argumentCount()).isEqualTo(3);
    assertThat(Parts.argumentType(invoke, 2)).isEqualTo(Type.I128);
    Node ret = Dags.nodes(function, Op.RET).get(0);
    assertThat(Arrays.stream(Nodes.operands(ret)).map(Parts::index).toList())
        .containsExactly(1, 2)
        .inOrder();
    assertThat(ret.operand(0).block()).isSameInstanceAs(invoke.successor(0));
    assertThat(Dags.nodes(function, Op.RESUME).get(0).operandCount()).isEqualTo(2);
  }

  @Test
  void theTargetSeesWideLanesWholeAndItsCallsAreSplit() {
    Target library =
        new PlainTarget() {
          @Override
          public @Nullable Node expand(Node node, DagBuilder builder) {
            return node.op() == Op.UDIV && node.type() == Type.I128
                ? builder.call("divide", Type.I128, node.operand(0), node.operand(1))
                : null;
          }
        };
    Function function =
        Dags.legalised(
            "define T @f(T %a, T %b) {\n%r = udiv T %a, %b\nret T %r\n}".replace("T", "<2 x i100>"),
            library);
    assertThat(Dags.nodes(function, Op.CALL).stream().map(Node::operandCount).toList())
        .containsExactly(5, 5);
  }

  @Test
  void whatCannotBeCompiledIsNamedWithItsFunctionAndPlace() {
    String ir = "define i8 @f(i8 %x) {\n  %y = add i8 %x, 1\n  ret i8 %y\n}";
    Dag dag = Dag.build(Dags.parse(ir), new PlainTarget(), Dags.NO_RULES, null);
    UnsupportedConstructException error =
        assertThrows(UnsupportedConstructException.class, dag::select);
    assertThat(error).hasMessageThat().isEqualTo("cannot compile add of i8 in @f");
    assertThat(error.position()).isEqualTo(ir.indexOf("%y"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"<vscale x 2 x i8>", "ptr addrspace(256)", "ppc_fp128", "[99999999999 x i8]"})
  void typesThatNoDagHoldsAreRefused(String type) {
    String ir = "define void @f(" + type + " %x) {\nret void\n}";
    assertThat(assertThrows(UnsupportedConstructException.class, () -> Dags.legalised(ir)))
        .hasMessageThat()
        .contains(type + " in @f");
  }

  @Test
  void namesStayTextInAGraph() {
    Function function = Dags.parse("define void @f() {\n\"a\\22];&lt;\\5CN\":\nret void\n}");
    assertThat(Dag.build(function, new PlainTarget(), Dags.NO_RULES, null).toDot())
        .contains("label=\"%\\\"a\\\\22];&amp;lt;\\\\5CN\\\"\";");
  }

  @Test
  void theCheckerFindsACycle() {
    Function function =
        Dags.legalised(
            "define i8 @f(ptr %p) {\n%q = load ptr, ptr %p\n%x = load i8, ptr %q\nret i8 %x\n}");
    List<Node> loads = Dags.nodes(function, Op.LOAD);
    loads.get(1).insertBefore(loads.get(0));
    assertThat(assertThrows(IllegalStateException.class, () -> DagChecker.check(function)))
        .hasMessageThat()
        .contains("uses a value that does not come before it");
  }
}
