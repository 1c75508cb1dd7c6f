package dev.foldsmith.patterns.steps;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.patterns.StandardRules;
import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.combine.Combiner;
import dev.foldsmith.runtime.combine.Editor;
import dev.foldsmith.runtime.combine.Pass;
import dev.foldsmith.runtime.combine.Worklist;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.IrWriter;
import dev.foldsmith.runtime.text.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Runs a step on random functions, first alone and then within the whole combiner. Each result must
 * refine the original, the step alone must change some of them, and the combiner must settle.
 */
final class StepCheck {
  private static final int FUNCTIONS = Integer.getInteger("functions", 120);
  private static final int RUNS = 10;
  private static final RuleSet RULES = new RuleSet(List.of(new StandardRules()));

  /** {@code $Z} is the integer as wide as a pointer. */
  private static final String HEAD =
      """
      target datalayout = "$(e|e|E)-n8:16:32:64$(-p:32:32|)"
      declare void @see(...)
      """;

  private static final String SIGNATURE =
      """
      define void @f(i8 %a, i8 %b, i32 %x, i32 %y, $Z %i, $Z %j, i1 %c, i1 %d,
          <4 x i8> %u, <4 x i8> %v, <4 x i8> %w, ptr align 16 %p, ptr align 16 %q) {
      entry:
      """;

  private final Set<Op> subjects;
  private final BiConsumer<Node, Edits> step;
  private String globals = "";

  private StepCheck(Set<Op> subjects, BiConsumer<Node, Edits> step) {
    this.subjects = subjects;
    this.step = step;
  }

  /** The step is offered each instruction that has one of these operations. */
  static StepCheck of(BiConsumer<Node, Edits> step, Op... subjects) {
    return new StepCheck(Set.of(subjects), step);
  }

  static RuleSet rules() {
    return RULES;
  }

  StepCheck with(String globals) {
    this.globals = globals;
    return this;
  }

  /** Takes a {@link Template} of a body, after which {@code %r} of type {@code $R} is observed. */
  void on(String body) {
    Random random = new Random(body.hashCode());
    check(
        random,
        () -> {
          Template template = new Template(random);
          String head = template.fill(HEAD);
          template.fill(head.contains("p:32") ? "$Z(i32)" : "$Z(i64)");
          return head
              + template.fill(
                  globals + SIGNATURE + body + "call void (...) @see($R %r)\nret void\n}\n");
        });
  }

  /** Takes a {@link Template} of a whole module that defines {@code @f}. */
  void onModules(String module) {
    Random random = new Random(module.hashCode());
    check(random, () -> new Template(random).fill(module));
  }

  void onRandomFunctions(RandomFunction.Topic topic) {
    Random random = new Random(topic.name().hashCode() + subjects.size());
    check(random, () -> RandomFunction.write(random, topic));
  }

  private void check(Random random, Supplier<String> modules) {
    int judged = 0;
    for (int i = 0; i < FUNCTIONS; i++) {
      String text = transformed(modules.get(), function -> {});
      String stepped = transformed(text, this::offer);
      long seed = random.nextLong();
      if (!stepped.equals(text) && assertRefines(text, stepped, seed)) {
        judged++;
      }
      assertCombines(text, seed);
    }
    assertWithMessage("functions that the step changed, and that had a defined run")
        .that(judged)
        .isAtLeast(FUNCTIONS / 20);
  }

  private void offer(Function function) {
    Facts facts = new Facts(function, RULES.packs());
    Editor editor = new Editor(function, facts, new Worklist(function.nodeCount()));
    List<Node> nodes = new ArrayList<>();
    for (Block block : editor.dominators().reversePostorder()) {
      for (Node node = block.first(); node != null; node = node.next()) {
        nodes.add(node);
      }
    }
    for (Node node : nodes) {
      if (!node.isErased() && subjects.contains(node.op())) {
        step.accept(node, editor);
      }
    }
  }

  static String combined(String text) {
    return transformed(text, StepCheck::combine);
  }

  /** Returns whether any run was defined. */
  static boolean assertCombines(String text, long seed) {
    String folded = combined(text);
    assertWithMessage("folding again:\n%s", text).that(combined(folded)).isEqualTo(folded);
    return assertRefines(text, folded, seed);
  }

  private static void combine(Function function) {
    List<String> burners = Combiner.run(function, Pass.INSTCOMBINE, RULES, null);
    assertWithMessage(
            "rules that never end:\n%s", burners.isEmpty() ? "" : IrWriter.toString(function))
        .that(burners)
        .isEmpty();
  }

  private static boolean assertRefines(String before, String after, long seed) {
    Function source = read(before).function("f");
    Function target = read(after).function("f");
    boolean anyDefined = false;
    for (int run = 0; run < RUNS; run++) {
      long arguments = seed + run * 0x9E3779B97F4A7C15L;
      List<Node> expected = Execution.run(source, arguments);
      List<Node> actual = expected.isEmpty() ? expected : Execution.run(target, arguments);
      anyDefined |= !expected.isEmpty();
      assertWithMessage("%s\nbecame\n%s\nand gave %s\nfor %s", before, after, actual, expected)
          .that(
              actual.size() == expected.size()
                  && IntStream.range(0, actual.size())
                      .allMatch(i -> refines(actual.get(i), expected.get(i))))
          .isTrue();
    }
    return anyDefined;
  }

  private static boolean refines(Node actual, Node expected) {
    if (expected.op() != Op.COMPOSITE) {
      return expected.op() == Op.POISON || Node.same(actual, expected);
    }
    return IntStream.range(0, expected.operandCount())
        .allMatch(i -> refines(Constants.member(actual, i), expected.operand(i)));
  }

  static Module read(String text) {
    return IrReader.read(Source.of("random.ll", text));
  }

  private static String transformed(String text, Consumer<Function> transform) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      IrWriter.write(read(text), () -> transform, 1, out);
    } catch (IOException | RuntimeException e) {
      throw new AssertionError(text, e);
    }
    return out.toString(UTF_8);
  }
}
