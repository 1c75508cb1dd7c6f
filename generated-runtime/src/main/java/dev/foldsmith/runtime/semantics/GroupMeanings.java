package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Word;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The meanings of the operations that move members of aggregates and lanes of vectors. */
final class GroupMeanings {
  private GroupMeanings() {}

  static <W extends Word<W>> Value<W> extractValue(Step<W> step) {
    List<Value<W>> operands = step.operands();
    List<Value<W>> path = operands.subList(1, operands.size());
    return Objects.requireNonNull(
        extract(operands.get(0), step.operandTypes().get(0), path, step.type()),
        "the aggregate has no member of that type");
  }

  /** An index may be symbolic, so this picks among all the members that have the wanted type. */
  private static <W extends Word<W>> @Nullable Value<W> extract(
      Value<W> value, Type type, List<Value<W>> path, Type wanted) {
    if (path.isEmpty() || !(value instanceof Value.Group<W> group)) {
      return path.isEmpty() && type == wanted ? value : null;
    }
    List<Value<W>> rest = path.subList(1, path.size());
    Value<W> result = null;
    for (int i = 0; i < group.members().size(); i++) {
      Value<W> found = extract(group.members().get(i), type.member(i), rest, wanted);
      if (found != null) {
        result = result == null ? found : Values.pick(isAt(path.get(0), i), found, result);
      }
    }
    return result;
  }

  static <W extends Word<W>> Value<W> insertValue(Step<W> step) {
    W always = step.flags().constant(1, 1);
    return insert(step, step.operands().get(0), step.operandTypes().get(0), 2, always);
  }

  private static <W extends Word<W>> Value<W> insert(
      Step<W> step, Value<W> value, Type type, int indexOperand, W onPath) {
    if (indexOperand == step.operands().size()) {
      boolean fits = type == step.operandTypes().get(1);
      return fits ? Values.pick(onPath, step.operands().get(1), value) : value;
    }
    if (!(value instanceof Value.Group<W> group)) {
      return value;
    }
    List<Value<W>> members = new ArrayList<>();
    for (int i = 0; i < group.members().size(); i++) {
      W here = onPath.and(isAt(step.operands().get(indexOperand), i));
      members.add(insert(step, group.members().get(i), type.member(i), indexOperand + 1, here));
    }
    return new Value.Group<>(members);
  }

  /** The lane at an index; poison if there is none. */
  static <W extends Word<W>> Value<W> lane(List<Value<W>> lanes, Value<W> index) {
    Value<W> result = lanes.get(0);
    for (int i = 1; i < lanes.size(); i++) {
      result = Values.pick(isAt(index, i), lanes.get(i), result);
    }
    return Values.poisonIf(misses(index, lanes.size()), result);
  }

  static <W extends Word<W>> Value<W> insertElement(Step<W> step) {
    List<Value<W>> lanes = new ArrayList<>(Values.members(step.operands().get(0)));
    Value<W> index = step.operands().get(2);
    for (int i = 0; i < lanes.size(); i++) {
      lanes.set(i, Values.pick(isAt(index, i), step.operands().get(1), lanes.get(i)));
    }
    return Values.poisonIf(misses(index, lanes.size()), new Value.Group<>(lanes));
  }

  /** The third operand is the mask. */
  static <W extends Word<W>> Value<W> shuffle(Step<W> step) {
    List<Value<W>> both = new ArrayList<>(Values.members(step.operands().get(0)));
    both.addAll(Values.members(step.operands().get(1)));
    List<Value<W>> lanes = new ArrayList<>();
    for (Value<W> index : Values.members(step.operands().get(2))) {
      lanes.add(lane(both, index));
    }
    return new Value.Group<>(lanes);
  }

  private static <W extends Word<W>> W isAt(Value<W> index, int position) {
    W bits = Values.bits(index);
    W wanted = bits.constant(Integer.SIZE, position);
    return wanted.fitsUnsigned(bits).and(bits.eq(wanted.zextOrTrunc(bits)));
  }

  private static <W extends Word<W>> W misses(Value<W> index, int length) {
    W bits = Values.bits(index);
    W limit = bits.constant(Integer.SIZE, length);
    W beyond = limit.fitsUnsigned(bits).and(bits.uge(limit.zextOrTrunc(bits)));
    return Values.anyPoison(index, bits).or(beyond);
  }

  /** Lane zero is the lowest, as on a little-endian target. A change of shape needs real widths. */
  static <W extends Word<W>> Value<W> bitcast(Step<W> step) {
    Value<W> operand = step.operands().get(0);
    if (step.type().scalar().kind() == Type.Kind.POINTER
        && step.type() == step.operandTypes().get(0)) {
      return operand;
    }
    List<Value<W>> from =
        operand instanceof Value.Group ? Values.members(operand) : List.of(operand);
    boolean isVector = step.type().kind() == Type.Kind.VECTOR;
    int count = isVector ? (int) step.type().length() : 1;
    List<Value<W>> lanes = new ArrayList<>();
    for (int lane = 0; lane < count; lane++) {
      Value<W> regrouped = count == from.size() ? from.get(lane) : regroup(step, from, lane);
      lanes.add(
          regrouped instanceof Value.Number<W> number
              ? new Value.Number<>(number.bits().zextOrTrunc(step.like()), number.poison())
              : regrouped);
    }
    return isVector ? new Value.Group<>(lanes) : lanes.get(0);
  }

  /** One lane of a result, which is poison if any lane that it overlaps is. */
  private static <W extends Word<W>> Value<W> regroup(Step<W> step, List<Value<W>> from, int lane) {
    int fromWidth = step.operandTypes().get(0).width();
    int low = lane * step.type().width();
    int high = low + step.type().width() - 1;
    W bits = null;
    W poison = step.flags().constant(1, 0);
    for (int i = low / fromWidth; i <= high / fromWidth; i++) {
      int base = i * fromWidth;
      W part =
          Values.bits(from.get(i))
              .extract(Math.min(high - base, fromWidth - 1), Math.max(low - base, 0));
      bits = bits == null ? part : part.concat(bits);
      poison = poison.or(Values.anyPoison(from.get(i), poison));
    }
    return new Value.Number<>(Objects.requireNonNull(bits), poison);
  }
}
