package dev.foldsmith.patterns.steps;

import com.google.errorprone.annotations.FormatMethod;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/** Writes a random function with branches, loops and memory, rich in what one step looks for. */
final class RandomFunction {
  /** A kind of statement. */
  enum Topic {
    ARITHMETIC,
    MASKS,
    CASTS,
    SELECTS,
    BRANCHES,
    ASSUMPTIONS,
    SWITCHES,
    LOOPS,
    MEMORY,
    COPIES,
    POINTERS
  }

  private static final int[] WIDTHS = {8, 8, 16, 32};
  private static final int[] NUMBERS = {0, 0, 1, 1, -1, 2, 3, 4, 7, 8, 15, 16, -16, 127, -128, 255};
  private static final String[] PREDICATES =
      "eq eq ne ne ult ule ugt uge slt sle sgt sge".split(" ", -1);
  private static final String[] ARITHMETIC =
      "add,add nsw,add nuw,sub,sub nsw,sub nuw,mul,mul nsw,and,or,xor,or disjoint".split(",", -1);
  private static final String[] SHIFTS =
      "shl,shl,shl nsw,shl nuw,lshr,lshr,ashr,ashr exact".split(",", -1);
  private static final int MAX_NESTING = 3;

  /**
   * Type tags give the first 8 bytes of {@code %p} to {@code i32}, and the next 8 to {@code i16}.
   */
  private static final String MODULE =
      """
      target datalayout = "e-n8:16:32:64"
      @table = constant [16 x i8] c"0123456789abcdef", align 4
      declare void @llvm.assume(i1)
      declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)
      declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
      !0 = !{!"root"}
      !1 = !{!"char", !0, i64 0}
      !2 = !{!"int", !1, i64 0}
      !3 = !{!"short", !1, i64 0}
      !8 = !{!1, !1, i64 0}
      !16 = !{!3, !3, i64 0}
      !32 = !{!2, !2, i64 0}
      define i32 @f(i8 %a, i8 noundef %b, i16 %c, i32 noundef %d, ptr %p) {
      entry:
        %slot = alloca [16 x i8], align 4
        %copy = alloca [16 x i8], align 4
        call void @llvm.memset.p0.i64(ptr %slot, i8 1, i64 16, i1 false)
        call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr @table, i64 16, i1 false)
      """;

  private record Local(String name, int width) {}

  private final Random random;
  private final Topic favourite;
  private final StringBuilder text = new StringBuilder(MODULE);
  private final List<Local> scope = new ArrayList<>();
  private String block = "entry";
  private int names;
  private int nesting;

  private RandomFunction(Random random, Topic favourite) {
    this.random = random;
    this.favourite = favourite;
    scope.addAll(
        List.of(new Local("%a", 8), new Local("%b", 8), new Local("%c", 16), new Local("%d", 32)));
  }

  static String write(Random random, Topic favourite) {
    RandomFunction writer = new RandomFunction(random, favourite);
    writer.statements(3 + random.nextInt(6));
    Local last = writer.scope.get(writer.scope.size() - 1);
    writer.line("ret i32 %s", writer.resized(last, 32));
    return writer.text + "}\n";
  }

  private void statements(int count) {
    for (int i = 0; i < count; i++) {
      int width = pick(WIDTHS);
      Topic topic = random.nextBoolean() ? favourite : pick(Topic.values());
      switch (nesting == MAX_NESTING ? Topic.ARITHMETIC : topic) {
        case ARITHMETIC ->
            define(width, "%s i%d %s, %s", pick(ARITHMETIC), width, value(width), operand(width));
        case MASKS -> mask(width);
        case CASTS -> scope.add(new Local(resized(recent(), width), width));
        case SELECTS -> select(width);
        case BRANCHES -> branch(width);
        case ASSUMPTIONS -> line("call void @llvm.assume(i1 %s)", condition());
        case SWITCHES -> choose(width);
        case LOOPS -> loop(width);
        case MEMORY -> access(width);
        case COPIES ->
            line(
                "call void @llvm.memset.p0.i64(ptr %%slot, i8 %d, i64 %d, i1 false)",
                number(8), 1 + random.nextInt(8));
        case POINTERS ->
            define(1, "icmp %s ptr %s, %s", pick("eq", "ne"), address(8), pick(address(8), "null"));
      }
    }
  }

  private void mask(int width) {
    if (random.nextBoolean()) {
      define(width, "%s i%d %s, %d", pick(SHIFTS), width, value(width), random.nextInt(width));
    } else {
      define(
          width,
          "%s i%d %s, %d",
          pick("and", "or", "xor", "udiv", "urem"),
          width,
          value(width),
          number(width) | 1 << random.nextInt(7));
    }
  }

  private void select(int width) {
    String condition = condition();
    statements(random.nextInt(3) == 0 ? 1 : 0);
    define(
        width,
        "select i1 %s, i%d %s, i%d %s",
        condition,
        width,
        operand(width),
        width,
        operand(width));
  }

  private void branch(int width) {
    String[] arms = {label(), label()};
    line("br i1 %s, label %%%s, label %%%s", condition(), arms[0], arms[1]);
    join(width, arms);
  }

