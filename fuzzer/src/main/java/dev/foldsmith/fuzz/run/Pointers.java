package dev.foldsmith.fuzz.run;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.semantics.Predicates;
import java.util.ArrayList;
import java.util.List;

/** Operations on addresses. What depends on where an object happens to lie is left open. */
final class Pointers {
  private final Arithmetic arithmetic;
  private final Memory memory;

  Pointers(Arithmetic arithmetic, Memory memory) {
    this.arithmetic = arithmetic;
    this.memory = memory;
  }

  /** A comparison or a cast. */
  Possible apply(Operation operation, List<Possible> operands) {
    if (operation.op() != Op.ICMP) {
      Possible from = operands.get(0);
      return isUnplaced(from)
          ? Possible.ANY
          : from.map(bits -> bits.zextOrTrunc(Scalars.width(operation.type())));
    }
    Predicate predicate = requireNonNull(operation.predicate());
    boolean isOpen =
        operands.stream().anyMatch(this::isUnplaced)
            && !isDecided(predicate, operands.get(0), operands.get(1));
    return arithmetic.apply(
        new Operation(
            Op.ICMP, Type.I1, operation.flags(), predicate, List.of(Type.I64, Type.I64), 0),
        isOpen ? List.of(Possible.ANY, operands.get(0).or(operands.get(1))) : operands);
  }

  private boolean isUnplaced(Possible address) {
    return !arithmetic.isConcrete() && address.numbers().stream().anyMatch(memory::isUnplaced);
  }

  private boolean isDecided(Predicate predicate, Possible left, Possible right) {
    if (!left.isExact() || !right.isExact()) {
      return false;
    }
    long one = left.exact().unsignedLong();
    long other = right.exact().unsignedLong();
    return memory.shareAnObject(one, other)
        || (Predicates.isEquality(predicate.code()).isTrue()
            && (one == 0 || memory.spans(one, 1))
            && (other == 0 || memory.spans(other, 1)));
  }

  /** A {@code getelementptr}, whose operands are the pointer and then the indices. */
  Possible offset(Type source, int flags, List<Possible> operands) {
    for (int i = 0; i < operands.size(); i++) {
      if (!operands.get(i).isExact()) {
        int open = i;
        return operands
            .get(i)
            .flatMap(
                number -> {
                  List<Possible> picked = new ArrayList<>(operands);
                  picked.set(open, Possible.of(number));
                  return offset(source, flags, picked);
                });
      }
    }
    boolean staysInside = (flags & Flags.INBOUNDS) != 0 || isUnplaced(operands.get(0));
    int wrap = (flags & Flags.NUW) | ((flags & Flags.NUSW) != 0 ? Flags.NSW : 0);
    Bits address = operands.get(0).exact();
    Type outer = Type.array(0, source);
    for (Possible operand : operands.subList(1, operands.size())) {
      Bits index = operand.exact().sextOrTrunc(Long.SIZE);
      boolean isField = outer.kind() == Type.Kind.STRUCT;
      Bits stride = index.constant(Memory.offset(outer, isField ? index.signedLong() : 1));
      Possible count = Possible.of(isField ? index.constant(1) : index);
      Possible bytes = arithmetic.apply(Op.MUL, Type.I64, wrap, count, Possible.of(stride));
      if (!bytes.isExact() || (flags != 0 && !operand.exact().fitsSigned(index).isTrue())) {
        return Possible.POISON;
      }
      Bits next = address.plus(bytes.exact());
      boolean carries = address.plusOverflowsUnsigned(bytes.exact()).isTrue();
      if (((flags & Flags.NUW) != 0 && carries)
          || ((flags & Flags.NUSW) != 0 && carries != bytes.exact().isNegative().isTrue())
          || (staysInside
              && index.isTrue()
              && !memory.shareAnObject(address.unsignedLong(), next.unsignedLong()))) {
        return Possible.POISON;
      }
      address = next;
      outer = outer.member(isField ? (int) index.signedLong() : 0);
    }
    return Possible.of(address);
  }
}
