package dev.foldsmith.fuzz.generate;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FpClasses;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;

/** Statements of arithmetic. They come from the table of {@link Op}s, so a new one is tried too. */
final class Operations {
  private static final List<Op> INTEGER = withFirstOperand(Signature.Slot.INT);
  private static final List<Op> FLOAT = withFirstOperand(Signature.Slot.FP);

  private final Body body;
  private final Dice dice;
  private final Style style;

  Operations(Body body) {
    this.body = body;
    this.dice = body.dice;
    this.style = body.style;
  }

  /** Instructions are listed more often than intrinsics. */
  private static List<Op> withFirstOperand(Signature.Slot slot) {
    List<Op> all = new ArrayList<>();
    for (Op op : Op.values()) {
      Signature signature = op.signature();
      boolean keepsType =
          signature.result() == slot
              || signature == Signature.INT_CHECKED
              || signature == Signature.INT_ORDER;
      boolean isWritten = op.form() == Op.Form.INSTRUCTION || op.form() == Op.Form.INTRINSIC;
      if (isWritten && keepsType && signature.operands().get(0) == slot) {
        int weight = op.form() == Op.Form.INSTRUCTION ? 16 : op.isAxiomatic() ? 1 : 3;
        all.addAll(Collections.nCopies(op.mayBeUndefined() ? 5 : weight, op));
      }
    }
    return all;
  }

  /** Whether a {@code strictfp} function must use its constrained form. */
  static boolean dependsOnEnvironment(Op op) {
    return switch (op) {
      case FNEG, FABS, COPYSIGN, IS_FPCLASS -> false;
      default ->
          !op.isStrict()
              && (op.signature().result() == Signature.Slot.FP
                  || op.signature().operands().contains(Signature.Slot.FP));
    };
  }

  static boolean suits(Op op, Style style) {
    return style.isStrict ? !dependsOnEnvironment(op) : !op.isStrict();
  }

  void integer() {
    on(style.shaped(dice.percent(10) ? Type.I1 : style.integer()));
  }

  void floating() {
    on(style.shaped(style.floating()));
  }

  void on(Type type) {
    List<Op> ops =
        type.scalar().isFloat() ? FLOAT.stream().filter(op -> suits(op, style)).toList() : INTEGER;
    Type other = type.withScalar(style.number());
    switch (dice.below(12)) {
      case 0 -> compare(body.value(type));
      case 1, 2 -> {
        if (other != type) {
          Casts.convert(body, body.value(type), other);
        }
      }
      case 3 -> Instructions.write(body, Op.FREEZE, type, body.value(type));
      default -> apply(dice.among(ops), type);
    }
  }

  private void apply(Op op, Type type) {
    if (op == Op.BSWAP && type.width() % Short.SIZE != 0) {
      return;
    }
    Term[] operands = new Term[op.signature().operands().size()];
    operands[0] = dice.percent(90) ? body.value(type) : body.operand(type);
    for (int i = 1; i < operands.length; i++) {
      operands[i] = secondOperand(op, type);
    }
    if (op.signature() == Signature.INT_CHECKED) {
      Term pair = Instructions.write(body, op, Type.pair(type), operands);
      for (int field = dice.below(2), last = dice.between(field, 1); field <= last; field++) {
        new Groups(body).extract(pair, field);
      }
    } else if (op.signature() == Signature.INT_ORDER) {
      Instructions.write(body, op, type.withScalar(Type.integer(dice.of(2, 8, 32))), operands);
    } else {
      Instructions.write(body, op, type, operands);
    }
  }

  /** Most amounts are in range, and most divisors are not zero. */
  private Term secondOperand(Op op, Type type) {
    boolean shifts =
        switch (op) {
          case SHL, LSHR, ASHR, USHL_SAT, SSHL_SAT -> true;
          default -> false;
        };
    if (shifts && dice.percent(60)) {
      return body.draft.numbers.around(type, Bits.of(type.width(), dice.below(type.width())));
    } else if (shifts && dice.percent(85)) {
      return masked("and", type, Integer.highestOneBit(type.width()) - 1);
    } else if (op.mayBeUndefined()) {
      return dice.percent(50)
          ? masked("or", type, 1L << dice.below(Math.min(type.width(), 4)))
          : Term.of(type, body.draft.numbers.next(type.scalar()).umax(Bits.of(type.width(), 1)));
    }
    return body.operand(type);
  }

  private Term masked(String op, Type type, long mask) {
    return body.temporary(type, op + " " + body.value(type) + ", " + Term.of(type, mask).text());
  }

  Term compare(Term left) {
    Type type = left.type();
    Type truth = type.withScalar(Type.I1);
    boolean isFloat = type.scalar().isFloat();
    if (isFloat && dice.percent(15)) {
      Term classes = Term.of(Type.I32, dice.some(FpClasses.ALL, dice.of(20, 50, 80)));
      return Instructions.write(body, Op.IS_FPCLASS, truth, left, classes);
    }
    Op op =
        !isFloat ? Op.ICMP : style.isStrict ? dice.of(Op.STRICT_FCMP, Op.STRICT_FCMPS) : Op.FCMP;
    List<Predicate> predicates =
        Stream.of(Predicate.values())
            .filter(each -> each.isFloat() == isFloat)
            .filter(each -> each != Predicate.F_FALSE && each != Predicate.F_TRUE)
            .toList();
    Term right = dice.percent(50) ? body.draft.numbers.constant(type) : body.value(type);
    int flags = Instructions.someFlags(body, op, type);
    return Instructions.write(body, op, truth, flags, dice.among(predicates), List.of(left, right));
  }

  /** A truth value, or a vector of them, that depends on other values. */
  Term condition(Type truth) {
    Term left = body.find(type -> Casts.exists(type, truth) || type == truth);
    if (left == null) {
      left = body.fresh(truth.withScalar(style.number()));
    }
    Term test = body.use(left.type() == truth ? left : compare(left));
    return switch (dice.below(12)) {
      case 0 -> Instructions.write(body, dice.of(Op.AND, Op.OR), truth, test, condition(truth));
      case 1 ->
          Instructions.write(body, Op.SELECT, truth, test, condition(truth), Term.of(truth, 0));
      case 2 ->
          Instructions.write(body, Op.SELECT, truth, test, Term.of(truth, 1), condition(truth));
      case 3 -> Instructions.write(body, Op.XOR, truth, test, Term.of(truth, 1));
      default -> test;
    };
  }

  void select() {
    Type type = style.shaped(style.number());
    Term condition = condition(dice.percent(75) ? type.withScalar(Type.I1) : Type.I1);
    if (dice.percent(30)) {
      integer();
    }
    Instructions.write(body, Op.SELECT, type, condition, body.operand(type), body.operand(type));
  }
}
