package dev.foldsmith.fuzz.generate;

import dev.foldsmith.runtime.ir.Intrinsics;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Statements that move lanes of vectors and members of aggregates. */
final class Groups {
  private static final int MOST_BITS = 512;

  private final Body body;
  private final Dice dice;
  private final Style style;

  Groups(Body body) {
    this.body = body;
    this.dice = body.dice;
    this.style = body.style;
  }

  void vector() {
    Term found =
        dice.percent(75) ? body.find(type -> type.isVector() && Casts.isNumeric(type)) : null;
    Term vector = found != null ? found : body.operand(style.vectorOf(style.number()));
    Type type = vector.type();
    switch (dice.below(12)) {
      case 0, 1 -> Instructions.write(body, Op.EXTRACT_ELEMENT, type.scalar(), vector, index(type));
      case 2, 3 -> insertLanes(vector);
      case 4, 5, 6 -> shuffle(vector);
      case 7, 8 -> regroup(vector);
      case 9 -> pack(type);
      case 10 -> reduce(vector);
      default -> {
        if (style.isProvable || dice.percent(70)) {
          new Operations(body).on(type);
        } else {
          body.scope.add(body.call(type, "llvm.vector.reverse." + Intrinsics.suffix(type), vector));
        }
      }
    }
  }

  /** A vector that is put together as an integer, by shifts. */
  private void pack(Type vector) {
    int width = vector.width() * (int) vector.length();
    if (vector.length() == 1 || width > MOST_BITS) {
      return;
    }
    Type whole = Type.integer(width);
    Term packed = Term.of(whole, 0);
    for (int i = dice.between(1, 3); i > 0; i--) {
      Term lane =
          Instructions.write(body, Op.ZEXT, whole, body.operand(Type.integer(vector.width())));
      Term amount = Term.of(whole, (long) vector.width() * dice.below((int) vector.length()));
      packed =
          Instructions.write(
              body, Op.OR, whole, Instructions.write(body, Op.SHL, whole, lane, amount), packed);
    }
    Instructions.write(body, Op.BITCAST, vector, packed);
  }

  private Term index(Type vector) {
    Type type = dice.of(Type.I32, Type.I64, Type.I8);
    if (dice.percent(80)) {
      return Term.of(type, dice.below((int) vector.length() + (dice.percent(5) ? 2 : 0)));
    }
    return body.temporary(type, "urem " + body.value(type) + ", " + vector.length());
  }

  private void insertLanes(Term start) {
    Type type = start.type();
    Term vector = dice.percent(30) ? new Term(type, "poison") : start;
    for (int i = dice.between(1, (int) Math.min(4, type.length())); i > 0; i--) {
      Term lane =
          dice.percent(40)
              ? Instructions.write(body, Op.EXTRACT_ELEMENT, type.scalar(), start, index(type))
              : body.operand(type.scalar());
      vector = Instructions.write(body, Op.INSERT_ELEMENT, type, vector, lane, index(type));
    }
  }

  private void shuffle(Term first) {
    int length = (int) first.type().length();
    int lanes = dice.percent(75) ? length : dice.of(1, 2, 4, Math.min(16, 2 * length));
    boolean isUnary = dice.percent(50);
    Term second =
        isUnary
            ? new Term(first.type(), dice.word("poison poison undef"))
            : body.operand(first.type());
    int shape = dice.below(7);
    int fixed = dice.below(length);
    List<Term> mask = new ArrayList<>();
    for (int i = 0; i < lanes; i++) {
      int from =
          switch (shape) {
            case 0 -> i;
            case 1 -> 0;
            case 2 -> fixed;
            case 3 -> length - 1 - i % length;
            case 4 -> i % length + (dice.percent(50) ? length : 0);
            default -> dice.below(2 * length);
          };
      int choices = isUnary && dice.percent(90) ? length : 2 * length;
      mask.add(dice.percent(8) ? new Term(Type.I32, "poison") : Term.of(Type.I32, from % choices));
    }
    Term indices = Term.group(Type.vector(lanes, Type.I32), mask);
    Type type = Type.vector(lanes, first.type().scalar());
    Instructions.write(body, Op.SHUFFLE_VECTOR, type, first, second, indices);
  }

  private void regroup(Term vector) {
    Type from = vector.type();
    int width = (int) from.length() * from.width();
    if (width > MOST_BITS) {
      return;
    }
    Type lane = dice.percent(50) ? style.number() : Type.integer(dice.of(1, 8, 16, 32, 64));
    boolean divides = width % lane.width() == 0 && width / lane.width() <= 32;
    Type to = divides ? Type.vector(width / lane.width(), lane) : Type.integer(width);
    Term cast = Instructions.write(body, Op.BITCAST, to, vector);
    if (dice.percent(40)) {
      new Operations(body).on(to);
      Instructions.write(body, Op.BITCAST, from, dice.percent(20) ? cast : body.value(to));
    }
  }

  private void reduce(Term vector) {
    Type lane = vector.type().scalar();
    if (lane.isFloat() && style.isStrict) {
      return;
    }
    String op =
        dice.word(
            lane.isFloat()
                ? "fadd fmul fmax fmin fmaximum fminimum"
                : "add mul and or xor smin smax umin umax");
    String name = "llvm.vector.reduce." + op + "." + Intrinsics.suffix(vector.type());
    body.scope.add(
        op.equals("fadd") || op.equals("fmul")
            ? body.call(lane, name, body.operand(lane), vector)
            : body.call(lane, name, vector));
  }

  Type aggregateType() {
    Type[] members = new Type[dice.between(1, 4)];
    Arrays.setAll(members, i -> dice.percent(8) ? aggregateType() : style.shaped(style.number()));
    return dice.percent(25) ? Type.array(members.length, members[0]) : Type.struct(false, members);
  }

  void aggregate() {
    Term found = dice.percent(70) ? body.find(Type::isAggregate) : null;
    Term whole = found != null ? found : body.operand(aggregateType());
    Type type = whole.type();
    int field = dice.below((int) type.length());
    switch (dice.below(6)) {
      case 0, 1 -> extract(whole, field);
      case 2, 3 -> insert(whole, body.operand(type.member(field)), field);
      case 4 -> {
        Term rebuilt = new Term(type, dice.word("poison undef"));
        for (int i = 0; i < type.length(); i++) {
          Term source = dice.percent(85) ? whole : body.value(type);
          rebuilt = dice.percent(90) ? insert(rebuilt, extract(source, i), i) : rebuilt;
        }
      }
      default -> {
        Term condition = new Operations(body).condition(Type.I1);
        Instructions.write(body, Op.SELECT, type, condition, whole, body.operand(type));
      }
    }
  }

  Term extract(Term whole, int field) {
    Type member = whole.type().member(field);
    return Instructions.write(body, Op.EXTRACT_VALUE, member, whole, Term.of(Type.I32, field));
  }

  Term insert(Term whole, Term member, int field) {
    Term index = Term.of(Type.I32, field);
    return Instructions.write(body, Op.INSERT_VALUE, whole.type(), whole, member, index);
  }
}
