package dev.foldsmith.runtime.semantics;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.Rounding;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

final class AxiomsTest {
  private static final List<Op> AXIOMATIC = Stream.of(Op.values()).filter(Op::isAxiomatic).toList();

  private final Random random = new Random(5);

  /** Takes each unknown function's value from a table of the C library's results. */
  private static final class Library extends ConcreteMachine {
    final Map<List<Bits>, NativeRun.Result> table = new HashMap<>();

    @Override
    public Bits unknown(String function, Bits like, List<Bits> arguments) {
      NativeRun.Result result = table.get(arguments);
      return function.startsWith("errno")
          ? like.constant(result.errno())
          : Bits.of(like.width(), result.bits());
    }
  }

  private static String nameInC(Op op, Type type) {
    String suffix = type == Type.FLOAT ? "f" : type == Type.DOUBLE ? "" : "l";
    return op.name().toLowerCase(Locale.ROOT) + suffix;
  }

  private static Snippet call(Op op, Type type) {
    int arity = op.signature().operands().size();
    String arguments = type + " %a" + (arity == 1 ? "" : ", " + type + " %b");
    String body = "%%r = call %s @%s(%s) nobuiltin".formatted(type, nameInC(op, type), arguments);
    return new Snippet(op, type, Collections.nCopies(arity, type), body);
  }

  @Test
  void holdOfTheJvmsFunctionsInEveryFormat() {
    for (Op op : AXIOMATIC) {
      for (FloatFormat format : List.of(FloatFormat.HALF, FloatFormat.BFLOAT, FloatFormat.DOUBLE)) {
        for (List<Bits> operands : call(op, Type.floating(format)).inputs(600, random)) {
          ConcreteMachine machine = new ConcreteMachine();
          Axioms.apply(machine, op, format, operands);
          assertWithMessage("%s %s of %s", format, op, operands)
              .that(machine.axiomsHold())
              .isTrue();
        }
      }
    }
  }

  @Test
  void refuseAFunctionThatBreaksThem() {
    Library library = new Library();
    Bits two = FloatFormat.FLOAT.powerOfTwo(1);
    library.table.put(List.of(two), new NativeRun.Result(two.unsignedValue(), 0, 0));
    Axioms.apply(library, Op.SIN, FloatFormat.FLOAT, List.of(two));
    assertThat(library.axiomsHold()).isFalse();
  }

  @Test
  @Tag("llvm")
  void holdOfTheCLibrary() {
    NativeRun run = new NativeRun();
    Map<Snippet, List<List<Bits>>> inputs = new LinkedHashMap<>();
    for (Op op : AXIOMATIC) {
      for (Type type : List.of(Type.FLOAT, Type.DOUBLE, Type.X86_FP80)) {
        Snippet snippet = call(op, type);
        String parameters = snippet.operands().toString().replace('[', '(').replace(']', ')');
        run.declare("declare " + type + " @" + nameInC(op, type) + parameters);
        List<List<Bits>> rows = withMagnitudes(type.format(), snippet.inputs(600, random));
        inputs.put(snippet, rows);
        run.add(
            snippet,
            rows.stream().map(row -> new NativeRun.Call(row, Rounding.NEAREST_EVEN)).toList());
      }
    }
    Iterator<NativeRun.Result> results = run.run().iterator();
    inputs.forEach(
        (snippet, rows) -> {
          Library library = new Library();
          rows.forEach(row -> library.table.put(row, results.next()));
          rows.forEach(row -> check(library, snippet.op(), snippet.result().format(), row));
        });
  }

  /** Adds the points that the axioms look up. NaNs are quiet, as the model takes them to be. */
  private static List<List<Bits>> withMagnitudes(FloatFormat format, List<List<Bits>> rows) {
    List<List<Bits>> all = new ArrayList<>();
    for (List<Bits> row : rows) {
      all.add(row.stream().map(x -> format.isNaN(x).pick(format.quietNaN(), x)).toList());
      all.add(all.get(all.size() - 1).stream().map(format::magnitude).toList());
    }
    return all;
  }

  private static void check(Library library, Op op, FloatFormat format, List<Bits> operands) {
    NativeRun.Result actual = library.table.get(operands);
    Bits expected = Bits.of(format.width(), actual.bits());
    Bits modelled = Axioms.apply(library, op, format, operands);
    boolean bothNaN = format.isNaN(modelled).and(format.isNaN(expected)).isTrue();
    String what = format + " " + op + " of " + operands;
    assertWithMessage(what).that(library.axiomsHold()).isTrue();
    assertWithMessage(what).that(bothNaN || modelled.equals(expected)).isTrue();
    assertWithMessage(what)
        .that(Axioms.errno(library, op, format, operands).signedLong())
        .isEqualTo(actual.errno());
  }
}
