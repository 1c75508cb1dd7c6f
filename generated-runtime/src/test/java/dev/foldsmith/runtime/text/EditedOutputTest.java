package dev.foldsmith.runtime.text;

import static com.google.common.truth.Truth.assertThat;

import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

final class EditedOutputTest {
  private static String edit(String text, Consumer<Function> edit) {
    String output = Samples.rewrite(text, 1, edit);
    assertThat(Samples.copy(output)).isEqualTo(output);
    return output;
  }

  private static Node replace(Function function, String name, Op op, int flags) {
    Node old = Samples.named(function, name);
    Node fresh = function.create(op, old.type(), flags, null, old.operand(0)).insertBefore(old);
    fresh.inherit(old);
    old.replaceAllUsesWith(fresh);
    old.erase();
    return fresh;
  }

  @Test
  void debugRecordsFollowReplacedValuesAndAreNoUses() {
    String output =
        edit(
            Samples.load("debug.ll"),
            function -> {
              Node same = Samples.named(function, "same");
              assertThat(same.hasOneUse()).isTrue();
              same.replaceAllUsesWith(same.operand(0));
              same.erase();
              Samples.named(function, "dead").erase();
            });
    assertThat(output).contains("#dbg_value(i32 %x, !5");
    assertThat(output).contains("!DIArgList(i32 poison, i32 %x)");
    assertThat(output).contains("%r = shl i32 %x, 1, !dbg !6");
  }

  @Test
  void debugCallsFollowThemToo() {
    String text =
        """
        define void @f(i8 %x) {
          %y = add i8 %x, 0
          call void @llvm.dbg.value(metadata i8 %y, metadata !0, metadata !DIExpression()), !dbg !0
          ret void
        }
        !0 = !{}
        """;
    assertThat(edit(text, f -> Samples.named(f, "y").replaceAllUsesWith(Constants.of(Type.I8, 4))))
        .contains(
            "  call void @llvm.dbg.value(metadata i8 4, metadata !0, metadata !DIExpression()), !dbg !0\n");
  }

  @Test
  void aNewIntrinsicInheritsANameAndIsDeclared() {
    String output =
        edit(Samples.load("debug.ll"), f -> replace(f, "dead", Op.CTLZ, Flags.ZERO_POISON));
    assertThat(output).contains("%dead = call i32 @llvm.ctlz.i32(i32 %x, i1 true), !dbg !6");
    assertThat(output).endsWith("\ndeclare i32 @llvm.ctlz.i32(i32, i1)\n");
  }

  @Test
  void aLibraryCallKeepsItsCalleeUntilItBecomesAnIntrinsic() {
    String text =
        """
        define float @f(float %x) {
          %r = tail call noundef float @sinf(float noundef %x) nounwind
          ret float %r
        }
        declare float @sinf(float)
        """;
    for (boolean library : new boolean[] {true, false}) {
      String output =
          edit(
              text,
              function -> {
                CallSite site = Samples.named(function, "r").callSite();
                replace(function, "r", Op.SIN, Flags.NNAN)
                    .setCallSite(library ? site.rebuilt() : site.asIntrinsic());
              });
      assertThat(output)
          .contains(
              "%r = tail call nnan float "
                  + (library ? "@sinf(float %x) nounwind\n" : "@llvm.sin.f32(float %x)\n"));
    }
  }

  @Test
  void aValueMovedOutOfOrderGetsANameThatIsFree() {
    String text =
        """
        define i8 @f(i8 %fs.3) {
          br label %1
        1:
          %2 = add i8 %fs.3, 1
          ret i8 %2
        }
        """;
    String output = edit(text, f -> Samples.named(f, "2").insertBefore(f.entry().terminator()));
    assertThat(output).contains("  %fs2.2 = add i8 %fs.3, 1\n  br label %1\n");
    assertThat(output).contains("ret i8 %fs2.2");
  }

  @Test
  void branchesAndPhisCanBeEdited() {
    String output =
        edit(
            Samples.load("control.ll"),
            function -> {
              if (function.name().equals("loop")) {
                Node branch = function.blocks().get(1).terminator();
                branch.setBlocks(branch.successor(1), branch.successor(0));
                branch.setMetadata("prof", branch.metadata("prof").withSwappedWeights());
                function.blocks().get(2).terminator().removeIncoming(1);
                Samples.named(function, "i").removeIncoming(1);
                Samples.named(function, "more").swapOperands();
              }
            });
    assertThat(output).contains("%i = phi i32 [ 0, %entry ], [ %next, %\"the body\" ]\n");
    assertThat(output).contains("%more = icmp sgt i32 %n, %i");
    assertThat(output)
        .contains("label %0, label %\"the body\", !prof !{!\"branch_weights\", i32 1, i32 9}");
    assertThat(output).contains("label %head [\n    i32 -1, label %done\n  ]");
  }
}
