package dev.foldsmith.x86.lower.schedule;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.machine.Address;
import dev.foldsmith.x86.machine.FrameSlot;
import dev.foldsmith.x86.machine.Symbol;
import dev.foldsmith.x86.machine.Virtual;
import org.jspecify.annotations.Nullable;

/** Folds frame slots and symbols into memory operands, in position-independent form. */
final class Addresses {
  /** The small code model keeps symbols this far from the limit of a 32-bit offset. */
  private static final long SAFE_OFFSET = 1 << 24;

  private final Emission out;

  Addresses(Emission out) {
    this.out = out;
  }

  Address of(Node node) {
    if (node.op() != Op.ADDRESS) {
      Address fixed = constant(node);
      return fixed != null ? fixed : Address.of(out.value(node), 0);
    }
    Node base = node.operand(0);
    Node index = node.operand(1);
    int scale = (int) node.operand(2).bits().signedLong();
    long displacement = node.operand(3).bits().signedLong();
    if (scale == 1 && (Constants.isZero(base) || isInFrame(constant(index)))) {
      base = index;
      index = node.operand(0);
    }
    Virtual scaled = Constants.isZero(index) ? null : out.value(index);
    Address fixed = constant(base);
    if (fixed != null && isNear(displacement)) {
      FrameSlot slot = fixed.slot();
      if (slot != null) {
        return Address.inFrame(slot, scaled, scale, fixed.displacement() + displacement);
      } else if (scaled == null) {
        return fixed.plus(displacement);
      }
    }
    return Address.of(Constants.isZero(base) ? null : out.value(base), scaled, scale, displacement);
  }

  /** The address, in the frame or at a local symbol, that a value always is; or null. */
  @Nullable Address constant(Node value) {
    if (value.op() != Op.MACHINE) {
      return anchor(value);
    }
    if (value.isChained()
        || value.operandCount() != 1
        || value.operand(0).op() != Op.ADDRESS
        || value.type() != Type.I64
        || !value.opcode().form().startsWith("lea")) {
      return null;
    }
    Node address = value.operand(0);
    long displacement = address.operand(3).bits().signedLong();
    Address anchor = Constants.isZero(address.operand(1)) ? anchor(address.operand(0)) : null;
    return anchor != null && isNear(displacement) ? anchor.plus(displacement) : null;
  }

  private @Nullable Address anchor(Node value) {
    if (value.id() >= 0) {
      return out.frameAddress(value);
    }
    Symbol symbol = out.symbol(value);
    return symbol != null && symbol.isLocal() ? Address.at(symbol, 0) : null;
  }

  private static boolean isInFrame(@Nullable Address address) {
    return address != null && address.slot() != null;
  }

  private static boolean isNear(long displacement) {
    return displacement > -SAFE_OFFSET && displacement < SAFE_OFFSET;
  }
}
