package dev.foldsmith.prover.program;

import dev.foldsmith.prover.program.Allocations.Region;
import dev.foldsmith.runtime.number.Word;
import dev.foldsmith.runtime.semantics.Value;
import java.util.List;

/** The writes that a function has made since other code last ran, oldest first. */
record Snapshot<W extends Word<W>>(List<Write<W>> writes) {
  /** Bytes at a pointer, which count where {@code isInForce} holds. */
  record Write<W extends Word<W>>(W isInForce, Value.Pointer<W> at, List<Cell<W>> cells) {
    W covers(W allocation, W address) {
      W offset = address.minus(at.address());
      return isInForce
          .and(allocation.eq(at.allocation()))
          .and(offset.ult(offset.constant(cells.size())));
    }

    Cell<W> cellAt(W address) {
      W offset = address.minus(at.address()).extract(Byte.SIZE - 1, 0);
      Cell<W> cell = cells.get(0);
      for (int i = 1; i < cells.size(); i++) {
        cell = cells.get(i).orElse(offset.eq(offset.constant(i)), cell);
      }
      return cell;
    }
  }

  Cell<W> cellAt(W allocation, W address, Cell<W> beneath) {
    Cell<W> cell = beneath;
    for (Write<W> write : writes) {
      cell = write.cellAt(address).orElse(write.covers(allocation, address), cell);
    }
    return cell;
  }

  private W covers(W allocation, W address) {
    W covers = address.constant(1, 0);
    for (Write<W> write : writes) {
      covers = covers.or(write.covers(allocation, address));
    }
    return covers;
  }

  /** What a byte was before any write. */
  interface Origin<W extends Word<W>> {
    Cell<W> cellAt(W allocation, W address);
  }

  /**
   * Whether other code sees in this memory a refinement of {@code before}. A write to a byte that
   * was left alone is none, as another thread may own that byte.
   *
   * <p>Each written byte is compared, and not one at an unknown address: the choices of the source
   * must serve them all at once.
   */
  W refines(Snapshot<W> before, Origin<W> origin, boolean slotsAreGone, W any) {
    W all = any.constant(1, 1);
    for (Snapshot<W> side : List.of(this, before)) {
      for (Write<W> write : side.writes) {
        W allocation = write.at.allocation();
        W isSeen = write.isInForce.andNot(Region.PRIVATE_SLOT.holds(allocation));
        isSeen = slotsAreGone ? isSeen.andNot(Region.EXPOSED_SLOT.holds(allocation)) : isSeen;
        for (int i = 0; i < write.cells.size(); i++) {
          W address = write.at.address().plus(write.at.address().constant(i));
          Cell<W> old = origin.cellAt(allocation, address);
          W isRefined =
              cellAt(allocation, address, old).refines(before.cellAt(allocation, address, old));
          all = all.and(isSeen.implies(isRefined.and(before.covers(allocation, address))));
        }
      }
    }
    return all;
  }

  /** Whether both make the same writes in the same order, which spares a look at each byte. */
  W mirrors(Snapshot<W> before, W any) {
    W all = any.constant(1, writes.size() == before.writes.size() ? 1 : 0);
    for (int i = 0; i < Math.min(writes.size(), before.writes.size()); i++) {
      Write<W> is = writes.get(i);
      Write<W> was = before.writes.get(i);
      if (is.cells.size() != was.cells.size()) {
        return all.zero();
      }
      W isSame =
          is.at.address().eq(was.at.address()).and(is.at.allocation().eq(was.at.allocation()));
      for (int j = 0; j < is.cells.size(); j++) {
        isSame = isSame.and(is.cells.get(j).refines(was.cells.get(j)));
      }
      all = all.and(is.isInForce.eq(was.isInForce)).and(is.isInForce.implies(isSame));
    }
    return all;
  }
}
