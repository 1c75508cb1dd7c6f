package dev.foldsmith.runtime.dag;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.semantics.Argument;
import dev.foldsmith.runtime.semantics.ConcreteMachine;
import dev.foldsmith.runtime.semantics.Interpreter;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What splitting makes of an operation refines what the interpreter says of the original. */
final class SplittingTest {
  private static final int TRIALS = 40;
  private static final List<String> BINARY =
      words("add sub mul udiv sdiv urem srem shl lshr ashr and or xor");
  private static final List<String> BINARY_INTRINSICS =
      words("smin smax umin umax uadd.sat sadd.sat usub.sat ssub.sat ushl.sat sshl.sat");

  private final Random random = new Random(4);

  private static List<String> words(String text) {
    return List.of(text.split(" "));
  }

  /** In the three texts, T stands for the type and B for its shape in truth values. */
  private void check(String type, String result, String parameters, String body) {
    String truths = type.replaceAll("i\\d+|float|double", "i1");
    String ir = "define %s @f(%s) {\n%s\nret %s %%r\n}".formatted(result, parameters, body, result);
    check(ir.replace("T", type).replace("B", truths));
  }

  private void check(String ir) {
    Function original = Dags.parse(ir);
    Function split = Dags.legalised(ir);
    int defined = 0;
    for (int trial = 0; trial < TRIALS || (defined < 5 && trial < 100 * TRIALS); trial++) {
      List<Value<Bits>> arguments =
          original.arguments().stream().map(each -> Dags.sample(each.type(), random)).toList();
      Interpreter.Outcome<Bits> expected =
          Interpreter.run(
              new ConcreteMachine(), original, arguments.stream().map(Argument::of).toList());
      if (expected.undefined().isTrue()) {
        continue;
      }
      Value<Bits> result = requireNonNull(expected.result());
      Value<Bits> wanted = new Value.Group<>(Dags.flatten(result, original.returnType()));
      DagRun run = new DagRun();
      Value<Bits> actual = new Value.Group<>(run.call(split, arguments));
      if (run.isUndefined() || !Values.refines(actual, wanted, Bits.TRUE).isTrue()) {
        assertWithMessage("%s\non %s\ngives %s\nnot %s", ir, arguments, actual, wanted).fail();
      }
      defined += Values.anyPoison(result, Bits.TRUE).isTrue() ? 0 : 1;
    }
    assertWithMessage("trials with a defined result, of\n%s", ir).that(defined).isGreaterThan(0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"i65", "i96", "i128", "i129", "i256", "<3 x i7>", "<2 x i72>", "<1 x i64>"})
  void integerOperations(String type) {
    for (String op : BINARY) {
      check(type, "T", "T %a, T %b", "%r = " + op + " T %a, %b");
    }
    for (String op : BINARY_INTRINSICS) {
      check(type, "T", "T %a, T %b", "%r = call T @llvm." + op + "(T %a, T %b)");
    }
    for (String op : words("ctpop bitreverse")) {
      check(type, "T", "T %a", "%r = call T @llvm." + op + "(T %a)");
    }
    for (String op : words("ctlz cttz abs")) {
      check(type, "T", "T %a", "%r = call T @llvm." + op + "(T %a, i1 false)");
    }
    for (String op : words("fshl fshr")) {
      check(type, "T", "T %a, T %b, T %c", "%r = call T @llvm." + op + "(T %a, T %b, T %c)");
    }
    for (String op : words("scmp ucmp")) {
      check(type, "T", "T %a, T %b", "%r = call T @llvm." + op + "(T %a, T %b)");
    }
    for (String predicate : words("eq ne ult ule ugt uge slt sle sgt sge")) {
      check(type, "B", "T %a, T %b", "%r = icmp " + predicate + " T %a, %b");
    }
    check(type, "T", "B %c, T %a, T %b", "%r = select B %c, T %a, T %b");
    check(type, "T", "i1 %c, T %a, T %b", "%s = select i1 %c, T %a, T %b\n%r = freeze T %s");
  }

  @ParameterizedTest
  @ValueSource(strings = {"i1", "i8", "i32", "i33", "i64", "i65", "i128", "i200", "<3 x i16>"})
  void checkedOperations(String type) {
    for (String op : words("uadd sadd usub ssub umul smul")) {
      String call = "%r = call {T, B} @llvm." + op + ".with.overflow(T %a, T %b)";
      check(type, "{T, B}", "T %a, T %b", call);
    }
  }

  @Test
  void constantOperands() {
    for (String op : BINARY) {
      for (int constant : new int[] {1, 63, 64, 65, 128, 199}) {
        check("i200", "T", "T %a", "%r = " + op + " T %a, " + constant);
      }
    }
    check("i128", "T", "T %a", "%r = mul T -18446744073709551616, %a");
    check("<3 x i8>", "T", "T %a", "%r = add T %a, <i8 1, i8 2, i8 -1>");
  }

