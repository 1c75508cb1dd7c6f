package dev.foldsmith.runtime.dag;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.foldsmith.runtime.dag.inspect.DagChecker;
import dev.foldsmith.runtime.dag.stages.Dag;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.Samples;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.semantics.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Rewrites of effects keep a random DAG well formed, and keep what it does. */
final class RandomDagTest {
  private static final int BYTES = 40;
  private static final String STRICT =
      "call double @llvm.experimental.constrained.%s.f64(double %s, double %s,"
          + " metadata !\"round.tonearest\", metadata !\"fpexcept.strict\") strictfp";

  private final Random random = new Random(6);
  private final StringBuilder slots = new StringBuilder();
  private final StringBuilder code = new StringBuilder();
  private final List<String> integers = new ArrayList<>();
  private final List<String> floats = new ArrayList<>();
  private int names;

  @Test
  void rewritesKeepTheOrderAndTheOutcome() {
    int copiesMoved = 0;
    int negationsAbsorbed = 0;
    for (int trial = 0; trial < 150; trial++) {
      String ir = program();
      Function rewritten = Dags.parse(ir);
      EffectFolds folds = new EffectFolds(rewritten);
      Dag dag = Dag.build(rewritten, new PlainTarget(), new RuleSet(List.of(folds)), null);
      dag.combine();
      dag.legalise();
      dag.combine();
      DagChecker.check(rewritten);
      Function plain = Dags.parse(ir);
      Dag.build(plain, new PlainTarget(), Dags.NO_RULES, null).legalise();
      assertWithMessage(ir).that(outcome(rewritten, trial)).isEqualTo(outcome(plain, trial));
      copiesMoved += folds.copiesMoved;
      negationsAbsorbed += folds.negationsAbsorbed;
    }
    assertThat(copiesMoved).isGreaterThan(50);
    assertThat(negationsAbsorbed).isGreaterThan(50);
  }

  private static List<Object> outcome(Function function, int seed) {
    Random contents = new Random(seed);
    DagRun run = new DagRun();
    for (long i = 0; i < BYTES; i++) {
      run.memory.put(i, contents.nextInt(256));
    }
    Value<Bits> start = Dags.number(Bits.of(64, 0));
    List<Value<Bits>> result = run.call(function, List.of(start, Dags.sample(Type.I64, contents)));
    run.memory.keySet().removeIf(address -> address >= BYTES);
    return List.of(result, run.memory, run.exceptions());
  }

  private String program() {
    slots.setLength(0);
    code.setLength(0);
    integers.clear();
    floats.clear();
    integers.add("%x");
    floats.add("3.0");
    for (int step = 0; step < 30; step++) {
      step();
    }
    return "define i64 @f(ptr %%p, i64 %%x) strictfp {\n%s%sret i64 %s\n}"
        .formatted(slots, code, any(integers));
  }

  private void step() {
    switch (random.nextInt(10)) {
      case 0 -> integers.add(define("load i64, ptr " + place()));
      case 1 -> code.append("store i64 " + any(integers) + ", ptr " + place() + "\n");
      case 2 ->
          integers.add(
              define(
                  any(List.of("add", "mul", "xor"))
                      + " i64 "
                      + any(integers)
                      + ", "
                      + any(integers)));
      case 3 -> floats.add(define("sitofp i64 " + any(integers) + " to double"));
      case 4 -> code.append("store double " + any(floats) + ", ptr " + place() + "\n");
      case 5 -> code.append("br label %b" + names + "\nb" + names++ + ":\n");
      case 6, 7 -> copyThroughSlot();
      default -> addNegatedProduct();
    }
  }

  /** The destination is worked out after the copy has begun, and may depend on what was copied. */
  private void copyThroughSlot() {
    String slot = "%s" + names++;
    slots.append(slot + " = alloca i64\n");
    code.append("store i64 " + any(integers) + ", ptr " + slot + "\n");
    String copy = define("load i64, ptr " + slot);
    if (random.nextInt(4) == 0) {
      integers.add(copy);
    }
    maybeInterrupt();
    String place = place();
    code.append("store i64 " + copy + ", ptr " + place + "\n");
  }

  private void addNegatedProduct() {
    String product = define(STRICT.formatted("fmul", define("fneg double " + any(floats)), "0.1"));
    maybeInterrupt();
    floats.add(define(STRICT.formatted("fadd", any(floats), product)));
  }

  private void maybeInterrupt() {
    if (random.nextInt(3) == 0) {
      step();
    }
  }

  private String place() {
    return define("getelementptr i8, ptr %p, i64 " + define("and i64 " + any(integers) + ", 31"));
  }

  private String define(String instruction) {
    String name = "%v" + names++;
    code.append(name + " = " + instruction + "\n");
    return name;
  }

  private String any(List<String> choices) {
    return Samples.pick(choices, random);
  }
}
