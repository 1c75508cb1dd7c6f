package dev.foldsmith.programs;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/**
 * A module with a function for each operation on one type, and a table of operands. No function
 * gives poison, or a NaN whose bits are open.
 */
final class OperationModule {
  private static final List<String> INTEGERS =
      List.of("i1", "i8", "i16", "i24", "i32", "i64", "i100", "i128");
  private static final Map<String, FloatFormat> FORMATS =
      new TreeMap<>(
          Map.of(
              "half", FloatFormat.HALF,
              "float", FloatFormat.FLOAT,
              "double", FloatFormat.DOUBLE,
              "x86_fp80", FloatFormat.X86_FP80,
              "fp128", FloatFormat.FP128));
  private static final double[] NUMBERS = {
    0,
    -0.0,
    1,
    -1,
    0.5,
    -2.5,
    3.5,
    0.1,
    255.5,
    -129,
    65504,
    1e-7,
    1e-40,
    4e-320,
    0x1p31,
    -0x1p31,
    0x1p32,
    0x1p63,
    -0x1p63,
    0x1.8p63,
    0x1p64,
    1e30,
    -1e300,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY
  };

  private final String type;
  private final String scalar;
  private final int lanes;
  private final StringBuilder text = new StringBuilder();
  private final List<String> entries = new ArrayList<>();

  private OperationModule(String type) {
    this.type = type;
    String[] words = type.replaceAll("[<>]", "").split(" x ", -1);
    scalar = words[words.length - 1];
    lanes = words.length == 1 ? 0 : Integer.parseInt(words[0]);
  }

  static String of(String type) {
    OperationModule module = new OperationModule(type);
    if (FORMATS.containsKey(module.scalar)) {
      module.addFloatOperations();
    } else {
      module.addIntegerOperations();
    }
    return module.finish();
  }

  private void addIntegerOperations() {
    int width = width(scalar);
    for (String op : words("add sub mul and or xor")) {
      add(op, type, "%r = " + op + " T %a, %b");
      add(op + " constant", type, "%r = " + op + " T %a, " + number(width > 4 ? 9 : 1));
    }
    for (String op : words("udiv urem sdiv srem")) {
      String safe = "%z = icmp eq T %b, zeroinitializer; %m = icmp eq T %b, " + number(-1);
      if (width > 1) {
        add(
            op,
            type,
            safe
                + "; %u = or B %z, %m; %d = select B %u, T "
                + number(1)
                + ", T %b; %r = "
                + op
                + " T %a, %d");
        for (int divisor : new int[] {2, 3, 7, 8, 10, -4, -5}) {
          add(op + " by " + divisor, type, "%r = " + op + " T %a, " + number(divisor));
        }
      }
    }
    String amount =
        width == 1 ? "%n = and T %b, false; " : "%n = urem T %b, " + number(width) + "; ";
    for (String op : words("shl lshr ashr")) {
      add(op, type, amount + "%r = " + op + " T %a, %n");
      add(op + " constant", type, "%r = " + op + " T %a, " + number(width * 2 / 3));
    }
    for (String op : words("ushl.sat sshl.sat")) {
      add(op, type, amount + "%r = call T @llvm." + op + "(T %a, T %n)");
    }
    for (String op : words("smin smax umin umax uadd.sat sadd.sat usub.sat ssub.sat")) {
      add(op, type, "%r = call T @llvm." + op + "(T %a, T %b)");
    }
    for (String op : words("abs ctlz cttz")) {
      add(op, type, "%r = call T @llvm." + op + "(T %a, i1 false)");
    }
    for (String op : words("ctpop bitreverse" + (width % 16 == 0 ? " bswap" : ""))) {
      add(op, type, "%r = call T @llvm." + op + "(T %a)");
    }
    for (String op : words("fshl fshr")) {
      add(op, type, "%r = call T @llvm." + op + "(T %a, T %b, T %c)");
      add(op + " rotate", type, "%r = call T @llvm." + op + "(T %a, T %a, T %b)");
      add(
          op + " constant",
          type,
          "%r = call T @llvm." + op + "(T %a, T %b, T " + number(width / 3) + ")");
    }
    for (String op : words("scmp ucmp")) {
      add(op, like("i8"), "%r = call " + like("i8") + " @llvm." + op + "(T %a, T %b)");
    }
    for (String op : words("uadd sadd usub ssub umul smul")) {
      String pair = "%p = call {T, B} @llvm." + op + ".with.overflow(T %a, T %b); ";
      add(op + " result", type, pair + "%r = extractvalue {T, B} %p, 0");
      add(op + " overflow", like("i1"), pair + "%r = extractvalue {T, B} %p, 1");
    }
    addComparisons("icmp", "eq ne ult ule ugt uge slt sle sgt sge");
    for (String to : INTEGERS) {
      for (String cast :
          words(width(to) > width ? "zext sext" : width(to) < width ? "trunc" : "")) {
        add(cast + " " + to, like(to), "%r = " + cast + " T %a to " + like(to));
      }
    }
    for (String to : FORMATS.keySet()) {
      for (String cast : words(width <= 128 ? "sitofp uitofp" : "")) {
        add(cast + " " + to, like(to), "%r = " + cast + " T %a to " + like(to));
      }
    }
  }

