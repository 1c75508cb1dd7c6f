package dev.foldsmith.runtime.semantics;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.foldsmith.runtime.ir.DenormalModes;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.Rounding;
import dev.foldsmith.runtime.number.Samples;
import dev.foldsmith.runtime.text.IrWriter;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;

final class ConstantFolderTest {
  /** Folds what it can, and says whether only the return is left. */
  private static boolean foldAll(Function function) {
    for (Node node = function.entry().first(); !node.isTerminator(); ) {
      Node next = node.next();
      Node folded = ConstantFolder.fold(function, node);
      if (folded != null) {
        node.replaceAllUsesWith(folded);
        node.erase();
      }
      node = next;
    }
    return function.entry().first().isTerminator();
  }

  private static String module(String type, String instruction, String attributes) {
    return "@g = global i8 0\ndefine %s @f() %s {\n%%r = %s\nret %s %%r\n}"
        .formatted(type, attributes, instruction, type);
  }

  private static String fold(String type, String instruction, String attributes) {
    Function function = Runs.parse(module(type, instruction, attributes));
    if (!foldAll(function)) {
      return "unfolded";
    }
    String ret = IrWriter.toString(function, function.entry().terminator()).strip();
    return ret.substring(("ret " + type + " ").length());
  }

  private static String fold(String type, String instruction) {
    return fold(type, instruction, "");
  }

  private static Set<Runs.Result> results(Function function, int in, int out, Rounding rounding) {
    return EveryChoice.results(in, out, rounding, m -> Runs.call(m, function, List.of()));
  }

  private static void assertRefines(Set<Runs.Result> after, Set<Runs.Result> before, String text) {
    if (before.stream().allMatch(result -> result.bits().signum() >= 0)) {
      assertWithMessage(text).that(before).containsAtLeastElementsIn(after);
    }
  }

  @Test
  void foldsEveryOperationToOneOfItsResults() {
    Random random = new Random(7);
    for (Snippet snippet : Snippets.all("upward")) {
      for (List<Bits> arguments : snippet.inputs(4, random)) {
        String text = snippet.onConstants("f", arguments);
        Function function = Runs.parse(text);
        Set<Runs.Result> before = results(function, 0, 0, Rounding.UPWARD);
        boolean mayStay =
            snippet.body().contains(" ptr") || before.iterator().next().exceptions() != 0;
        assertWithMessage(text).that(foldAll(function) || mayStay).isTrue();
        assertRefines(results(function, 0, 0, Rounding.UPWARD), before, text);
      }
    }
  }

  @Test
  void aFoldHoldsInEveryModeThatTheFunctionAllows() {
    Random random = new Random(8);
    for (Snippet snippet : Snippets.all("dynamic")) {
      if (snippet.operands().get(0) == Type.HALF) {
        for (List<Bits> arguments : snippet.inputs(16, random)) {
          String text =
              snippet.with("\"denormal-fp-math\"=\"dynamic\"").onConstants("f", arguments);
          Function original = Runs.parse(text);
          Function folded = Runs.parse(text);
          foldAll(folded);
          for (int mode = DenormalModes.IEEE; mode < DenormalModes.DYNAMIC; mode++) {
            Rounding rounding = Samples.pick(List.of(Rounding.values()), random);
            int out = random.nextInt(3);
            assertRefines(
                results(folded, mode, out, rounding), results(original, mode, out, rounding), text);
          }
        }
      }
    }
  }

  @Test
  void aFoldOfUndefOrPoisonGivesOnlyWhatTheOperationCould() {
    List<String> values = List.of("undef", "poison", "0", "1", "-2", "-1");
    Set<Op> tried = new HashSet<>();
    for (Snippet snippet : Snippets.all("dynamic")) {
      Type type = snippet.operands().get(0);
      boolean isIntegerOp = snippet.op().signature().name().startsWith("INT_");
      if (type == Type.I32 && isIntegerOp) {
        tried.add(snippet.op());
        String result = snippet.result().toString().replace("i32", "i2");
        for (int i = 0; i < values.size() * values.size(); i++) {
          String body =
              snippet
                  .body()
                  .replace("i32", "i2")
                  .replace("%a", values.get(i % values.size()))
                  .replace("%b", values.get(i / values.size()))
                  .replace("%c", values.get(i % 5));
          String text = "define %s @f() {\n%s\nret %s %%r\n}".formatted(result, body, result);
          Function function = Runs.parse(text);
          Set<Runs.Result> before = results(function, 0, 0, Rounding.NEAREST_EVEN);
          assertWithMessage(text).that(foldAll(function)).isTrue();
          assertRefines(results(function, 0, 0, Rounding.NEAREST_EVEN), before, text);
        }
      }
    }
    assertThat(tried).containsAtLeast(Op.MUL, Op.ICMP, Op.FSHL, Op.SADD_WITH_OVERFLOW);
  }

