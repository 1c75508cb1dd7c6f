package dev.foldsmith.runtime.analysis;

import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.FpClasses;
import dev.foldsmith.runtime.semantics.ClassOrder;

/** What follows from the outcome of an {@code fcmp} or an {@code is.fpclass}. */
final class ClassTests {
  private static final Bits NONE = Bits.of(FpClasses.WIDTH, FpClasses.NONE);
  private static final Bits ALL = Bits.of(FpClasses.WIDTH, FpClasses.ALL);

  private ClassTests() {}

  /** The classes that {@code value} cannot be in where the test has this outcome. */
  static Bits excluded(Node value, Node test, boolean truth, Function function) {
    if (test.op() != Op.FCMP && test.op() != Op.IS_FPCLASS) {
      return NONE;
    }
    Node tested = test.operand(0);
    boolean isMagnitude = tested.op() == Op.FABS && tested.operand(0) == value;
    if (tested != value && !isMagnitude && test.operand(1) != value) {
      return NONE;
    }
    Bits possible = possible(test, truth, function);
    if (isMagnitude) {
      possible = possible.andNot(possible.constant(FpClasses.NEGATIVE));
      possible = possible.or(FpClasses.negated(possible));
    }
    return ALL.andNot(possible);
  }

  /** The classes of the first operand; where the second is no constant, of either. */
  private static Bits possible(Node test, boolean truth, Function function) {
    Node other = test.operand(1);
    if (test.op() == Op.IS_FPCLASS) {
      Bits asked = other.bits().zextOrTrunc(FpClasses.WIDTH);
      return truth ? asked : asked.not();
    }
    Bits holds = (truth ? test.predicate() : test.predicate().inverse()).code();
    FloatFormat format = other.type().format();
    if (other.op() == Op.CONSTANT && format.isCanonical(other.bits()).isTrue()) {
      Bits modes = Bits.of(4, function.denormalModes(format));
      return ClassOrder.classesWhere(format, other.bits(), holds, modes);
    }
    return holds.testBit(Predicate.UNORDERED_BIT) ? ALL : ALL.andNot(ALL.constant(FpClasses.NAN));
  }
}