  private void addFloatOperations() {
    for (String op : words("fadd fsub fmul fdiv frem")) {
      add(op, type, "%r = " + op + " T %a, %b");
    }
    add("fneg", type, "%r = fneg T %a");
    for (String op : words("fabs sqrt floor ceil trunc round roundeven rint nearbyint sin exp")) {
      add(op, type, "%r = call T @llvm." + op + "(T %a)");
    }
    // LLVM cannot compile these for the wider formats.
    String extremes = format().width() <= 64 ? " minimum maximum minimumnum maximumnum" : "";
    for (String op : words("copysign pow" + extremes)) {
      add(op, type, "%r = call T @llvm." + op + "(T %a, T %b)");
    }
    for (String op : words("minnum maxnum")) {
      // Adding zero hides which zero was chosen.
      add(op, type, "%m = call T @llvm." + op + "(T %a, T %b); %r = fadd T %m, zeroinitializer");
    }
    for (String op : words("fma fmuladd")) {
      add(op, type, "%r = call T @llvm." + op + "(T %a, T %b, T %c)");
    }
    for (int mask :
        new int[] {2, 3, 4, 8, 16, 32, 64, 96, 128, 144, 256, 264, 504, 516, 519, 960}) {
      add("class " + mask, like("i1"), "%r = call B @llvm.is.fpclass(T %a, i32 " + mask + ")");
    }
    addComparisons("fcmp", "oeq one olt ole ogt oge ord uno ueq une ult ule ugt uge");
    int own = format().width();
    add("bits", like("i" + own), "%r = bitcast T %a to " + like("i" + own));
    FORMATS.forEach(
        (to, format) -> {
          String cast = format.width() > own ? "fpext" : "fptrunc";
          if (format.width() != own) {
            add(cast + " " + to, like(to), "%r = " + cast + " T %a to " + like(to));
          }
        });
    for (String to : INTEGERS) {
      for (String cast : words("fptosi fptoui")) {
        add(
            cast + ".sat " + to,
            like(to),
            "%r = call " + like(to) + " @llvm." + cast + ".sat(T %a)");
      }
    }
  }

  private void addComparisons(String comparison, String predicates) {
    for (String predicate : words(predicates)) {
      String test = "%t = " + comparison + " " + predicate + " T %a, %b; ";
      add(predicate, like("i1"), test + "%r = freeze B %t");
      add("select " + predicate, type, test + "%r = select B %t, T %a, T %c");
      if (lanes == 0) {
        String arms =
            "br i1 %t, label %yes, label %end; yes:; store volatile i8 1, ptr %out; br label %end; end:; ";
        add("branch " + predicate, type, test + arms + "%r = phi T [%b, %0], [%c, %yes]");
      }
    }
  }

