package dev.foldsmith.runtime.rules;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.semantics.Argument;
import dev.foldsmith.runtime.semantics.ConcreteMachine;
import dev.foldsmith.runtime.semantics.Interpreter;
import dev.foldsmith.runtime.semantics.Meanings;
import dev.foldsmith.runtime.semantics.Step;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.IrWriter;
import dev.foldsmith.runtime.text.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds each view, and what is built for it, against the interpreter's reading of the node. */
final class ViewsTest {
  private static final String[] FLAGS = {"", "inbounds", "nusw", "nuw", "inbounds nuw"};
  private static final String[] TYPES = {"i8", "i32", "{}", "[3 x i16]"};
  private static final long[] EDGES = {
    0, 0, 0, 1, -1, 2, -3, 7, 64, -64, 1L << 61, 1L << 62, Long.MAX_VALUE, Long.MIN_VALUE
  };

  private final Random random = new Random(1);

  private long edge() {
    return EDGES[random.nextInt(EDGES.length)];
  }

  private String index() {
    return random.nextInt(4) == 0 ? "i64 %i" : "i64 " + edge();
  }

  private String randomGep() {
    String element = TYPES[random.nextInt(TYPES.length)];
    String operands =
        switch (random.nextInt(3)) {
          case 0 -> element + ", ptr %p, " + index();
          case 1 -> "[4 x " + element + "], ptr %p, " + index() + ", " + index();
          default -> "{ " + element + ", i32 }, ptr %p, " + index() + ", i32 " + random.nextInt(2);
        };
    return "getelementptr " + FLAGS[random.nextInt(FLAGS.length)] + " " + operands;
  }

  private static Function returning(String type, String parameters, String instruction) {
    String text =
        "define %s @f(%s) {\n%%v = %s\nret %1$s %%v\n}".formatted(type, parameters, instruction);
    return IrReader.read(Source.of("test.ll", text)).function("f");
  }

  private static Node[] operands(Op view, Node node, Facts facts) {
    Node[] operands = new Node[view.signature().operands().size()];
    Arrays.setAll(operands, i -> Views.operand(view, node, i, facts));
    return operands;
  }

  private static String shown(Value<Bits> value) {
    return Values.anyPoison(value, Bits.FALSE).isTrue() ? "poison" : Values.bits(value).toString();
  }

  private static String run(Function function, List<Value<Bits>> inputs) {
    List<Argument<Bits>> arguments = inputs.stream().map(Argument::of).toList();
    return shown(Interpreter.run(new ConcreteMachine(), function, arguments).result());
  }

  private static String meaning(Op view, Node node, Node[] operands, List<Value<Bits>> inputs) {
    List<Type> types = Arrays.stream(operands).map(Node::type).toList();
    List<Value<Bits>> values = new ArrayList<>();
    for (Node operand : operands) {
      values.add(operand.id() >= 0 ? inputs.get(operand.id()) : number(operand.bits()));
    }
    Bits flags = Bits.of(32, Views.flags(view, node));
    Step<Bits> step = new Step<>(view, node.type(), Bits.of(64, 0), flags, null, types, values);
    return shown(Meanings.apply(new ConcreteMachine(), step));
  }

  private static Value<Bits> number(Bits bits) {
    return new Value.Number<>(bits, Bits.FALSE);
  }

  private static void assertMeansTheSame(Op view, Function function, List<List<Value<Bits>>> runs) {
    Node node = function.entry().first();
    String text = IrWriter.toString(function, node);
    Node[] operands = operands(view, node, new Facts(function, List.of()));
    List<String> expected = runs.stream().map(inputs -> run(function, inputs)).toList();
    assertWithMessage("%s as %s", text, view)
        .that(runs.stream().map(inputs -> meaning(view, node, operands, inputs)).toList())
        .isEqualTo(expected);
    node.replaceAllUsesWith(
        new NodeBuilder(function)
            .build(node, view, node.type(), Views.flags(view, node), null, operands));
    assertWithMessage("%s rebuilt", text)
        .that(runs.stream().map(inputs -> run(function, inputs)).toList())
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @EnumSource(names = {"PTR_ADD", "PTR_INDEX"})
  void aMatchedAddressMeansExactlyItsView(Op view) {
    int matched = 0;
    for (int round = 0; round < 2000; round++) {
      Function function = returning("ptr", "ptr %p, i64 %i", randomGep());
      if (Views.is(view, function.entry().first(), new Facts(function, List.of()))) {
        List<List<Value<Bits>>> runs = new ArrayList<>();
        for (int i = 0; i < 12; i++) {
          Value<Bits> base =
              new Value.Pointer<>(Bits.of(64, edge()), Bits.of(8, i % 4 == 0 ? 0 : 1), Bits.FALSE);
          runs.add(List.of(base, number(Bits.of(64, edge()))));
        }
        assertMeansTheSame(view, function, runs);
        matched++;
      }
    }
    assertThat(matched).isAtLeast(100);
  }

  @ParameterizedTest
  @CsvSource({"WRAPPED_RESULT, i8, 0", "OVERFLOW_BIT, i1, 1"})
  void aFieldOfAPairMeansItsView(Op view, String type, int field) {
    Function function = returning(type, "{ i8, i1 } %p", "extractvalue { i8, i1 } %p, " + field);
    Facts facts = new Facts(function, List.of());
    Op other = field == 0 ? Op.OVERFLOW_BIT : Op.WRAPPED_RESULT;
    assertThat(Views.is(view, function.entry().first(), facts)).isTrue();
    assertThat(Views.is(other, function.entry().first(), facts)).isFalse();
    Value<Bits> pair = new Value.Group<>(List.of(number(Bits.of(8, 42)), number(Bits.TRUE)));
    assertMeansTheSame(view, function, List.of(List.of(pair)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"{ i8, i8 }", "<{ i8, i1 }>", "{ i8, i1, i1 }", "{ i8, <2 x i1> }"})
  void otherAggregatesAreNoPairs(String type) {
    Function function = returning("i8", type + " %p", "extractvalue " + type + " %p, 0");
    assertThat(
            Views.is(Op.WRAPPED_RESULT, function.entry().first(), new Facts(function, List.of())))
        .isFalse();
  }
}
