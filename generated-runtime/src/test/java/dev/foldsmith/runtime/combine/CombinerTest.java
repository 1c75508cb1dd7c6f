package dev.foldsmith.runtime.combine;

import static com.google.common.truth.Truth.assertThat;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.RuleObserver;
import dev.foldsmith.runtime.rules.RulePack;
import dev.foldsmith.runtime.rules.RuleSet;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** How the combiner runs packs. */
final class CombinerTest {
  private static final String SUM =
      """
      define i8 @f(i8 %x, i8 %y) {
        %sum = add i8 %x, %y, !dbg !0
        ret i8 %sum
      }
      !0 = !{}
      """;

  private static StubPack turn(String name, int size, Op from, Op to) {
    return new StubPack(
        name,
        size,
        node -> node.op() == from,
        (node, rewriter) ->
            rewriter.build(
                to, node.type(), Flags.NSW | Flags.NNAN, node.operand(0), node.operand(1)));
  }

  private static StubPack unguard() {
    return new StubPack(
        "unguard", 3, node -> node.op() == Op.SELECT, (node, rewriter) -> node.operand(2));
  }

  private static String fold(String text, RulePack... packs) throws IOException {
    return Modules.fold(text, Pass.INSTCOMBINE, new RuleSet(List.of(packs)));
  }

  @Test
  void aReplacementTakesTheNameAndLocationAndOnlyFlagsThatFit() throws IOException {
    assertThat(fold(SUM, turn("a", 1, Op.ADD, Op.SUB)))
        .contains("%sum = sub nsw i8 %x, %y, !dbg !0");
  }

  @Test
  void theLargerRuleWinsInAnyOrderOfPacks() throws IOException {
    StubPack small = turn("small", 1, Op.ADD, Op.SUB);
    StubPack large = turn("large", 2, Op.ADD, Op.XOR);
    assertThat(fold(SUM, small, large)).contains("xor i8");
    assertThat(fold(SUM, large, small)).contains("xor i8");
  }

  @Test
  void aChangeRoundALoopReachesAValueThatWasAlreadyTried() throws IOException {
    StubPack deep =
        new StubPack(
            "deep",
            4,
            node -> node.op() == Op.SHL,
            (node, rewriter) -> {
              Node phi = node.operand(0).operand(0);
              boolean isEven = rewriter.facts().answer(Analysis.ZEROS, phi).testBit(0);
              return isEven ? node.operand(0) : node;
            });
    StubPack four =
        new StubPack(
            "four", 1, node -> node.op() == Op.ADD, (node, rewriter) -> Constants.of(Type.I8, 4));
    String folded =
        fold(
            """
            define void @f(i8 %x, ptr %p) {
            entry:
              br label %loop
            loop:
              %i = phi i8 [ 0, %entry ], [ %next, %loop ]
              %near = mul i8 %i, %x
              %far = shl i8 %near, 1
              store volatile i8 %far, ptr %p
              %next = add i8 %i, %x
              br label %loop
            }
            """,
            deep, four);
    assertThat(folded).contains("store volatile i8 %near");
  }

  @Test
  void aNullTestIsTriedAgainOnceItsPointerHasFewerUses() throws IOException {
    String text =
        "define i1 @f(ptr %p) {\n  store i8 0, ptr %p\n  %test = icmp ne ptr %p, null\n"
            + "  store i8 0, ptr %p\n".repeat(100)
            + "  ret i1 %test\n}\n";
    assertThat(Modules.fold(text)).contains("ret i1 true");
  }

  @Test
  void aDisabledRuleGivesWayToTheNext() throws IOException {
    RuleSet rules =
        new RuleSet(List.of(turn("small", 1, Op.ADD, Op.SUB), turn("large", 2, Op.ADD, Op.XOR)))
            .without(rule -> rule.rule().equals("large"));
    assertThat(Modules.fold(SUM, Pass.INSTCOMBINE, rules)).contains("sub nsw i8");
  }

  @Test
  void runningOutOfFuelNamesOnlyTheLoop() {
    RuleSet rules =
        new RuleSet(
            List.of(
                turn("enter", 1, Op.ADD, Op.OR),
                turn("there", 1, Op.OR, Op.XOR),
                turn("back", 1, Op.XOR, Op.OR)));
    assertThat(Combiner.run(Modules.read(SUM).function("f"), Pass.INSTCOMBINE, rules, null))
        .containsExactly("Stub.back", "Stub.there");
  }

