package dev.foldsmith.programs;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * A random function of two {@code i64}s, in two texts. One keeps values in memory, so that effects
 * are ordered; the other computes the same without memory, for the interpreter.
 */
final class RandomFunction {
  private static final int[] WIDTHS = {1, 5, 8, 16, 24, 32, 32, 48, 64, 64, 65, 128};
  private static final int CELLS = 3;
  private static final int STEPS = 24;

  private final Random random;
  private final StringBuilder effectful = new StringBuilder();
  private final StringBuilder pure = new StringBuilder();
  private final int width;
  private final String type;
  private final List<String> values = new ArrayList<>();

  /** What each cell of memory holds at this point. */
  private final String[] cells = new String[CELLS];

  private int names;

  RandomFunction(Random random) {
    this.random = random;
    width = WIDTHS[random.nextInt(WIDTHS.length)];
    type = "i" + width;
    effectful.append("%memory = alloca [" + CELLS + " x " + type + "]\n");
    for (String argument : List.of("%a", "%b")) {
      values.add(resize(argument, Long.SIZE, width));
    }
    for (int cell = 0; cell < CELLS; cell++) {
      store(cell, value());
    }
    for (int step = 0; step < STEPS; step++) {
      values.add(step());
    }
    String hash = values.get(values.size() - 1);
    for (int cell = 0; cell < CELLS; cell++) {
      hash = binary("sub", load(cell), hash);
    }
    String high = binary("lshr", hash, Integer.toString(Math.max(0, width - Long.SIZE)));
    String both = resize(width > Long.SIZE ? binary("xor", hash, high) : hash, width, Long.SIZE);
    write("ret i64 " + both + "\n}");
  }

  String withEffects(String name) {
    return heading(name) + effectful;
  }

  String withoutEffects(String name) {
    return heading(name) + pure;
  }

  private static String heading(String name) {
    return "define i64 @" + name + "(i64 %a, i64 %b) {\n";
  }

  private String step() {
    int cell = random.nextInt(CELLS);
    return switch (random.nextInt(11)) {
      case 0, 1 -> binary(any("add sub mul and or xor"), value(), operand());
      case 2 -> binary(any("shl lshr ashr"), value(), Integer.toString(random.nextInt(width)));
      case 3 -> binary(any("udiv urem"), value(), binary("or", operand(), "1"));
      case 4 ->
          define(
              "select i1 %s, %s %s, %s %s".formatted(condition(), type, value(), type, operand()));
      case 5 -> {
        String op = any("smin umax uadd.sat ssub.sat");
        yield define(
            "call %s @llvm.%s(%s %s, %s %s)".formatted(type, op, type, value(), type, operand()));
      }
      case 6 -> {
        int other = WIDTHS[random.nextInt(WIDTHS.length)];
        yield resize(resize(value(), width, other), other, width);
      }
      case 7 -> load(cell);
      case 8 -> store(cell, value());
      case 9 -> update(cell);
      default -> diamond();
    };
  }

  /** Something may come between the load and the store, which then cannot be one instruction. */
  private String update(int cell) {
    String old = load(cell);
    int other = random.nextInt(CELLS);
    String term =
        switch (random.nextInt(4)) {
          case 0 -> load(other);
          case 1 -> store(other, value());
          default -> operand();
        };
    store(cell, binary(any("add sub and or xor"), old, term));
    return random.nextBoolean() ? old : value();
  }

  private String diamond() {
    String head = "b" + names++;
    write("br label %" + head + "\n" + head + ":");
    write(
        "br i1 %s, label %%%s.arm, label %%%s.join\n%s.arm:"
            .formatted(condition(), head, head, head));
    String inArm = binary("sub", operand(), load(random.nextInt(CELLS)));
    write("br label %" + head + ".join\n" + head + ".join:");
    return define("phi %s [%s, %%%s.arm], [%s, %%%s]".formatted(type, inArm, head, value(), head));
  }

  private String condition() {
    String left = random.nextBoolean() ? value() : load(random.nextInt(CELLS));
    if (random.nextInt(4) == 0) {
      store(random.nextInt(CELLS), value());
    }
    return define(
        "icmp %s %s %s, %s".formatted(any("eq ne ult uge slt sgt"), type, left, operand()));
  }

  private String load(int cell) {
    String address = address(cell);
    String name = "%v" + names++;
    effectful.append(name + " = load " + type + ", ptr " + address + "\n");
    pure.append(name + " = freeze " + type + " " + cells[cell] + "\n");
    return name;
  }

  private String store(int cell, String value) {
    String address = address(cell);
    effectful.append("store " + type + " " + value + ", ptr " + address + "\n");
    cells[cell] = value;
    return value;
  }

  private String address(int cell) {
    String name = "%p" + names++;
    effectful.append(name + " = getelementptr " + type + ", ptr %memory, i64 " + cell + "\n");
    return name;
  }

  private String resize(String value, int from, int to) {
    String cast = from == to ? "bitcast" : from > to ? "trunc" : any("zext sext");
    return define(cast + " i" + from + " " + value + " to i" + to);
  }

  private String binary(String op, String left, String right) {
    return define(op + " " + type + " " + left + ", " + right);
  }

  private String value() {
    return values.get(values.size() - 1 - random.nextInt(Math.min(values.size(), 5)));
  }

  private String operand() {
    int bits = 1 + random.nextInt(Math.min(width, Long.SIZE));
    return random.nextInt(3) == 0 ? Long.toString(random.nextLong() >> -bits) : value();
  }

  private String any(String words) {
    String[] choices = words.split(" ", -1);
    return choices[random.nextInt(choices.length)];
  }

  private String define(String instruction) {
    String name = "%v" + names++;
    write(name + " = " + instruction);
    return name;
  }

  private void write(String line) {
    effectful.append(line).append('\n');
    pure.append(line).append('\n');
  }
}
