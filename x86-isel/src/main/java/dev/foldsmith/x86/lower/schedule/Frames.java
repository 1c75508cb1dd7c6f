package dev.foldsmith.x86.lower.schedule;

import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.lower.Convention;
import dev.foldsmith.x86.lower.Opcodes;
import dev.foldsmith.x86.machine.Address;
import dev.foldsmith.x86.machine.FrameSlot;
import dev.foldsmith.x86.machine.Immediate;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.ModuleOptions;
import dev.foldsmith.x86.machine.Registers;
import dev.foldsmith.x86.machine.StackProbes;
import dev.foldsmith.x86.machine.Virtual;

/** Allocates on the stack, and answers the intrinsics that ask about the frame. */
final class Frames {
  /** Every offset in a frame must fit an instruction's 32 bits. */
  private static final long LARGEST_SLOT = 1 << 30;

  private static final int DEEPEST_FRAME = 1 << 10;
  private static final Address RETURN_ADDRESS = Address.inFrame(FrameSlot.INCOMING, -Long.BYTES);

  private Frames() {}

  static Address slot(Node alloca, Emission out) {
    long count = alloca.operand(0).bits().unsignedLong();
    long each = elementSize(alloca, out);
    if (count < 0 || each < 0 || (each > 0 && count > LARGEST_SLOT / each)) {
      throw out.unsupported("an alloca of more than " + LARGEST_SLOT + " bytes");
    }
    // Even an empty one has an address of its own.
    FrameSlot slot = out.machine().newSlot(Math.max(1, count * each), alloca.alignment());
    if (alloca.modifier().equals(Convention.CANARY)) {
      out.machine().setCanary(slot);
    } else if (count > 1 || alloca.elementType().isAggregate()) {
      slot.markBuffer();
    }
    return Address.inFrame(slot, 0);
  }

  /** Emits an {@code alloca} that is no frame slot. */
  static void allocate(Node alloca, Emission out) {

    long alignment = Math.max(ModuleOptions.STACK_ALIGNMENT, alloca.alignment());
    if (alignment > LARGEST_SLOT) {
      throw out.unsupported("an alloca aligned to " + alignment + " bytes");
    }
    long each = elementSize(alloca, out);
    Virtual count = out.value(alloca.operand(0));
    Virtual bytes =
        each == 1 ? count : out.compute(Type.I64, Opcodes.MULTIPLY, count, out.number(each));
    Virtual padded = out.temporary(Type.I64);
    out.machine().markDynamicStack();
    long step = out.callAlignment();
    roundDown(
        padded, Address.of(bytes, alignment - ModuleOptions.STACK_ALIGNMENT + step - 1), step, out);
    if (StackProbes.areWanted(out.function().global())) {
      Virtual top = out.compute(Type.I64, Opcodes.GET_STACK);
      out.perform(Opcodes.PROBE_STACK, out.compute(Type.I64, Opcodes.SUBTRACT, top, padded));
    } else {
      out.perform(Opcodes.GROW_STACK, padded);
    }
    Address start = Address.inFrame(FrameSlot.DYNAMIC, alignment - ModuleOptions.STACK_ALIGNMENT);
    if (alignment == ModuleOptions.STACK_ALIGNMENT) {
      out.define(out.register(alloca), Opcodes.LOAD_ADDRESS, start);
    } else {
      roundDown(out.register(alloca), start, alignment, out);
    }
  }

  private static void roundDown(Virtual result, Address sum, long multiple, Emission out) {
    Virtual value = out.compute(Type.I64, Opcodes.LOAD_ADDRESS, sum);
    out.define(result, Opcodes.MASK, value, new Immediate(Type.I64, -multiple));
  }

  private static long elementSize(Node alloca, Emission out) {
    DataLayout layout = out.function().module().dataLayout();
    if (!layout.hasFixedSize(alloca.elementType())) {
      throw out.unsupported("an alloca of " + alloca.elementType());
    }
    return layout.allocationSize(alloca.elementType());
  }

  /** Emits a call of an intrinsic that earlier passes have left. */
  static void intrinsic(Node call, String stem, Entry entry, Emission out) {
    switch (stem) {
      case "va_start" -> entry.startList(out.address(call.operand(0)));
      case "stacksave", "stackaddress" -> out.define(out.register(call), Opcodes.GET_STACK);
      case "read_register", "read_volatile_register" -> {
        if (call.type() != Type.I64 || !namesStackPointer(call.operand(0))) {
          throw out.unsupported("a read of a named register other than rsp");
        }
        out.define(out.register(call), Opcodes.GET_STACK);
      }
      case "stackrestore" -> {
        out.machine().markDynamicStack();
        out.perform(Opcodes.SET_STACK, out.value(call.operand(0)));
      }
      case "get.dynamic.area.offset" -> {
        Virtual area =
            out.compute(Type.I64, Opcodes.LOAD_ADDRESS, Address.inFrame(FrameSlot.DYNAMIC, 0));
        Virtual offset =
            out.compute(Type.I64, Opcodes.SUBTRACT, area, out.compute(Type.I64, Opcodes.GET_STACK));
        out.add(Instruction.copy(out.register(call), offset));
      }
      case "eh.unwind.init" -> {
        out.machine().requireFramePointer();
        out.add(
            Instruction.assembly("", false)
                .clobber(Registers.CALLEE_SAVED & ~(1 << Registers.RBP)));
      }
      case "frameaddress" -> out.add(Instruction.copy(out.register(call), frame(call, out)));
      case "returnaddress" -> {
        boolean isOwn = Constants.isZero(call.operand(0));
        Address saved = isOwn ? RETURN_ADDRESS : Address.of(frame(call, out), Long.BYTES);
        Moves.load(out.register(call), saved, out);
      }
      case "addressofreturnaddress" ->
          out.define(out.register(call), Opcodes.LOAD_ADDRESS, RETURN_ADDRESS);
      case "eh.dwarf.cfa" ->
          out.define(out.register(call), Opcodes.LOAD_ADDRESS, RETURN_ADDRESS.plus(Long.BYTES));
      case "eh.typeid.for" -> {
        Virtual id = out.machine().constant(Type.I32, Exceptions.typeId(call.operand(0), out));
        out.add(Instruction.copy(out.register(call), id));
      }
      default -> throw out.unsupported(Nodes.describe(call));
    }
  }

  private static boolean namesStackPointer(Node operand) {
    Metadata name = operand.op() == Op.OPAQUE ? operand.opaque().metadata() : null;
    return name != null && name.size() == 1 && "rsp".equals(name.string(0));
  }

  /** The frame pointer, as many calls up as the first argument says. */
  private static Virtual frame(Node call, Emission out) {
    Node depth = call.operand(0);
    if (depth.op() != Op.CONSTANT || depth.bits().unsignedLong() > DEEPEST_FRAME) {
      throw out.unsupported(Nodes.describe(call) + " at that depth");
    }
    out.machine().requireFramePointer();
    Virtual frame = out.compute(Type.I64, Opcodes.GET_FRAME);
    for (long i = 0; i < depth.bits().unsignedLong(); i++) {
      frame = Moves.load(out.temporary(Type.I64), Address.of(frame, 0), out);
    }
    return frame;
  }
}
