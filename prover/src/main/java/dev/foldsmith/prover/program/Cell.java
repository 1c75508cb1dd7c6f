package dev.foldsmith.prover.program;

import dev.foldsmith.runtime.number.Word;

/**
 * A byte of memory.
 *
 * @param allocation that of the pointer which it is part of; otherwise zero
 * @param undef the bits that may differ at each read
 */
record Cell<W extends Word<W>>(W bits, W poison, W allocation, W undef) {
  static <W extends Word<W>> Cell<W> uninitialised(W any) {
    W zero = any.constant(Byte.SIZE, 0);
    return new Cell<>(zero, any.constant(1, 0), zero, zero.not());
  }

  Cell<W> orElse(W isThis, Cell<W> other) {
    return new Cell<>(
        isThis.pick(bits, other.bits),
        isThis.pick(poison, other.poison),
        isThis.pick(allocation, other.allocation),
        isThis.pick(undef, other.undef));
  }

  W refines(Cell<W> before) {
    W hasSameBits = bits.xor(before.bits).or(undef).isSubsetOf(before.undef);
    W hasSameOwner = allocation.eq(before.allocation).or(before.undef.isAllOnes());
    return before.poison.or(hasSameBits.and(hasSameOwner).andNot(poison));
  }
}