  /** In a body, T is the type, B its type of truth values, and {@code %r} the result. */
  private void add(String name, String result, String body) {
    String lane = result.replaceAll(".* |>", "");
    String stored = FORMATS.containsKey(lane) ? result : like("i" + (width(lane) + 63) / 64 * 64);
    String tidy =
        FORMATS.containsKey(lane)
            ? "%nan = fcmp uno R %r, %r; %s = select B %nan, R splat (X), R %r"
                .replace("splat (X)", constant(result, lane, literal(lane, 77)))
            : stored.equals(result) ? "%s = freeze R %r" : "%s = zext R %r to " + stored;
    String lines =
        "%a = load T, ptr %pa; %b = load T, ptr %pb; %c = load T, ptr %pc; "
            + body
            + "; "
            + tidy
            + "; store "
            + stored
            + " %s, ptr %out; ret void";
    int number = entries.size();
    text.append("define void @f" + number + "(ptr %out, ptr %pa, ptr %pb, ptr %pc) {\n")
        .append(
            lines
                .replace("; ", "\n")
                .replaceAll("\\bT\\b", type)
                .replaceAll("\\bB\\b", like("i1"))
                .replaceAll("\\bR\\b", result))
        .append("\n}\n")
        .append(
            "@n"
                + number
                + " = constant ["
                + (name.length() + 1)
                + " x i8] c\""
                + name
                + "\\00\"\n");
    entries.add("{ptr, ptr} {ptr @n" + number + ", ptr @f" + number + "}");
  }

  private String finish() {
    List<String> scalars = scalars();
    List<String> values = new ArrayList<>();
    for (int i = 0; i < scalars.size(); i++) {
      List<String> members = new ArrayList<>();
      for (int lane = 0; lane < lanes; lane++) {
        members.add(scalar + " " + scalars.get((i + 5 * lane) % scalars.size()));
      }
      String value = lanes == 0 ? scalars.get(i) : "<" + String.join(", ", members) + ">";
      text.append("@v" + i + " = constant " + type + " " + value + "\n");
      values.add("ptr @v" + i);
    }
    return "target triple = \"x86_64-unknown-linux-gnu\"\n"
        + text
        + table("values", "ptr", values)
        + table("operations", "{ptr, ptr}", entries);
  }

  private List<String> scalars() {
    if (FORMATS.containsKey(scalar)) {
      return Arrays.stream(NUMBERS).mapToObj(number -> literal(scalar, number)).toList();
    }
    int width = width(scalar);
    Random random = new Random(width);
    List<BigInteger> values = new ArrayList<>();
    for (int power : new int[] {0, 1, 3, width / 2, width - 1}) {
      BigInteger edge = BigInteger.ONE.shiftLeft(power);
      values.addAll(List.of(edge, edge.negate(), edge.subtract(BigInteger.ONE)));
      values.add(new BigInteger(width, random));
      values.add(new BigInteger(power + 1, random));
    }
    return values.stream().map(value -> Bits.of(width, value).signedValue().toString()).toList();
  }

  private static String table(String name, String member, List<String> members) {
    return "@%s = constant [%d x %s] [%s, %s zeroinitializer]\n"
        .formatted(name, members.size() + 1, member, String.join(", ", members), member);
  }

  private static String literal(String type, double number) {
    FloatFormat format = requireNonNull(FORMATS.get(type));
    BigInteger bits = format.fromDouble(number).unsignedValue();
    return "bitcast (i"
        + format.width()
        + " "
        + Bits.of(format.width(), bits).signedValue()
        + " to "
        + type
        + ")";
  }

  private String number(int value) {
    return constant(
        type, scalar, Bits.of(width(scalar), BigInteger.valueOf(value)).signedValue().toString());
  }

  private static String constant(String type, String lane, String value) {
    return type.equals(lane) ? value : "splat (" + lane + " " + value + ")";
  }

  private String like(String lane) {
    return lanes == 0 ? lane : "<" + lanes + " x " + lane + ">";
  }

  private FloatFormat format() {
    return requireNonNull(FORMATS.get(scalar));
  }

  private static int width(String integer) {
    return Integer.parseInt(integer.substring(1));
  }

  private static List<String> words(String text) {
    return text.isEmpty() ? List.of() : List.of(text.split(" "));
  }
}
