package dev.foldsmith.programs;

import static com.google.common.truth.Truth.assertThat;
import static java.util.stream.Collectors.joining;

import dev.foldsmith.api.Optimizer;
import dev.foldsmith.x86.CodeOptions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Vectors in XMM registers give what {@code -O0} gives, which computes lane by lane. */
final class VectorsTest {
  private static final CodeOptions IN_LANES = new CodeOptions(false, true, "", null);
  private static final List<Integer> WIDTHS = List.of(8, 16, 32, 64);
  private static final int MOST_BITS = 512;

  private final Random random = new Random(Long.getLong("foldsmith.seed", 1));
  private final List<String> bodies = new ArrayList<>();
  private final StringBuilder kinds = new StringBuilder();

  // The type of %a, %b and %c, which a body spells T. M is a mask of as many lanes.
  private String lane = "";
  private int lanes;
  private char kind;

  private static List<String> words(String text) {
    return List.of(text.split(" ", -1));
  }

  private String of(String scalar) {
    return "<" + lanes + " x " + scalar + ">";
  }

  /** The lines define {@code %r}. */
  private void add(String result, String... lines) {
    String text =
        "%a = load T, ptr %pa, align 1\n%b = load T, ptr %pb, align 1\n%c = load T, ptr %pc\n"
            + String.join("\n", lines)
            + "\nstore "
            + result
            + " %r, ptr %out, align 1\n";
    bodies.add(text.replace("T", of(lane)).replace("M", of("i1")).replace("L", lane));
    kinds.append(kind);
  }

  private void forEachLength(String scalar, int width, char inputs, Runnable cases) {
    lane = scalar;
    kind = inputs;
    for (lanes = 2; lanes * width <= MOST_BITS; lanes *= 2) {
      cases.run();
    }
  }

  private void assertAllAgree(Path folder) throws IOException {
    Workshop shop = new Workshop(folder);
    String packed = shop.compile(shop.write("packed.ll", module("packed")), CodeOptions.DEFAULT);
    String split = shop.compile(shop.write("lanes.ll", module("lanes")), IN_LANES);
    String differing = shop.linkAndRun("gcc", packed, split, shop.fetch("vectors.c"));
    assertThat(differing.lines().limit(5).map(n -> bodies.get(Integer.parseInt(n))).toList())
        .isEmpty();
  }

