package dev.foldsmith.x86.lower.schedule;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.lower.Convention;
import dev.foldsmith.x86.lower.Piece;
import dev.foldsmith.x86.machine.Address;
import dev.foldsmith.x86.machine.Constraint;
import dev.foldsmith.x86.machine.FrameSlot;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.Operand;
import dev.foldsmith.x86.machine.Registers;
import dev.foldsmith.x86.machine.Symbol;
import dev.foldsmith.x86.machine.Virtual;
import org.jspecify.annotations.Nullable;

/** The caller's side of the ABI. */
final class Calls {
  private final Emission out;
  private final Entry entry;
  private final Module module;

  Calls(Emission out, Entry entry) {
    this.out = out;
    this.entry = entry;
    this.module = out.function().module();
  }

  static long greatestAlignment(Function function) {
    long greatest = Convention.XMM_BYTES;
    for (Block block : function.blocks()) {
      for (Node node = block.first(); node != null; node = node.next()) {
        CallSite site = node.callSite();
        for (int i = 0; site != null && i < site.argumentCount(); i++) {
          Attributes declared = Convention.declared(site, i);
          greatest =
              Math.max(
                  greatest,
                  Convention.copyAlignment(
                      site.parameterAttributes(i), declared, function.module()));
        }
      }
    }
    return greatest;
  }

  /** Emits a call, and says whether it has ended the block. */
  boolean call(Node node) {
    Global callee = node.callee();
    if (callee != null && callee.isIntrinsic()) {
      Frames.intrinsic(node, callee.stem(), entry, out);
    } else if (InlineAssemblies.isCalledBy(node)) {
      InlineAssemblies.emit(node, out);
    } else if (site(node).tail() == CallSite.Tail.MUST_TAIL) {
      jump(node);
      return true;
    } else {
      callAndReturn(node, null);
    }
    return false;
  }

  void invoke(Node node) {
    if (InlineAssemblies.isCalledBy(node)) {
      throw out.unsupported("inline assembly that unwinds");
    }
    callAndReturn(node, out.block(node.successor(1)));
    out.current().endWithJump(out.block(node.successor(0)));
  }

  private void callAndReturn(Node node, @Nullable MachineBlock pad) {
    CallSite site = site(node);
    Convention result = Convention.ofResult(node.type());
    Convention arguments = Convention.ofArguments(node, result, module);
    Instruction call = Instruction.call(callee(node));
    pass(node, arguments, call, FrameSlot.OUTGOING);
    out.machine().reserveOutgoing(arguments.stackBytes());
    if (arguments.stackAlignment() > Convention.XMM_BYTES) {
      out.machine().newSlot(1, arguments.stackAlignment()); // It makes the frame that aligned.
    }
    if (site.functionType().isVariadic()) {
      call.read(
          out.machine().constant(Type.I32, arguments.xmmCount()), Constraint.in(Registers.RAX));
    }
    Address returned = result.needsMemory() ? resultSlot(node.type()) : null;
    if (returned != null) {
      call.read(out.machine().addressOf(returned), Constraint.in(Registers.RDI));
    }
    if (site.has("returns_twice")) {
      call.markReturnsTwice();
    }
    if (site.has("cold")) {
      out.current().markCold();
    }
    if (pad == null) {
      out.add(call);
    } else {
      out.current().addInvoke(call, pad);
    }
    if (returned == null) {
      Transfers.takeResult(result, out.results(node), call, out);
    } else {
      new StoredParts(node.type(), returned, out).load(out.results(node));
    }
  }

  private Address resultSlot(Type type) {
    DataLayout layout = module.dataLayout();
    FrameSlot slot = out.machine().newSlot(layout.allocationSize(type), layout.alignment(type));
    return Address.inFrame(slot, 0);
  }

  /** A tail call. Its stack arguments take the place of the function's own. */
  private void jump(Node node) {
    Convention result = Convention.ofResult(node.type());
    Convention arguments = Convention.ofArguments(node, result, module);
    if (arguments.stackBytes() > entry.stackBytes()) {
      throw out.unsupported("a musttail call with more stack arguments than its caller");
    }
    Instruction jump = Instruction.tailCall(callee(node));
    pass(node, arguments, jump, FrameSlot.INCOMING);
    if (result.needsMemory()) {
      jump.read(entry.resultPointer(), Constraint.in(Registers.RDI));
    }
    if (Convention.jumpForwardsUnnamed(out.function().global(), site(node))) {
      entry.forwardUnnamed(jump);
    } else if (site(node).functionType().isVariadic()) {
      jump.read(
          out.machine().constant(Type.I32, arguments.xmmCount()), Constraint.in(Registers.RAX));
    }
    out.add(jump);
  }

  private Operand callee(Node call) {
    // Only here, since folding may have shown that the call never runs.
    if (site(call).has("\"dontcall-error\"")) {
      throw out.unsupported(Nodes.describe(call) + ", which is marked dontcall-error,");
    }
    Node callee = call.operand(call.operandCount() - 1);
    Symbol symbol = out.symbol(callee);
    return symbol != null ? symbol : out.value(callee);
  }

  private void pass(Node node, Convention arguments, Instruction call, FrameSlot area) {
    Virtual[] values = out.values(node, 0, node.operandCount() - 1);
    Address[] copied = sourcesOfCopies(node, arguments, area == FrameSlot.INCOMING);
    int operand = 0;
    for (int i = 0; i < arguments.pieceCount(); i++) {
      Piece piece = arguments.piece(i);
      if (piece.kind() == Piece.Kind.BY_VALUE) {
        Moves.copy(Address.inFrame(area, piece.offset()), copied[i], piece.bytes(), out);
      } else {
        Virtual value = Transfers.pack(piece, values, operand, out);
        if (piece.isOnStack()) {
          Moves.store(value, Address.inFrame(area, piece.offset()), out);
        } else {
          call.read(value, Constraint.in(piece.register()));
        }
      }
      operand += piece.lanes();
    }
  }

  /** By piece. What may lie among the incoming arguments is moved out of harm's way first. */
  private Address[] sourcesOfCopies(Node node, Convention arguments, boolean mayBeOverwritten) {
    Address[] sources = new Address[arguments.needsMemory() ? arguments.pieceCount() : 0];
    int operand = 0;
    for (int i = 0; i < sources.length; i++) {
      Piece piece = arguments.piece(i);
      if (piece.kind() == Piece.Kind.BY_VALUE) {
        Address original = out.address(node.operand(operand));
        sources[i] = mayBeOverwritten ? out.scratch(piece.bytes()) : original;
        if (mayBeOverwritten) {
          Moves.copy(sources[i], original, piece.bytes(), out);
        }
      }
      operand += piece.lanes();
    }
    return sources;
  }

  private static CallSite site(Node call) {
    return requireNonNull(call.callSite());
  }
}