  private void choose(int width) {
    String[] arms = {label(), label(), label()};
    line(
        "switch i%d %s, label %%%s [ i%1$d 0, label %%%s i%1$d %d, label %%%s ]",
        width, value(width), arms[0], arms[1], number(width) | 1, arms[2]);
    join(width, arms);
  }

  private void join(int width, String[] arms) {
    String end = label();
    List<String> inputs = new ArrayList<>();
    for (String arm : arms) {
      enter(arm);
      inputs.add("[ " + nested(width) + ", %" + block + " ]");
      line("br label %%%s", end);
    }
    enter(end);
    define(width, "phi i%d %s", width, String.join(", ", inputs));
  }

  /** A loop of a few rounds that carries one value. */
  private void loop(int width) {
    String head = label();
    String latch = label();
    String start = operand(width);
    line("br label %%%s", head);
    String from = block;
    enter(head);
    String round = define(8, "phi i8 [ 0, %%%s ], [ %%%s.round, %%%2$s ]", from, latch);
    String carried =
        define(width, "phi i%d [ %s, %%%s ], [ %%%s.next, %%%4$s ]", width, start, from, latch);
    String step = nested(width);
    line("br label %%%s", latch);
    enter(latch);
    line("%%%s.next = %s i%d %s, %s", latch, pick(ARITHMETIC), width, carried, step);
    line("%%%s.round = add nsw i8 %s, 1", latch, round);
    String again = define(1, "icmp slt i8 %s, %d", round, random.nextInt(5));
    String end = label();
    line("br i1 %s, label %%%s, label %%%s", again, head, end);
    enter(end);
    scope.add(new Local(carried, width));
  }

  /** A few statements whose values go out of scope, but for the one that is returned. */
  private String nested(int width) {
    int size = scope.size();
    nesting++;
    statements(random.nextInt(3));
    nesting--;
    String result =
        scope.size() > size ? resized(scope.get(scope.size() - 1), width) : operand(width);
    scope.subList(size, scope.size()).clear();
    return result;
  }

  private void access(int width) {
    boolean isTagged = random.nextBoolean();
    String tag = isTagged ? ", !tbaa !" + width : "";
    int offset = (width == 16 ? 8 : 0) + 4 * random.nextInt(2);
    String address = isTagged ? offset("%p", offset) : address(width);
    switch (random.nextInt(5)) {
      case 0, 1 -> line("store i%d %s, ptr %s, align 1%s", width, operand(width), address, tag);
      case 2 -> define(width, "load i%d, ptr %s, align 1", width, offset("%copy", offset));
      default -> define(width, "load i%d, ptr %s, align 1%s", width, address, tag);
    }
  }

  private String address(int width) {
    String address = offset(pick("%p", "%slot"), random.nextInt(3) * width / Byte.SIZE);
    if (random.nextInt(4) > 0) {
      return address;
    }
    return temporary("select i1 %s, ptr %s, ptr %s", condition(), address, pick("%p", "%slot"));
  }

  private String offset(String base, int bytes) {
    return temporary("getelementptr inbounds i8, ptr %s, i64 %d", base, bytes);
  }

  private String condition() {
    Local subject = recent();
    if (subject.width() == 1) {
      return subject.name();
    }
    String test =
        temporary(
            "icmp %s i%d %s, %s",
            pick(PREDICATES), subject.width(), subject.name(), operand(subject.width()));
    return switch (random.nextInt(10)) {
      case 0 -> temporary("%s i1 %s, %s", pick("and", "or", "xor"), test, condition());
      case 1 -> temporary("select i1 %s, i1 %s, i1 false", test, condition());
      case 2 -> temporary("select i1 %s, i1 true, i1 %s", test, condition());
      default -> test;
    };
  }

  private String operand(int width) {
    return random.nextBoolean() ? value(width) : Integer.toString(number(width));
  }

  private String value(int width) {
    return resized(recent(), width);
  }

  private Local recent() {
    int back = random.nextBoolean() ? 0 : random.nextInt(Math.min(scope.size(), 6));
    return scope.get(scope.size() - 1 - back);
  }

  private String resized(Local value, int width) {
    String cast = value.width() > width ? "trunc" : pick("zext", "sext");
    return value.width() == width
        ? value.name()
        : temporary("%s i%d %s to i%d", cast, value.width(), value.name(), width);
  }

  private int number(int width) {
    return pick(NUMBERS) << -width >> -width;
  }

  @FormatMethod
  private String define(int width, String format, Object... arguments) {
    String name = temporary(format, arguments);
    scope.add(new Local(name, width));
    return name;
  }

  @FormatMethod
  private String temporary(String format, Object... arguments) {
    String name = "%v" + names++;
    line("%s = %s", name, String.format(Locale.ROOT, format, arguments));
    return name;
  }

  @FormatMethod
  private void line(String format, Object... arguments) {
    text.append("  ").append(String.format(Locale.ROOT, format, arguments)).append('\n');
  }

  private String label() {
    return "b" + names++;
  }

  private void enter(String label) {
    block = label;
    text.append(label).append(":\n");
  }

  private int pick(int[] options) {
    return options[random.nextInt(options.length)];
  }

  @SafeVarargs
  private <T> T pick(T... options) {
    return options[random.nextInt(options.length)];
  }
}
