package dev.foldsmith.runtime.semantics;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FpExceptions;
import dev.foldsmith.runtime.number.Samples;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class InterpreterTest {
  private static final long POISON = Runs.POISON.longValue();
  private static final long UNDEFINED = Runs.UNDEFINED.longValue();

  private static Runs.Result run(String module, long... arguments) {
    List<Bits> values = LongStream.of(arguments).mapToObj(x -> Bits.of(64, x)).toList();
    return Runs.call(new ConcreteMachine(), Runs.parse(module), values);
  }

  private static long call(String module, long... arguments) {
    return run(module, arguments).bits().longValue();
  }

  /** All that a function of an {@code i2} may give when the bits of a mask are undef. */
  private static Set<Long> onUndef(String parameter, String body, int mask) {
    Function function = Runs.parse("define i2 @f(" + parameter + " %x) {\n" + body + "\n}");
    List<Argument<Bits>> arguments =
        List.of(new Argument<>(Steps.number(Bits.of(2, 0)), Steps.number(Bits.of(2, mask))));
    return EveryChoice.results(
        machine -> Runs.result(Interpreter.run(machine, function, arguments)).bits().longValue());
  }

  private static String reason(String module) {
    return assertThrows(UnsupportedException.class, () -> run(module)).getMessage();
  }

  @Test
  void followsBranchesAndSwitches() {
    String module =
        """
        define i8 @f(i8 %x) {
        entry:
          switch i8 %x, label %divide [i8 0, label %join  i8 1, label %join  i8 2, label %never]
        join:
          %r = phi i8 [7, %entry], [7, %entry], [%q, %divide], [0, %dead]
          ret i8 %r
        divide:
          %q = udiv i8 100, %x
          %small = icmp ult i8 %q, 2
          br i1 %small, label %early, label %join
        early:
          ret i8 99
        never:
          unreachable
        dead:
          br label %join
        }
        """;
    assertThat(LongStream.of(0, 1, 2, 4, 60).map(x -> call(module, x)).boxed().toList())
        .containsExactly(7L, 7L, UNDEFINED, 25L, 99L)
        .inOrder();
  }

  @Test
  void raisesExceptionsOnlyOnThePathTaken() {
    String module =
        """
        define i1 @f(i1 %go) strictfp {
          br i1 %go, label %divide, label %done
        divide:
          %q = call float @llvm.experimental.constrained.fdiv.f32(float 1.0, float 0.0,
              metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
          br label %done
        done:
          ret i1 %go
        }
        """;
    assertThat(run(module, 1).exceptions()).isEqualTo(FpExceptions.DIVISION_BY_ZERO);
    assertThat(run(module, 0).exceptions()).isEqualTo(0);
  }

  @Test
  void aFalseAssumptionOrABranchOnPoisonIsUndefined() {
    String assume = "define i1 @f(i1 %x) {\ncall void @llvm.assume(i1 %x)\nret i1 %x\n}";
    assertThat(call(assume, 1)).isEqualTo(1);
    assertThat(call(assume, 0)).isEqualTo(UNDEFINED);
    assertThat(call("define i1 @f() {\nbr i1 poison, label %a, label %a\na:\nret i1 true\n}"))
        .isEqualTo(UNDEFINED);
  }

  @Test
  void attributesMakePoisonAndNoundefMakesThatUndefined() {
    String range = "define i8 @f(i8 %s range(i8 -2, 3) %%x) {\nret i8 %%x\n}";
    assertThat(call(range.formatted(""), -2)).isEqualTo(254);
    assertThat(call(range.formatted(""), 3)).isEqualTo(POISON);
    assertThat(call(range.formatted("noundef"), 3)).isEqualTo(UNDEFINED);
    String classes =
        "define nofpclass(nzero) half @f(i16 %x) {\n%r = bitcast i16 %x to half\nret half %r\n}";
    assertThat(call(classes, 0)).isEqualTo(0);
    assertThat(call(classes, 0x8000)).isEqualTo(POISON);
    String pointer =
        "define nonnull align 4 ptr @f(i64 %x) {\n%r = inttoptr i64 %x to ptr\nret ptr %r\n}";
    assertThat(LongStream.of(0, 6, 8).map(x -> call(pointer, x)).boxed().toList())
        .containsExactly(POISON, POISON, 8L)
        .inOrder();
  }

  @Test
  void eachReadOfUndefMayDiffer() {
    String twice = "%y = add i2 %x, 0\n%r = sub i2 %y, %y\nret i2 %r";
    assertThat(onUndef("i2", twice, 3)).containsExactly(0L, 1L, 2L, 3L);
    assertThat(onUndef("i2", twice, 2)).containsExactly(0L, 2L);
    assertThat(onUndef("i2", twice.replace("add i2 %x, 0", "freeze i2 %x"), 3)).containsExactly(0L);
    assertThat(onUndef("i2 noundef", twice, 3)).containsExactly(0L, UNDEFINED);
    assertThat(onUndef("i2", "%r = and i2 undef, 1\nret i2 %r", 0)).containsExactly(0L, 1L);
  }

  @Test
  void aStepThatIsReadAgainKeepsItsOwnChoices() {
    String body =
        """
        %h = uitofp i2 %x to half
        %nan = fdiv half %h, 0.0
        %a = bitcast half %nan to i16
        %same = icmp eq i16 %a, %a
        %r = zext i1 %same to i2
        ret i2 %r""";
    assertThat(onUndef("i2", body, 0)).containsExactly(1L);
  }

  @Test
  void reducesVectors() {
    String module =
        """
        define i8 @f() {
          %r = call i8 @llvm.vector.reduce.smax.v3i8(<3 x i8> <i8 -1, i8 5, i8 2>)
          ret i8 %r
        }""";
    assertThat(call(module)).isEqualTo(5);
  }

  private static String gep(String flags, String element) {
    return """
        define ptr @f(i64 %%address, i64 %%index) {
          %%p = inttoptr i64 %%address to ptr
          %%q = getelementptr %s %s, ptr %%p, i64 %%index
          ret ptr %%q
        }"""
        .formatted(flags, element);
  }

  @Test
  void addressFlagsGivePoisonAsTheLanguageReferenceSays() {
    assertThat(call(gep("", "i32"), 4, -2)).isEqualTo(-4);
    assertThat(call(gep("nusw", "i32"), 4, -2)).isEqualTo(POISON);
    assertThat(call(gep("nusw", "i32"), 12, -2)).isEqualTo(4);
    assertThat(call(gep("nusw", "i32"), 12, 1L << 61)).isEqualTo(POISON);
    assertThat(call(gep("nuw", "i32"), 12, 1L << 61)).isEqualTo(Long.MIN_VALUE + 12);
    assertThat(call(gep("nuw", "i32"), 12, -2)).isEqualTo(POISON);
    assertThat(call(gep("inbounds", "i32"), 0, 0)).isEqualTo(0);
    assertThat(call(gep("inbounds", "i32"), 0, 1)).isEqualTo(POISON);
    assertThat(call(gep("inbounds", "i32"), 8, -2)).isEqualTo(POISON);
    assertThat(call(gep("inbounds", "i32"), 8, 2)).isEqualTo(16);
  }

  @Test
  void eachViewMeansWhatItIsAViewOf() {
    assertThat(
            Stream.of(Op.values())
                .filter(op -> op.form() == Op.Form.VIEW && Meanings.isDefined(op))
                .toList())
        .containsExactly(Op.PTR_ADD, Op.PTR_INDEX, Op.WRAPPED_RESULT, Op.OVERFLOW_BIT);
    Random random = new Random(10);
    Map<String, Integer> flags =
        Map.of(
            "", 0, "nuw", Flags.NUW, "nusw", Flags.NUSW, "inbounds", Flags.INBOUNDS | Flags.NUSW);
    for (int i = 0; i < 200; i++) {
      List<Bits> values = List.of(Samples.random(64, random), Samples.random(64, random));
      flags.forEach(
          (word, flag) -> {
            checkView(Op.PTR_ADD, flag, gep(word, "i8"), values);
            checkView(Op.PTR_INDEX, flag, gep(word, "[3 x i8]"), values);
          });
    }
    List<Value<Bits>> fields = List.of(Steps.number(Bits.of(8, 5)), Steps.number(Bits.TRUE));
    List<Value<Bits>> pair = List.of(new Value.Group<>(fields));
    List<Type> types = List.of(Type.pair(Type.I8));
    ConcreteMachine machine = new ConcreteMachine();
    assertThat(Meanings.apply(machine, Steps.of(Op.WRAPPED_RESULT, 0, Type.I8, types, pair)))
        .isEqualTo(fields.get(0));
    assertThat(Meanings.apply(machine, Steps.of(Op.OVERFLOW_BIT, 0, Type.I1, types, pair)))
        .isEqualTo(fields.get(1));
  }

  private static void checkView(Op view, int flags, String module, List<Bits> values) {
    ConcreteMachine machine = new ConcreteMachine();
    Value<Bits> base =
        Meanings.apply(machine, Steps.of(Op.INTTOPTR, 0, Type.I64, Type.PTR, values.get(0)));
    int arity = view.signature().operands().size();
    List<Value<Bits>> operands =
        List.of(base, Steps.number(values.get(1)), Steps.number(Bits.of(64, 3))).subList(0, arity);
    List<Type> types = List.of(Type.PTR, Type.I64, Type.I64).subList(0, arity);
    Value<Bits> seen = Meanings.apply(machine, Steps.of(view, flags, Type.PTR, types, operands));
    assertWithMessage("%s on %s", module, values)
        .that(Steps.isPoison(seen) ? Runs.POISON : Values.bits(seen).unsignedValue())
        .isEqualTo(Runs.call(machine, Runs.parse(module), values).bits());
    assertThat(machine.axiomsHold()).isTrue();
  }

  @Test
  void saysWhatItDoesNotModel() {
    assertThat(reason("define i8 @f() {\nbr label %a\na:\nbr label %a\n}"))
        .isEqualTo("unsupported: a loop");
    assertThat(reason("define i8 @f() {\n%r = load i8, ptr null\nret i8 %r\n}"))
        .isEqualTo("unsupported: the instruction load");
    assertThat(reason("declare i8 @g()\ndefine i8 @f() {\n%r = call i8 @g()\nret i8 %r\n}"))
        .isEqualTo("unsupported: a call of @g");
    assertThat(reason("define <vscale x 1 x i8> @f() {\nret <vscale x 1 x i8> poison\n}"))
        .isEqualTo("unsupported: the type <vscale x 1 x i8>");
    assertThat(reason("define i8 @f(i8 returned %x) {\nret i8 %x\n}"))
        .isEqualTo("unsupported: the attribute returned");
  }
}