  @Test
  void resizingAndSwapping() {
    int[] widths = {1, 33, 64, 65, 100, 128, 129, 320};
    for (int narrow = 0; narrow < widths.length; narrow++) {
      for (int wide = narrow + 1; wide < widths.length; wide++) {
        String type = "i" + widths[narrow];
        String wider = "i" + widths[wide];
        check(type, wider, "T %a", "%r = zext T %a to " + wider);
        check(type, wider, "T %a", "%r = sext T %a to " + wider);
        check(wider, type, "T %a", "%r = trunc T %a to " + type);
      }
    }
    for (String type : words("i80 i128 i208")) {
      check(type, "T", "T %a", "%r = call T @llvm.bswap(T %a)");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"half", "float", "double"})
  void wideIntegersAndFloats(String format) {
    for (String type : words("i65 i128 i256")) {
      for (String sign : words("u s")) {
        check(type, format, "T %a", "%r = " + sign + "itofp T %a to " + format);
        check(type, "T", format + " %a", "%r = fpto" + sign + "i " + format + " %a to T");
        String call = "%r = call T @llvm.fpto" + sign + "i.sat(" + format + " %a)";
        check(type, "T", format + " %a", call);
      }
    }
  }

  @Test
  void wideFloatsToWideIntegers() {
    for (String format : words("x86_fp80 fp128")) {
      check("i256", "T", format + " %a", "%r = fptosi " + format + " %a to T");
    }
  }

  @Test
  void bitcastsBetweenAllShapes() {
    List<List<String>> sizes =
        List.of(
            List.of("i128", "fp128", "<2 x double>", "<16 x i8>", "<128 x i1>", "<1 x i128>"),
            List.of("i210", "<3 x i70>", "<30 x i7>", "<2 x i105>", "<7 x i30>"),
            List.of("i32", "float", "<2 x half>", "<32 x i1>", "<1 x float>"),
            List.of("i80", "x86_fp80", "<5 x i16>"));
    for (List<String> types : sizes) {
      for (String from : types) {
        for (String to : types) {
          check(from, to, "T %a", "%r = bitcast T %a to " + to);
        }
      }
    }
  }

  @Test
  void lanesAndFields() {
    String vector = "<5 x i72>";
    check(vector, "i72", "T %a, i3 %i", "%r = extractelement T %a, i3 %i");
    check(vector, "i72", "T %a, i1 %i", "%r = extractelement T %a, i1 %i");
    check(vector, "T", "T %a, i72 %x, i3 %i", "%r = insertelement T %a, i72 %x, i3 %i");
    check(vector, "T", "T %a, i72 %x", "%r = insertelement T %a, i72 %x, i64 4");
    String mask = "<3 x i32> <i32 9, i32 0, i32 5>";
    check(vector, "<3 x i72>", "T %a, T %b", "%r = shufflevector T %a, T %b, " + mask);
    for (String op : words("add mul and or xor smin smax umin umax")) {
      check(vector, "i72", "T %a", "%r = call i72 @llvm.vector.reduce." + op + ".v5i72(T %a)");
    }
    check("<3 x float>", "B", "T %a, T %b", "%r = fcmp ult T %a, %b");
    String nested = "{i8, [2 x {i128, <2 x i16>}], {}}";
    check(nested, "T", "T %a, i128 %x", "%r = insertvalue T %a, i128 %x, 1, 1, 0");
    check(nested, "{i128, <2 x i16>}", "T %a", "%r = extractvalue T %a, 1, 1");
    check(nested, "T", "i1 %c, T %a", "%r = select i1 %c, T %a, T zeroinitializer");
  }

  @Test
  void anInsertionLeavesOtherUsersTheOldValue() {
    String start = "%one = insertvalue T %a, i8 %x, 0\n";
    String parameters = "T %a, [2 x T] %all, i8 %x, i1 %c";
    check(
        "[2 x i8]",
        "[2 x T]",
        parameters,
        start
            + """
            %half = insertvalue [2 x T] %all, T %one, 0
            %two = insertvalue T %one, i8 7, 1
            %r = insertvalue [2 x T] %half, T %two, 1
            """);
    check(
        "[2 x i8]",
        "T",
        parameters,
        start
            + """
            br i1 %c, label %arm, label %join
            arm:
            %two = insertvalue T %one, i8 7, 1
            br label %join
            join:
            %r = phi T [%one, %0], [%two, %arm]
            """);
  }

  @Test
  void phisThatFeedEachOtherRoundALoop() {
    Function fibonacci =
        Dags.legalised(
            """
            define i192 @f(i32 %n) {
            entry:
              br label %loop
            loop:
              %i = phi i32 [0, %entry], [%j, %loop]
              %a = phi i192 [0, %entry], [%b, %loop]
              %b = phi i192 [1, %entry], [%c, %loop]
              %c = add i192 %a, %b
              %j = add i32 %i, 1
              %again = icmp ult i32 %i, %n
              br i1 %again, label %loop, label %done
            done:
              ret i192 %a
            }
            """);
    Bits wanted = Bits.of(192, new BigInteger("280571172992510140037611932413038677189525"));
    assertThat(new DagRun().call(fibonacci, List.of(Dags.number(Bits.of(32, 200)))))
        .isEqualTo(Dags.flatten(Dags.number(wanted), Type.integer(192)));
  }
}