  @Test
  void poisonSpreadsOnlyWhereTheMeaningSaysSo() {
    Random random = new Random(9);
    for (Snippet snippet : Snippets.all("dynamic")) {
      for (int i = 0; i < snippet.operands().size(); i++) {
        String name = " %" + "abc".charAt(i);
        Snippet poisoned =
            new Snippet(
                snippet.op(),
                snippet.result(),
                snippet.operands(),
                snippet.body().replace(name, " poison"));
        Function original = Runs.parse(poisoned.onWords("f"));
        Function folded = Runs.parse(poisoned.onWords("f"));
        foldAll(folded);
        List<Bits> arguments = snippet.inputs(1, random).get(0);
        BigInteger before = Runs.call(new ConcreteMachine(), original, arguments).bits();
        if (before.signum() >= 0) {
          assertThat(Runs.call(new ConcreteMachine(), folded, arguments).bits()).isEqualTo(before);
        }
      }
    }
  }

  @Test
  void undefinedBehaviourBecomesPoison() {
    assertThat(fold("i8", "udiv i8 1, 0")).isEqualTo("poison");
    assertThat(fold("i8", "srem i8 -128, -1")).isEqualTo("poison");
    assertThat(fold("i8", "add nuw i8 -1, 1")).isEqualTo("poison");
  }

  @Test
  void undefStaysWhereAnyResultIsPossible() {
    assertThat(fold("i8", "add i8 undef, 3")).isEqualTo("undef");
    assertThat(fold("i8", "mul i8 undef, 2")).isEqualTo("0");
    assertThat(fold("i16", "zext i8 undef to i16")).isEqualTo("0");
    assertThat(fold("i8", "freeze i8 undef")).isEqualTo("0");
    assertThat(fold("double", "fadd double undef, 1.0")).isEqualTo("0x7FF8000000000000");
  }

  @Test
  void lanesAndMembersAreKeptApart() {
    assertThat(fold("<3 x i8>", "add <3 x i8> <i8 1, i8 poison, i8 undef>, splat (i8 2)"))
        .isEqualTo("<i8 3, i8 poison, i8 undef>");
    assertThat(fold("<2 x i16>", "bitcast <4 x i8> <i8 1, i8 1, i8 poison, i8 0> to <2 x i16>"))
        .isEqualTo("<i16 257, i16 poison>");
    assertThat(fold("{ i8, ptr }", "insertvalue { i8, ptr } undef, ptr @g, 1"))
        .isEqualTo("{ i8 undef, ptr @g }");
    assertThat(fold("<vscale x 2 x i8>", "sub <vscale x 2 x i8> splat (i8 5), splat (i8 2)"))
        .isEqualTo("splat (i8 3)");
  }

  @Test
  void onlyNullIsKnownAmongPointers() {
    assertThat(fold("i1", "icmp eq ptr null, null")).isEqualTo("true");
    assertThat(fold("ptr", "inttoptr i64 0 to ptr")).isEqualTo("null");
    assertThat(fold("ptr", "inttoptr i64 8 to ptr")).isEqualTo("unfolded");
    assertThat(fold("i64", "ptrtoint ptr @g to i64")).isEqualTo("unfolded");
  }

  @Test
  void denormalsAreFlushedAsDeclared() {
    String halved = "fmul half 0xH8400, 0xH3800";
    assertThat(fold("half", halved)).isEqualTo("0xH8200");
    assertThat(fold("half", halved, "denormal_fpenv(preservesign|ieee)")).isEqualTo("0xH8000");
    assertThat(fold("half", halved, "denormal_fpenv(dynamic)")).isEqualTo("unfolded");
  }

  @Test
  void whatDependsOnTheMachineStays() {
    String strict =
        "call double @llvm.experimental.constrained.fdiv.f64(double 1.0, double 3.0,"
            + " metadata !\"round.%s\", metadata !\"fpexcept.%s\") strictfp";
    assertThat(fold("double", strict.formatted("upward", "ignore"), "strictfp"))
        .isEqualTo("0x3FD5555555555556");
    assertThat(fold("double", strict.formatted("upward", "strict"), "strictfp"))
        .isEqualTo("unfolded");
    assertThat(fold("double", strict.formatted("dynamic", "ignore"), "strictfp"))
        .isEqualTo("unfolded");
    assertThat(fold("double", "call double @llvm.sin.f64(double 1.0)")).isEqualTo("unfolded");
  }
}
