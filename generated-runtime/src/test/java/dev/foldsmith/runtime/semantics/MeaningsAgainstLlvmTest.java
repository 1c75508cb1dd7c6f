package dev.foldsmith.runtime.semantics;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.foldsmith.runtime.Llvm;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.Rounding;
import dev.foldsmith.runtime.number.Samples;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/**
 * LLVM's constant folder, and the code that it compiles, must give a result that the meaning
 * allows. {@link AxiomsTest} judges the axiomatic operations, and {@link InterpreterTest} ties each
 * view to the operation that it is a view of. {@link DagMeaningsTest} does the like for those that
 * only the back end makes.
 */
@Tag("llvm")
final class MeaningsAgainstLlvmTest {
  private static final List<Rounding> HARDWARE_ROUNDINGS = List.of(Rounding.values()).subList(0, 4);

  private final Random random = new Random(6);
  private final Map<Op, Integer> comparisons = new EnumMap<>(Op.class);
  private final Map<String, String> disagreements = new TreeMap<>();

  private record Case(Snippet snippet, Function function, List<Bits> arguments, Rounding rounding) {
    Runs.Result usual() {
      return run(new ConcreteMachine(modes() & 3, modes() >> 2, rounding));
    }

    Set<Runs.Result> allowed() {
      return EveryChoice.results(modes() & 3, modes() >> 2, rounding, this::run);
    }

    boolean allows(Predicate<Runs.Result> matches) {
      return matches.test(usual()) || allowed().stream().anyMatch(matches);
    }

    boolean isDefined() {
      return usual().bits().signum() >= 0;
    }

    private int modes() {
      return function.denormalModes(FloatFormat.FLOAT);
    }

    private Runs.Result run(ConcreteMachine machine) {
      return Runs.call(machine, function, arguments);
    }
  }

  @Test
  void everyOperationAgreesWithLlvm() {
    List<Snippet> plain = Snippets.all("tonearest");
    List<Snippet> folded = new ArrayList<>(plain);
    for (Snippet snippet : plain) {
      if (llvmFlushes(snippet.op()) && snippet.operands().get(0) == Type.FLOAT) {
        folded.add(snippet.with("\"denormal-fp-math\"=\"preserve-sign,positive-zero\""));
        folded.add(snippet.with("\"denormal-fp-math\"=\"positive-zero,ieee\""));
      }
    }
    // LLVM 22's folder misplaces bits where neither lane width divides the other; its code is
    // right.
    folded.removeIf(snippet -> snippet.body().contains("bitcast <2 x i12>"));
    compareWithFolder(folded);
    compareWithProcessor(Snippets.all("dynamic").stream().filter(s -> runsNatively(s)).toList());

    assertThat(disagreements).isEmpty();
    for (Op op : Op.values()) {
      if (Snippets.covers(op)) {
        assertWithMessage("comparisons of %s", op)
            .that(comparisons.getOrDefault(op, 0))
            .isAtLeast(50);
      }
    }
  }

  /** Its folder heeds the denormal modes for these alone. */
  private static boolean llvmFlushes(Op op) {
    return Stream.of(Op.FADD, Op.FSUB, Op.FMUL, Op.FDIV, Op.FREM, Op.FCMP).anyMatch(op::equals);
  }

  /** Not every runtime library has {@code bfloat}'s helpers, and LLVM 22 crashes on a few more. */
  private static boolean runsNatively(Snippet snippet) {
    Type type = snippet.result();
    boolean crashes =
        switch (snippet.op()) {
          case CANONICALIZE -> type.isVector();
          case MINIMUM, MAXIMUM -> type.width() > Long.SIZE;
          case STRICT_FREM -> type == Type.HALF;
          default -> false;
        };
    // It also compiles a signalling test for NaN on fp128 into a quiet one.
    boolean staysQuiet = snippet.op() == Op.STRICT_FCMPS && snippet.operands().contains(Type.FP128);
    return !crashes
        && !staysQuiet
        && type != Type.BFLOAT
        && !snippet.operands().contains(Type.BFLOAT);
  }

  private List<Case> cases(Snippet snippet, int count, List<Rounding> roundings) {
    Function function = Runs.parse(snippet.onWords("f"));
    List<Case> cases = new ArrayList<>();
    for (List<Bits> arguments : snippet.inputs(count, random)) {
      Rounding rounding =
          snippet.op().isStrict() ? Samples.pick(roundings, random) : Rounding.NEAREST_EVEN;
      if (!givesMinnumASignallingNaN(snippet, arguments) && !maySignalOrNot(snippet, arguments)) {
        cases.add(new Case(snippet, function, arguments, rounding));
      }
    }
    return cases;
  }

  /**
   * IEEE 754 leaves open whether zero times infinity plus NaN is invalid. The model follows SSE.
   */
  private static boolean maySignalOrNot(Snippet snippet, List<Bits> arguments) {
    if (snippet.op() != Op.STRICT_FMA || !snippet.result().isFloat()) {
      return false;
    }
    FloatFormat format = snippet.result().format();
    Bits hasInfinity = format.isInfinite(arguments.get(0)).or(format.isInfinite(arguments.get(1)));
    return hasInfinity.and(format.isNaN(arguments.get(2))).isTrue();
  }

