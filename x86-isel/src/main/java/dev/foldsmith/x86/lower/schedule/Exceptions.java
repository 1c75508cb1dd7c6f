package dev.foldsmith.x86.lower.schedule;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.machine.Constraint;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.LandingPad;
import dev.foldsmith.x86.machine.Registers;
import dev.foldsmith.x86.machine.Virtual;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Landing pads and {@code resume}, in the Itanium C++ ABI. */
final class Exceptions {
  /** Where the personality leaves the exception and its selector. */
  private static final int[] DELIVERED = {Registers.RAX, Registers.RDX};

  private Exceptions() {}

  static void land(Node node, Emission out) {
    Node personality = out.function().global().personality();
    if (personality == null || personality.op() != Op.GLOBAL) {
      throw out.unsupported("a landing pad without a personality function");
    }
    LandingPad pad = out.current().makeLandingPad(node.modifier().equals("cleanup"));
    for (int i = 0; i < node.operandCount(); i++) {
      Node clause = node.operand(i);
      pad.addClause(clause.type().isAggregate() ? filterId(clause, out) : typeId(clause, out));
    }
    Instruction arrival = out.add(Instruction.arrival());
    @Nullable Virtual[] parts = out.results(node);
    for (int i = 0; i < parts.length; i++) {
      Virtual part = parts[i];
      if (part != null) {
        if (i >= DELIVERED.length || !part.type().isInteger()) {
          throw out.unsupported("a landing pad of type " + node.type());
        }
        arrival.write(part, Constraint.in(DELIVERED[i]));
      }
    }
  }

  static int typeId(@Nullable Node typeInfo, Emission out) {
    if (typeInfo != null && Constants.isZero(typeInfo)) {
      return out.machine().typeId(null);
    }
    if (typeInfo == null || typeInfo.op() != Op.GLOBAL) {
      throw out.unsupported("an exception type that is neither a global nor null");
    }
    return out.machine().typeId(out.symbols().of(typeInfo.global()));
  }

  private static int filterId(Node allowed, Emission out) {
    List<Integer> ids = new ArrayList<>();
    for (int i = 0; i < allowed.type().length(); i++) {
      ids.add(typeId(Constants.member(allowed, i), out));
    }
    return out.machine().filterId(ids);
  }

  static void resume(Node node, Emission out) {
    if (node.operandCount() == 0 || node.operand(0).type() != Type.I64) {
      throw out.unsupported("a resume without an exception's address");
    }
    Instruction call = Instruction.call(out.symbols().external("_Unwind_Resume"));
    out.add(call.read(out.value(node.operand(0)), Constraint.in(Registers.RDI)));
    out.add(Instruction.unreachable());
  }
}
