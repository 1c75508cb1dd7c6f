package dev.foldsmith.runtime.combine.calls;

import dev.foldsmith.runtime.combine.step.Draft;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import org.jspecify.annotations.Nullable;

/** Spells out the functions of one integer, so that rules can see into them. */
final class IntegerCalls {
  private IntegerCalls() {}

  static @Nullable Node fold(LibraryCall call) {
    Node x = call.argument(0);
    Draft draft = call.draft;
    return switch (call.name) {
      case "toascii" -> draft.binary(Op.AND, x, 0x7F);
      case "isascii" -> draft.resize(Op.ZEXT, draft.compare(Predicate.ULT, x, 0x80), call.type());
      case "isdigit" -> {
        Node digit = draft.binary(Op.SUB, x, '0');
        yield draft.resize(Op.ZEXT, draft.compare(Predicate.ULT, digit, 10), call.type());
      }
      default -> draft.build(Op.ABS, x.type(), Flags.MIN_POISON, x);
    };
  }

  /** {@code ffs} and {@code fls} count the lowest bit as 1, and give 0 for none. */
  static Node findBit(LibraryCall call) {
    Node x = call.argument(0);
    Draft draft = call.draft;
    if (call.name.startsWith("fls")) {
      Node width = Constants.of(x.type(), x.type().width());
      Node position = draft.binary(Op.SUB, 0, width, draft.build(Op.CTLZ, x.type(), 0, x));
      return draft.resize(Op.ZEXT, position, call.type());
    }
    Node position = draft.binary(Op.ADD, draft.build(Op.CTTZ, x.type(), Flags.ZERO_POISON, x), 1);
    Node isZero = draft.compare(Predicate.EQ, x, 0);
    return draft.select(isZero, call.result(0), draft.resize(Op.ZEXT, position, call.type()));
  }
}