  @Test
  void stepsThatUndoEachOtherRunOutOfFuelToo() {
    // Like a step, it changes the node and fires no rule. Branches then changes it back.
    StubPack meddler =
        new StubPack(
            "meddler",
            1,
            node -> {
              node.setPredicate(Predicate.NE);
              return false;
            },
            (node, rewriter) -> node);
    String text =
        """
        define i8 @f(i8 %x, i8 %y) {
          %same = icmp eq i8 %x, %y
          br i1 %same, label %yes, label %no
        yes:
          ret i8 0
        no:
          ret i8 1
        }
        """;
    RuleSet rules = new RuleSet(List.of(meddler));
    assertThat(Combiner.run(Modules.read(text).function("f"), Pass.INSTCOMBINE, rules, null))
        .containsExactly("a step on icmp");
  }

  @Test
  void anExplainedRuleLearnsWhichCameFirst() {
    List<String> reasons = new ArrayList<>();
    RuleObserver observer =
        new RuleObserver() {
          @Override
          public boolean isExplaining() {
            return true;
          }

          @Override
          public boolean explains(RuleCase rule) {
            return rule.rule().equals("small");
          }

          @Override
          public void missed(RuleCase rule, Node root, int step, String why) {
            reasons.add(root.op() + ": " + why);
          }
        };
    RuleSet rules =
        new RuleSet(List.of(turn("small", 1, Op.ADD, Op.SUB), turn("large", 2, Op.ADD, Op.XOR)));
    Combiner.run(Modules.read(SUM).function("f"), Pass.INSTCOMBINE, rules, observer);
    assertThat(reasons).containsAtLeast("ADD: Stub.large comes first", "XOR: no match");
  }

  @Test
  void aRebuiltCallKeepsItsCalleeAndDropsWhatDescribesValues() throws IOException {
    StubPack even =
        new StubPack(
            "even",
            2,
            node -> node.op() == Op.COS && node.operand(0).op() == Op.FNEG,
            (node, rewriter) -> rewriter.rebuild(node, node.flags(), node.operand(0).operand(0)));
    String folded =
        fold(
            """
            declare float @cosf(float)
            define void @f(float %x) {
              %minus = fneg float %x
              %y = tail call ninf float @cosf(float nofpclass(ninf) %minus) nounwind
              ret void
            }
            """,
            even);
    assertThat(folded)
        .contains("{\n  %y = tail call ninf float @cosf(float %x) nounwind\n  ret void");
  }

  @Test
  void aCallOfTheLibraryThatComesOutFromBehindASelectLosesItsClasses() throws IOException {
    String folded =
        fold(
            """
            declare float @sqrtf(float)
            define float @f(float %x) {
              %none = fcmp oeq float %x, 0.0
              %root = call nofpclass(zero) float @sqrtf(float %x)
              %result = select i1 %none, float %x, float %root
              ret float %result
            }
            """,
            unguard());
    assertThat(folded).contains("%root = call float @sqrtf(float %x)\n  ret float %root");
  }

  @Test
  void aCalleeThatAFoldRevealsBringsItsAttributes() throws IOException {
    String folded =
        fold(
            """
            @text = constant [2 x i8] c"a\\00"
            @measure = constant ptr @strlen
            declare i64 @strlen(ptr) nobuiltin
            define i64 @f() {
              %callee = load ptr, ptr @measure
              %length = call i64 %callee(ptr @text)
              ret i64 %length
            }
            """);
    assertThat(folded).contains("%length = call i64 @strlen(ptr @text)");
  }

  @Test
  void aCallThatComesOutFromBehindASelectLosesItsRange() throws IOException {
    String folded =
        fold(
            """
            define i8 @f(i8 %x) {
              %none = icmp eq i8 %x, 0
              %count = call range(i8 1, 9) i8 @llvm.ctpop.i8(i8 %x)
              %result = select i1 %none, i8 0, i8 %count
              ret i8 %result
            }
            """,
            unguard());
    assertThat(folded).contains("%count = call i8 @llvm.ctpop.i8(i8 %x)\n  ret i8 %count");
  }
}
