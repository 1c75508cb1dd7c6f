package dev.foldsmith.runtime.semantics;

import static dev.foldsmith.runtime.ir.Flags.INBOUNDS;
import static dev.foldsmith.runtime.ir.Flags.NUSW;
import static dev.foldsmith.runtime.ir.Flags.NUW;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.Word;
import java.util.List;

/**
 * The meanings of the operations on pointers. An allocation's bounds are unknown, except that they
 * do not wrap, span at most half of the address space, and are both zero for null's allocation.
 */
public final class PointerMeanings {
  /** The unknown function from an allocation to its first address. */
  public static final String START = "allocation.start";

  /** The unknown function from an allocation to the address just past it. */
  public static final String END = "allocation.end";

  /** The unknown function from an address to the allocation that {@code inttoptr} gives it. */
  public static final String OWNER = "allocation.at";

  private PointerMeanings() {}

  static <W extends Word<W>> Value<W> toInteger(Step<W> step) {
    return new Value.Number<>(step.bits(0).zextOrTrunc(step.like()), step.poison(0));
  }

  static <W extends Word<W>> Value<W> fromInteger(Machine<W> machine, Step<W> step) {
    W address = step.bits(0).zextOrTrunc(machine.constant(Value.Pointer.ADDRESS_WIDTH, 0));
    W none = machine.constant(Value.Pointer.ALLOCATION_WIDTH, 0);
    W allocation = address.isZero().pick(none, machine.unknown(OWNER, none, List.of(address)));
    return new Value.Pointer<>(address, allocation, step.poison(0));
  }

  static <W extends Word<W>> Value<W> offset(Machine<W> machine, Step<W> step) {
    Walk<W> walk = new Walk<>(machine, step.flags(), step.operands().get(0));
    if (step.op() == Op.PTR_ADD) {
      walk.addBytes(step.operands().get(1));
    } else {
      walk.addElements(step.operands().get(1), step.bits(2));
    }
    return Values.poisonIf(step.anyOperandPoison(), walk.result());
  }

  /** Assumes what holds wherever null is no valid address: no real allocation starts there. */
  public static <W extends Word<W>> void assumeNullIsInvalid(Machine<W> machine, Value<W> pointer) {
    W allocation = ((Value.Pointer<W>) pointer).allocation();
    W start = machine.unknown(START, Values.bits(pointer), List.of(allocation));
    machine.axiom(start.isZero().implies(allocation.isZero()));
  }

  /** Whether this many bytes at a pointer lie within its allocation. */
  static <W extends Word<W>> W spans(Machine<W> machine, Value<W> pointer, long bytes) {
    Walk<W> walk = new Walk<>(machine, machine.constant(Integer.SIZE, INBOUNDS), pointer);
    walk.addField(true, machine.constant(Value.Pointer.ADDRESS_WIDTH, bytes));
    return Values.anyPoison(walk.result(), walk.flags).not();
  }

  /** A {@code getelementptr}, taken one index at a time. */
  static final class Walk<W extends Word<W>> {
    private final W flags;
    private final W allocation;
    private final W start;
    private final W end;
    private W address;
    private W total;
    private W poison;
    private W wrapsSigned;
    private W wrapsUnsigned;
    private W strays;
    private W moves;

    Walk(Machine<W> machine, W flags, Value<W> base) {
      Value.Pointer<W> pointer = (Value.Pointer<W>) base;
      this.flags = flags;
      allocation = pointer.allocation();
      address = pointer.address();
      poison = pointer.poison();
      total = address.zero();
      start = machine.unknown(START, address, List.of(allocation));
      end = machine.unknown(END, address, List.of(allocation));
      machine.axiom(start.ule(end).andNot(end.minus(start).isNegative()));
      machine.axiom(allocation.isZero().implies(end.isZero()));
      wrapsSigned = poison.zero();
      wrapsUnsigned = poison.zero();
      moves = poison.zero();
      strays = isOutOfBounds();
    }

    void addBytes(Value<W> count) {
      advance(index(count));
    }

    void addField(boolean indexIsNonZero, W offset) {
      moves = indexIsNonZero ? moves.allOnes() : moves;
      advance(offset);
    }

    void addElements(Value<W> count, W elementSize) {
      W index = index(count);
      W size = elementSize.sextOrTrunc(address);
      wrapsSigned = wrapsSigned.or(index.timesOverflowsSigned(size));
      wrapsUnsigned = wrapsUnsigned.or(index.timesOverflowsUnsigned(size));
      advance(index.times(size));
    }

    private W index(Value<W> count) {
      W index = Values.bits(count);
      W truncated = index.isWiderThan(address);
      poison = poison.or(Values.anyPoison(count, flags));
      wrapsSigned = wrapsSigned.or(truncated.andNot(index.fitsSigned(address)));
      wrapsUnsigned = wrapsUnsigned.or(truncated.andNot(index.fitsUnsigned(address)));
      moves = moves.or(index.isZero().not());
      return index.sextOrTrunc(address);
    }

    private void advance(W offset) {
      W carries = address.plusOverflowsUnsigned(offset);
      wrapsUnsigned = wrapsUnsigned.or(carries).or(total.plusOverflowsUnsigned(offset));
      // Adding a negative offset carries exactly when it stays within the address space.
      wrapsSigned =
          wrapsSigned.or(carries.xor(offset.isNegative())).or(total.plusOverflowsSigned(offset));
      total = total.plus(offset);
      address = address.plus(offset);
      strays = strays.or(isOutOfBounds());
    }

    private W isOutOfBounds() {
      return address.ult(start).or(end.ult(address));
    }

    Value<W> result() {
      W broken =
          has(NUW)
              .and(wrapsUnsigned)
              .or(has(NUSW).or(has(INBOUNDS)).and(wrapsSigned))
              .or(has(INBOUNDS).and(moves).and(strays));
      return new Value.Pointer<>(address, allocation, poison.or(broken));
    }

    private W has(int flag) {
      return flags.bit(Integer.numberOfTrailingZeros(flag));
    }
  }
}
