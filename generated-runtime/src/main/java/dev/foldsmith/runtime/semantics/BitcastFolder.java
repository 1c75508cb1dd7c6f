package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Folds {@code bitcast}, which may cut a constant's bits into other lanes. */
final class BitcastFolder {
  private BitcastFolder() {}

  static @Nullable Node fold(Function function, Type type, Node operand) {
    Type from = operand.type();
    if (type == from) {
      return operand;
    }
    if (!holdsNumbers(type) || !holdsNumbers(from)) {
      return null;
    }
    if (operand.op() == Op.UNDEF || Constants.isZero(operand)) {
      return operand.op() == Op.UNDEF ? Constants.undef(type) : Constants.zero(type);
    }
    boolean keepsLanes = type.width() == from.width();
    if (keepsLanes && operand.op() == Op.CONSTANT) {
      return Constants.of(type, operand.bits());
    }
    Node[] lanes = from.isVector() ? MemberFolder.members(operand) : new Node[] {operand};
    if (lanes == null
        || (type.isVector() && type.length() > ConstantFolder.MAX_MEMBERS)
        || (!keepsLanes && function.module().dataLayout().isBigEndian())) {
      return null;
    }
    return regroup(type, from, lanes);
  }

  private static @Nullable Node regroup(Type type, Type from, Node[] lanes) {
    List<Value<Bits>> values = new ArrayList<>();
    for (Node lane : lanes) {
      if (lane.op() != Op.CONSTANT && lane.op() != Op.POISON && lane.op() != Op.UNDEF) {
        return null;
      }
      Bits bits = lane.op() == Op.CONSTANT ? lane.bits() : Bits.of(from.width(), 0);
      values.add(new Value.Number<>(bits, Bits.of(lane.op() == Op.POISON)));
    }
    Value<Bits> whole = from.isVector() ? new Value.Group<>(values) : values.get(0);
    Bits like = Bits.of(type.width(), 0);
    Bits noFlags = Bits.of(Integer.SIZE, 0);
    Value<Bits> cast =
        GroupMeanings.bitcast(
            new Step<>(Op.BITCAST, type, like, noFlags, null, List.of(from), List.of(whole)));
    if (!type.isVector()) {
      return constant(type, cast);
    }
    Node[] results = new Node[(int) type.length()];
    for (int i = 0; i < results.length; i++) {
      boolean staysUndef = lanes.length == results.length && lanes[i].op() == Op.UNDEF;
      results[i] =
          staysUndef
              ? Constants.undef(type.scalar())
              : constant(type.scalar(), Values.members(cast).get(i));
    }
    return Constants.composite(type, results);
  }

  private static Node constant(Type type, Value<Bits> number) {
    return Values.anyPoison(number, Bits.FALSE).isTrue()
        ? Constants.poison(type)
        : Constants.of(type, Values.bits(number));
  }

  private static boolean holdsNumbers(Type type) {
    return type.scalar().isInteger() || type.scalar().isFloat();
  }
}
