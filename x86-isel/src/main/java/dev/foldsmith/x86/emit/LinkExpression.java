package dev.foldsmith.x86.emit;

import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opaque;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.machine.Symbol;
import dev.foldsmith.x86.machine.Symbols;
import dev.foldsmith.x86.machine.UnsupportedException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A constant that the linker can work out: {@code plus - minus + offset}. */
record LinkExpression(@Nullable Symbol plus, @Nullable Symbol minus, long offset) {
  /** Evaluates an integer or pointer constant that belongs to {@code owner}. */
  static LinkExpression of(Node constant, Symbols symbols, Global owner) {
    Op op = constant.op();
    if (op == Op.GLOBAL) {
      return new LinkExpression(symbols.of(constant.global()), null, 0);
    }
    if (op == Op.CONSTANT && !constant.type().isVector() && constant.type().width() <= 64) {
      return number(constant.bits().signedLong());
    }
    if (op == Op.NULL || op == Op.ZERO || op == Op.UNDEF || op == Op.POISON) {
      return number(0);
    }
    LinkExpression value =
        op == Op.OPAQUE && !constant.type().isVector() && constant.type().width() <= 64
            ? ofOpaque(constant, symbols, owner)
            : null;
    if (value == null) {
      boolean computed = op == Op.OPAQUE && constant.opaque().kind() == Opaque.Kind.EXPRESSION;
      String what = computed ? constant.opaque().op().name().toLowerCase(Locale.ROOT) + " " : "";
      throw new UnsupportedException(owner, "a constant " + what + "of type " + constant.type());
    }
    return value;
  }

  private static LinkExpression number(long value) {
    return new LinkExpression(null, null, value);
  }

  private static @Nullable LinkExpression ofOpaque(Node constant, Symbols symbols, Global owner) {
    Opaque opaque = constant.opaque();
    if (opaque.kind() == Opaque.Kind.BLOCK_ADDRESS) {
      Global function = constant.operand(0).global();
      return new LinkExpression(symbols.blockAddress(function, opaque.text()), null, 0);
    }
    if (opaque.kind() != Opaque.Kind.EXPRESSION) {
      return equivalent(constant, symbols);
    }
    Node operand = constant.operand(0);
    LinkExpression first = of(operand, symbols, owner);
    return switch (opaque.op()) {
      case PTRTOINT, PTRTOADDR, TRUNC, BITCAST, ADDRSPACECAST -> first;
      case INTTOPTR -> {
        int unused = Long.SIZE - operand.type().width();
        if (unused == 0) {
          yield first;
        }
        yield first.isNumber() ? number(first.offset << unused >>> unused) : null;
      }
      case GEP -> first.indexed(constant, symbols, owner);
      case ADD -> first.add(of(constant.operand(1), symbols, owner));
      case SUB -> {
        LinkExpression second = of(constant.operand(1), symbols, owner);
        yield first.add(second.negated());
      }
      case MUL, SHL, XOR -> first.combine(opaque.op(), of(constant.operand(1), symbols, owner));
      default -> null;
    };
  }

  /** {@code dso_local_equivalent @f} and {@code no_cfi @f}. */
  private static @Nullable LinkExpression equivalent(Node constant, Symbols symbols) {
    if (constant.opaque().kind() != Opaque.Kind.OTHER_CONSTANT || constant.operandCount() != 1) {
      return null;
    }
    Global function = constant.operand(0).global();
    boolean mustBeLocal = constant.opaque().text().startsWith("dso_local_equivalent");
    return new LinkExpression(
        mustBeLocal ? symbols.localEquivalent(function) : symbols.of(function), null, 0);
  }

  private LinkExpression negated() {
    return new LinkExpression(/* plus= */ minus, /* minus= */ plus, -offset);
  }

  boolean isNumber() {
    return plus == null && minus == null;
  }

  private @Nullable LinkExpression combine(Op op, LinkExpression other) {
    if (!isNumber() || !other.isNumber()) {
      return null;
    }
    long by = other.offset;
    return number(op == Op.MUL ? offset * by : op == Op.SHL ? offset << by : offset ^ by);
  }

  private @Nullable LinkExpression add(LinkExpression other) {
    boolean plusCancels = plus == other.minus;
    boolean minusCancels = minus == other.plus;
    Symbol myPlus = plusCancels ? null : plus;
    Symbol itsPlus = minusCancels ? null : other.plus;
    Symbol myMinus = minusCancels ? null : minus;
    Symbol itsMinus = plusCancels ? null : other.minus;
    if ((myPlus != null && itsPlus != null) || (myMinus != null && itsMinus != null)) {
      return null;
    }
    return new LinkExpression(
        myPlus == null ? itsPlus : myPlus,
        myMinus == null ? itsMinus : myMinus,
        offset + other.offset);
  }

  private @Nullable LinkExpression indexed(Node gep, Symbols symbols, Global owner) {
    DataLayout layout = symbols.module().dataLayout();
    Type type = gep.opaque().elementType();
    long sum = offset;
    for (int i = 1; i < gep.operandCount(); i++) {
      LinkExpression index = of(gep.operand(i), symbols, owner);
      if (!index.isNumber()) {
        return null;
      }
      if (i > 1 && type.kind() == Type.Kind.STRUCT) {
        sum += layout.fieldOffset(type, (int) index.offset);
        type = type.member((int) index.offset);
      } else {
        type = i > 1 ? type.member(0) : type;
        sum += index.offset * layout.allocationSize(type);
      }
    }
    return new LinkExpression(plus, minus, sum);
  }

  void writeTo(AssemblyBuffer out) {
    if (plus != null) {
      out.put(plus.spelling());
    }
    if (minus != null) {
      out.put('-').put(minus.spelling());
    }
    if (offset != 0 || isNumber()) {
      out.put(offset > 0 && !isNumber() ? "+" : "").putNumber(offset);
    }
  }
}