  private String module(String name) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < bodies.size(); i++) {
      text.append("define internal void @f" + i + "(ptr %pa, ptr %pb, ptr %pc, ptr %out) {\n");
      text.append("entry:\n").append(bodies.get(i)).append("ret void\n}\n");
    }
    String all =
        IntStream.range(0, bodies.size()).mapToObj(i -> "ptr @f" + i).collect(joining(", "));
    return text
        + "@%s_all = constant [%d x ptr] [%s]\n".formatted(name, bodies.size(), all)
        + "@%s_kinds = constant [%d x i8] c\"%s\\00\"\n".formatted(name, kinds.length() + 1, kinds);
  }

  @Test
  void integers(@TempDir Path folder) throws IOException {
    for (int width : WIDTHS) {
      forEachLength("i" + width, width, 'i', () -> addIntegers(width));
    }
    assertAllAgree(folder);
  }

  private void addIntegers(int width) {
    for (String op : words("add sub mul and or xor")) {
      add("T", "%r = " + op + " T %a, %b");
    }
    for (String op : words("smin smax umin umax sadd.sat uadd.sat ssub.sat usub.sat")) {
      add("T", "%r = call T @llvm." + op + "(T %a, T %b)");
    }
    String count = "splat (L " + random.nextInt(1, width) + ")";
    for (String op : words("shl lshr ashr")) {
      add("T", "%r = " + op + " T %a, " + count);
    }
    add("T", "%r = call T @llvm.fshl(T %a, T %b, T " + count + ")");
    add("T", "%r = call T @llvm.abs(T %a, i1 false)");
    add("T", "%r = ashr T %a, splat (L " + (width - 1) + ")");
    for (String op : words(width > 8 ? "ctpop bitreverse bswap" : "ctpop bitreverse")) {
      add("T", "%r = call T @llvm." + op + "(T %a)");
    }
    for (String op : words("udiv urem sdiv srem")) {
      for (int divisor : List.of(4, 7, 10, -3)) {
        add("T", "%r = " + op + " T %a, splat (L " + divisor + ")");
      }
    }
    for (int factor : List.of(3, 7, 33)) {
      add("T", "%r = mul T %a, splat (L " + factor + ")");
    }
    add("T", "%m = icmp sgt T %a, %b", "%z = zext M %m to T", "%r = add T %c, %z");
    add("T", "%n = xor T %a, splat (L -1)", "%r = and T %n, %b");
    String half = ", splat (L " + width / 2 + ")";
    add("T", "%x = lshr T %a" + half, "%y = lshr T %b" + half, "%r = mul T %x, %y");
    for (String op : words("add mul and or xor smin smax umin umax")) {
      add("L", "%x = add T %a, %b", "%r = call L @llvm.vector.reduce." + op + "(T %x)");
    }
    addWordProducts(width);
    addSaturations(width);
    for (String predicate : words("eq ne sgt sge slt sle ugt uge ult ule")) {
      add("T", "%m = icmp " + predicate + " T %a, %b", "%r = select M %m, T %c, T %b");
    }
    for (int other : WIDTHS) {
      String to = of("i" + other);
      for (String cast : words(other > width ? "zext sext" : other < width ? "trunc" : "bitcast")) {
        add(to, "%r = " + cast + " T %a to " + to);
      }
      add(to, "%m = icmp sgt T %a, %b", "%r = sext M %m to " + to);
      add(to, "%m = icmp sgt T %a, %b", "%r = zext M %m to " + to);
    }
    for (String cast : List.of("sitofp", "uitofp")) {
      add(of("float"), "%r = " + cast + " T %a to " + of("float"));
      add(of("double"), "%r = " + cast + " T %a to " + of("double"));
    }
    for (String cast : List.of("sext", "zext")) {
      String wide = of("i" + 2 * width);
      add(
          "T",
          "%x = " + cast + " T %a to " + wide,
          "%y = " + cast + " T %b to " + wide,
          "%p = mul " + wide + " %x, %y",
          "%h = lshr " + wide + " %p, splat (i" + 2 * width + " " + width + ")",
          "%r = trunc " + wide + " %h to T");
      add(
          "T",
          "%x = " + cast + " T %a to " + wide,
          "%y = " + cast + " T %b to " + wide,
          "%s = add " + wide + " %x, splat (i" + 2 * width + " 1)",
          "%p = add " + wide + " %s, %y",
          "%h = lshr " + wide + " %p, splat (i" + 2 * width + " 1)",
          "%r = trunc " + wide + " %h to T");
    }
    addMasks();
  }

  private void addWordProducts(int width) {
    String wide = of("i32");
    String both = "%x = C T %a to W\n%y = C T %b to W".replace("W", wide);
    for (String cast : width < 32 ? words("sext zext") : List.<String>of()) {
      for (String factor : List.of("%y", "splat (i32 -32768)", "splat (i32 77)")) {
        add(wide, both.replace("C", cast), "%r = mul " + wide + " %x, " + factor);
      }
    }
  }

  private void addSaturations(int width) {
    for (int narrow = 8; narrow < width; narrow *= 2) {
      String to = of("i" + narrow);
      for (long least : List.of(0L, -1L << (narrow - 1))) {
        add(
            to,
            "%x = call T @llvm.smax(T %a, T splat (L " + least + "))",
            "%y = call T @llvm.smin(T %x, T splat (L " + (least + (1L << narrow) - 1) + "))",
            "%r = trunc T %y to " + to);
      }
    }
  }

  private void addMasks() {
    String two = "%m = icmp sgt T %a, %b\n%t = trunc T %c to M\n%n = icmp eq T %a, %c";
    for (String mix :
        List.of(
            "and M %m, %n",
            "or M %t, %m",
            "xor M %m, splat (i1 true)",
            "select M %m, M %n, M zeroinitializer",
            "select M %t, M %m, M %n",
            "freeze M %m",
            "shufflevector M %m, M %t, " + picks(lanes, i -> random.nextInt(2 * lanes)))) {
      add("T", two, "%k = " + mix, "%r = select M %k, T %a, T zeroinitializer");
    }
    // Whatever a poison lane is frozen to, it chooses all of one operand.
    add(
        "T",
        two,
        "%p = trunc nuw T %c to M",
        "%o = xor M %m, %p",
        "%k = freeze M %o",
        "%x = select M %k, T %a, T %b",
        "%is.a = icmp eq T %x, %a",
        "%is.b = icmp eq T %x, %b",
        "%either = or M %is.a, %is.b",
        "%r = sext M %either to T");
    add("i64", two, "%k = bitcast M %m to i" + lanes, widened("i" + lanes));
    add("i64", two, "%k = extractelement M %m, i32 " + random.nextInt(lanes), widened("i1"));
    add("T", two, "%k = extractelement M %m, i32 0", "%r = select i1 %k, T %c, T %b");
    add(
        "T",
        two,
        "br label %loop\nloop:",
        "%k = phi M [%m, %entry], [%next, %loop]",
        "%s = phi T [%a, %entry], [%r, %loop]",
        "%i = phi i32 [0, %entry], [%j, %loop]",
        "%x = select M %k, T %b, T %c",
        "%r = add T %s, %x",
        "%next = icmp slt T %r, %a",
        "%j = add i32 %i, 1",
        "%more = icmp ult i32 %j, 3",
        "br i1 %more, label %loop, label %done\ndone:");
  }

  private static String widened(String type) {
    return "%r = " + (type.equals("i64") ? "bitcast " : "zext ") + type + " %k to i64";
  }

  @Test
  void floats(@TempDir Path folder) throws IOException {
    forEachLength("float", 32, 'f', () -> addFloats("fpext", "double"));
    forEachLength("double", 64, 'd', () -> addFloats("fptrunc", "float"));
    forEachLength("float", 32, 'F', this::addTruncations);
    forEachLength("double", 64, 'D', this::addTruncations);
    assertAllAgree(folder);
  }

  private void addFloats(String cast, String other) {
    for (String op : words("fadd fsub fmul fdiv")) {
      add("T", "%r = " + op + " T %a, %b");
    }
    for (String call :
        List.of("sqrt(T %a)", "fabs(T %a)", "copysign(T %a, T %b)", "fmuladd(T %a, T %b, T %c)")) {
      add("T", "%r = call T @llvm." + call);
    }
    for (String op : words("minnum maxnum minimum maximum")) {
      add("T", "%r = call T @llvm." + op + "(T %a, T %b)");
    }
    add("L", "%r = call L @llvm.vector.reduce.fadd(L 1.0, T %a)");
    add("L", "%r = call L @llvm.vector.reduce.fmaximum(T %a)");
    add("T", "%r = fneg T %a");
    add(of(other), "%r = " + cast + " T %a to " + of(other));
    for (String predicate : words("oeq ogt oge olt ole one ord uno ueq ugt uge ult ule une")) {
      add("T", "%m = fcmp " + predicate + " T %a, %b", "%r = select M %m, T %a, T %b");
    }
  }

  private void addTruncations() {
    String large = "%x = fmul T %a, splat (L 33554432.0)";
    add(of("i32"), large, "%r = fptoui T %x to " + of("i32"));
    // Small whole numbers have the same sum in any order.
    String whole = "%n = fptosi T %a to W\n%x = sitofp W %n to T".replace("W", of("i32"));
    add("L", whole, "%r = call reassoc L @llvm.vector.reduce.fadd(L 1.0, T %x)");
    for (int width : WIDTHS) {
      add(of("i" + width), "%r = fptosi T %a to " + of("i" + width));
      add(of("i" + width), "%r = fptoui T %a to " + of("i" + width));
    }
  }

  @Test
  void rearrangements(@TempDir Path folder) throws IOException {
    for (int width : WIDTHS) {
      forEachLength("i" + width, width, 'i', () -> addRearrangements(width));
    }
    forEachLength("float", 32, 'i', () -> addRearrangements(32));
    forEachLength("double", 64, 'i', () -> addRearrangements(64));
    assertAllAgree(folder);
  }

  private void addRearrangements(int width) {
    int by = random.nextInt(1, lanes);
    int group = 1 << random.nextInt(3);
    List<IntUnaryOperator> orders =
        List.of(
            i -> 0,
            i -> by,
            i -> i + by,
            i -> i ^ by,
            i -> lanes - 1 - i,
            i -> 2 * i,
            i -> 2 * i + 1,
            i -> i / 2,
            i -> 3 * i,
            i -> (i ^ 1) + random.nextInt(2) * lanes,
            i -> i + by * random.nextInt(3),
            i -> i % 2 * lanes + i / 2,
            i -> i % 2 * lanes + (i + lanes) / 2,
            i -> i / group % 2 * lanes + i / (2 * group) * group + i % group,
            i -> i + random.nextInt(2) * lanes,
            i -> i / 4 * 4 + random.nextInt(4),
            i -> random.nextInt(lanes),
            i -> random.nextInt(2 * lanes));
    for (IntUnaryOperator order : orders) {
      int count = (lanes * 2) >> random.nextInt(3);
      for (String operands :
          List.of("T %a, T %b", "T %a, T zeroinitializer", "T zeroinitializer, T %b")) {
        add("<" + count + " x L>", "%r = shufflevector " + operands + ", " + picks(count, order));
      }
    }
    String computed = "%x = shufflevector T %a, T %b, " + picks(lanes, i -> i + 1);
    String scalar = "%s = load L, ptr %pc";
    add("L", computed, "%r = extractelement T %x, i32 " + by);
    add("T", scalar, "%r = insertelement T %a, L %s, i32 " + random.nextInt(lanes));
    // A lane that may be poison leaves its neighbours alone.
    add(
        "T",
        "%s = load i16, ptr %pc",
        width == 8 ? "%p = trunc nuw i16 %s to L" : "%p = load L, ptr %pc",
        "%x = insertelement T %a, L %p, i32 0",
        "%r = shufflevector T %x, T %b, " + picks(lanes, i -> i == 0 ? lanes : i));
    String anywhere = "%n = load i8, ptr %pb\n%i = and i8 %n, " + (lanes - 1);
    add("L", computed, anywhere, "%r = extractelement T %x, i8 %i");
    add("T", scalar, anywhere, "%r = insertelement T %a, L %s, i8 %i");
    add("T", scalar, "%r = insertelement T zeroinitializer, L %s, i32 " + by);
    add(
        "T",
        scalar,
        "%x = insertelement T poison, L %s, i32 0",
        "%r = shufflevector T %x, T poison, " + picks(lanes, i -> 0));
    String whole = "i" + lanes * width;
    add(whole, computed, "%r = bitcast T %x to " + whole);
    add("T", "%s = load " + whole + ", ptr %pc", "%r = bitcast " + whole + " %s to T");
  }

  private String picks(int count, IntUnaryOperator order) {
    return IntStream.range(0, count)
        .mapToObj(i -> "i32 " + Math.floorMod(order.applyAsInt(i), 2 * lanes))
        .collect(joining(", ", "<" + count + " x i32> <", ">"));
  }

  @Test
  void computesOnlyRealLanesWhereExceptionsAreWatched() {
    String function =
        """
        define <2 x float> @f(<2 x float> %a, <2 x float> %b) strictfp {
          %r = call <2 x float> @llvm.experimental.constrained.fdiv(<2 x float> %a, <2 x float> %b,
              metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
          ret <2 x float> %r
        }
        """;
    String assembly = Optimizer.standard().compile(function);
    assertThat(assembly).contains("divss");
    assertThat(assembly).doesNotContain("divps");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "<16 x i8> | add T %a, %b | paddb",
        "<4 x float> | fmul T %a, %b | mulps",
        "<2 x float> | fsub T %a, %b | subps",
        "<8 x i16> | call T @llvm.smin(T %a, T %b) | pminsw",
        "<2 x i64> | shl T %a, splat (i64 3) | psllq",
        "<4 x i32> | shufflevector T %a, T %b, <4 x i32> <i32 2, i32 6, i32 3, i32 7> | punpckhdq"
      })
  void takesOneInstruction(String type, String operation, String mnemonic) {
    String function = "define T @f(T %a, T %b) {\n%r = " + operation + "\nret T %r\n}";
    List<String> mnemonics =
        Optimizer.standard()
            .compile(function.replace("T", type))
            .lines()
            .filter(line -> line.matches("\t[a-z].*"))
            .map(line -> words(line.strip()).get(0))
            .toList();
    assertThat(mnemonics).containsExactly(mnemonic, "ret").inOrder();
  }
}
