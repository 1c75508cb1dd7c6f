package dev.foldsmith.runtime.combine.phis;

import dev.foldsmith.runtime.combine.step.Draft;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import org.jspecify.annotations.Nullable;

/**
 * A phi that starts at b and goes on with b op next, where next is what a neighbour goes on with
 * and that one starts at op's neutral value, is just b op the neighbour.
 */
public final class DependentCounters {
  private DependentCounters() {}

  public static boolean fold(Node phi, Edits editor) {
    return phi.operandCount() == 2 && (fold(phi, 0, editor) || fold(phi, 1, editor));
  }

  private static boolean fold(Node phi, int entry, Edits editor) {
    Node base = phi.operand(entry);
    Node step = phi.operand(1 - entry);
    if (step.id() < 0 || step.operandCount() != 2) {
      return false;
    }
    int side = step.operand(0) == base ? 1 : 0;
    Node next = step.operand(side);
    if (step.operand(1 - side) != base
        || next.id() < 0
        || next.operandCount() != 2
        || !(step.op().isCommutative() || side == 1)) {
      return false;
    }
    Node counter = next.operand(next.operand(0).op() == Op.PHI ? 0 : 1);
    if (counter == phi
        || counter.op() != Op.PHI
        || counter.block() != phi.block()
        || Phis.inputAlongside(counter, phi, 1 - entry) != next
        || !isNeutral(Phis.inputAlongside(counter, phi, entry), step.op())
        || !Phis.isAvailable(base, phi, editor)) {
      return false;
    }
    Node place = editor.placeAfter(phi);
    if (place != null) {
      editor.replace(
          phi, new Draft(place, editor).like(step, phi.type(), step.flags(), base, counter));
    }
    return place != null;
  }

  private static boolean isNeutral(@Nullable Node value, Op op) {
    return value != null
        && value.op() == Op.CONSTANT
        && switch (op) {
          case ADD, SUB, OR, XOR, GEP -> !value.bits().isTrue();
          case AND -> value.bits().isAllOnes().isTrue();
          case MUL -> value.bits().width() > 1 && value.bits().atMost(2) == 1;
          default -> false;
        };
  }
}