  /** The model takes it as quiet, by design, where LLVM 22 may give NaN. */
  private static boolean givesMinnumASignallingNaN(Snippet snippet, List<Bits> arguments) {
    return anyMinnumLane(
        snippet, arguments, (format, a, b) -> format.isSignalling(a).or(format.isSignalling(b)));
  }

  /** LLVM 22's reference and folder put -0.0 below +0.0, but its x86 code does not. */
  private static boolean givesMinnumTwoZeros(Case each) {
    return anyMinnumLane(
        each.snippet(), each.arguments(), (format, a, b) -> format.isZero(a.or(b)));
  }

  private interface LaneTest {
    Bits holds(FloatFormat format, Bits a, Bits b);
  }

  private static boolean anyMinnumLane(Snippet snippet, List<Bits> arguments, LaneTest test) {
    if (snippet.op() != Op.MINNUM && snippet.op() != Op.MAXNUM) {
      return false;
    }
    FloatFormat format = snippet.result().format();
    for (int low = 0; low < arguments.get(0).width(); low += format.width()) {
      int high = low + format.width() - 1;
      Bits a = arguments.get(0).extract(high, low);
      if (test.holds(format, a, arguments.get(1).extract(high, low)).isTrue()) {
        return true;
      }
    }
    return false;
  }

  private void compareWithFolder(List<Snippet> snippets) {
    List<Case> cases = new ArrayList<>();
    snippets.forEach(snippet -> cases.addAll(cases(snippet, 40, List.of(Rounding.NEAREST_EVEN))));
    StringBuilder module = new StringBuilder();
    for (int i = 0; i < cases.size(); i++) {
      module.append(cases.get(i).snippet().onConstants("f" + i, cases.get(i).arguments()));
    }
    List<String> returned =
        Llvm.run("opt", module.toString(), "-S", "-passes=instsimplify")
            .lines()
            .filter(line -> line.startsWith("  ret "))
            .map(line -> line.split(" ", 5)[4])
            .toList();
    assertThat(returned).hasSize(cases.size());
    for (int i = 0; i < cases.size(); i++) {
      Case each = cases.get(i);
      String text = returned.get(i).replace("true", "1").replace("false", "0");
      if (text.equals("poison") || text.equals("undef")) {
        judge("folded", each, !each.isDefined(), text);
      } else if (text.matches("-?\\d+") && each.isDefined()) {
        BigInteger bits =
            Bits.of(Snippet.size(each.snippet().result()), new BigInteger(text)).unsignedValue();
        judge("folded", each, each.allows(result -> result.bits().equals(bits)), bits.toString(16));
      } else if (text.matches("-?\\d+")) {
        boolean anythingGoes =
            each.usual().bits().equals(Runs.UNDEFINED) || mayBeIgnored(each.snippet());
        judge("folded", each, anythingGoes, "a number");
      }
    }
  }

  /** LLVM need not turn a broken flag into poison, nor carry a poison lane through a bitcast. */
  private static boolean mayBeIgnored(Snippet snippet) {
    return snippet.result().isVector()
        || snippet.body().matches(".* (nuw|nsw|exact|disjoint|nneg|samesign|nnan|ninf) .*");
  }

  private void compareWithProcessor(List<Snippet> snippets) {
    NativeRun run = new NativeRun();
    List<Case> cases = new ArrayList<>();
    for (Snippet snippet : snippets) {
      List<Case> defined =
          cases(snippet, snippet.op().isStrict() ? 300 : 100, HARDWARE_ROUNDINGS).stream()
              .filter(each -> each.isDefined() && !givesMinnumTwoZeros(each))
              .toList();
      cases.addAll(defined);
      run.add(
          snippet,
          defined.stream().map(c -> new NativeRun.Call(c.arguments(), c.rounding())).toList());
    }
    List<NativeRun.Result> results = run.run();
    for (int i = 0; i < cases.size(); i++) {
      Case each = cases.get(i);
      NativeRun.Result actual = results.get(i);
      int exceptions = each.snippet().op().isStrict() ? actual.exceptions() : 0;
      boolean agrees = each.allows(new Runs.Result(actual.bits(), exceptions)::equals);
      judge("run", each, agrees, actual.bits().toString(16) + " raising " + exceptions);
    }
  }

  private void judge(String how, Case each, boolean agrees, String actual) {
    comparisons.merge(each.snippet().op(), 1, Integer::sum);
    if (!agrees) {
      disagreements.putIfAbsent(
          "\n" + how + " " + each.snippet().body() + each.snippet().attributes(),
          "%s %s gave %s, not %s"
              .formatted(
                  each.arguments().stream().map(x -> x.unsignedValue().toString(16)).toList(),
                  each.rounding(),
                  actual,
                  each.allowed().stream()
                      .map(result -> result.bits().toString(16) + " raising " + result.exceptions())
                      .toList()));
    }
  }
}
