package dev.foldsmith.x86.lower.schedule;

import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.lower.Opcodes;
import dev.foldsmith.x86.machine.Address;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.MachineFunction;
import dev.foldsmith.x86.machine.Symbol;
import dev.foldsmith.x86.machine.Virtual;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Computes the addresses of thread-local variables, once in each block that needs one. */
final class ThreadLocals {
  private final MachineFunction machine;
  private final Map<Global, Virtual> known = new HashMap<>();

  /** What phis need, which is computed as the function begins. */
  private final List<Instruction> early = new ArrayList<>();

  private List<Instruction> code = early;
  private int prologueLength;

  ThreadLocals(MachineFunction machine) {
    this.machine = machine;
  }

  static boolean isThreadLocal(Global global) {
    return global.property("thread_local") != null;
  }

  /** Adds to this block from now on; or, without one, to the function's beginning. */
  void enter(@Nullable MachineBlock block) {
    code = block == null ? early : block.instructions();
    if (!known.isEmpty()) {
      known.clear();
    }
  }

  void endPrologue() {
    prologueLength = code.size();
  }

  void finish() {
    machine.blocks().get(0).instructions().addAll(prologueLength, early);
  }

  Virtual address(Global global) {
    Virtual address = known.get(global);
    if (address == null) {
      address = machine.newVirtual(Type.I64);
      known.put(global, address);
      compute(address, global);
    }
    return address;
  }

  private void compute(Virtual address, Global global) {
    Symbol symbol = machine.symbols().of(global);
    String model = global.property("thread_local");
    boolean isInProgram = machine.symbols().isExecutable();
    if ("localexec".equals(model) || (isInProgram && symbol.isLocal())) {
      Address sum = Address.of(threadPointer(), 0).withSymbol(symbol, Address.Relocation.TPOFF);
      code.add(Instruction.of(Opcodes.LOAD_ADDRESS, address, sum));
    } else if ("initialexec".equals(model) || isInProgram) {
      Address offset = Address.at(symbol, Address.Relocation.GOTTPOFF);
      code.add(Instruction.of(Opcodes.ADD_MEMORY, address, threadPointer(), offset));
    } else {
      Address key = Address.at(symbol, Address.Relocation.TLSGD);
      code.add(Instruction.call(Opcodes.TLS_GET_ADDRESS, address, key));
    }
  }

  private Virtual threadPointer() {
    Virtual pointer = machine.newVirtual(Type.I64);
    code.add(Instruction.of(Opcodes.THREAD_POINTER, pointer));
    return pointer;
  }
}
