package dev.foldsmith.x86.emit;

import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.x86.frame.Frame;
import dev.foldsmith.x86.machine.Edge;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.Jump;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.MachineFunction;
import dev.foldsmith.x86.machine.PoolEntry;
import dev.foldsmith.x86.machine.Symbol;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Writes a function whose registers are allocated and whose blocks are in order. */
final class FunctionEmitter {
  private final MachineFunction function;
  private final Frame frame;
  private final AssemblyBuffer out;
  private final OperandWriter operands;
  private final FrameEmitter frames;
  private final MoveEmitter moves;
  private final Sums sums;
  private final Declarations declarations;
  private final @Nullable ExceptionTable exceptions;
  private final @Nullable X87Emitter x87;
  private int assemblies;

  FunctionEmitter(MachineFunction function, Frame frame, AssemblyBuffer out) {
    this.function = function;
    this.frame = frame;
    this.out = out;
    operands = new OperandWriter(function, frame, out);
    frames = new FrameEmitter(frame, out);
    moves = new MoveEmitter(function, operands, out);
    sums = new Sums(function, operands, out);
    declarations = new Declarations(function.symbols(), out);
    exceptions = ExceptionTable.ifNeeded(function, operands, out);
    x87 = function.usesX87Registers() ? new X87Emitter(function, operands, out) : null;
  }

  void emit() {
    Global global = function.global();
    Preamble preamble = new Preamble(function, out);
    preamble.begin(declarations);
    out.line(".cfi_startproc");
    if (exceptions != null) {
      exceptions.begin();
    }
    preamble.enter();
    List<MachineBlock> blocks = function.blocks();
    for (int b = 0; b < blocks.size(); b++) {
      emit(blocks.get(b), b + 1 < blocks.size() ? blocks.get(b + 1) : null);
    }
    if (exceptions != null) {
      exceptions.end();
    }
    out.line(".cfi_endproc");
    String name = function.symbols().of(global).name();
    out.put("\t.size ")
        .put(name)
        .put(", .-")
        .put(function.symbols().of(global).spelling())
        .put('\n');
    for (MachineBlock block : blocks) {
      Symbol label = block.tableLabel();
      if (label != null) {
        emitJumpTable(block, label);
      }
    }
    preamble.end(declarations);
    emitPool();
    if (exceptions != null) {
      declarations.section(global, ".gcc_except_table", "a", "progbits");
      exceptions.emit();
    }
  }

  private void emit(MachineBlock block, @Nullable MachineBlock next) {
    if (block.alignment() > 1) {
      out.line(".p2align ", Integer.numberOfTrailingZeros(block.alignment()));
    }
    Symbol address = block.addressLabel();
    if (address != null) {
      out.put(address.spelling()).put(":\n");
    }
    operands.label(block);
    out.put(':').put('\n');
    frames.begin(block);
    if (x87 != null) {
      x87.begin(block);
    }
    ArrayList<Instruction> instructions = block.instructions();
    for (int i = 0; i < instructions.size(); i++) {
      Instruction instruction = instructions.get(i);
      if (instruction.isMove()) {
        int end = i;
        while (instructions.get(end).isMove()) {
          prepare(instructions.get(end++));
        }
        Instruction served = instructions.get(end);
        for (; i < end - 1; i++) {
          moves.emit(instructions.get(i), served.readsFlags());
        }
        Instruction lastMove = instructions.get(i++);
        if (sums.emit(lastMove, served)) {
          continue;
        }
        moves.emit(lastMove, served.readsFlags());
        instruction = served;
      }
      emit(block, instruction, next);
    }
  }

  private void prepare(Instruction instruction) {
    if (x87 != null) {
      x87.prepare(instruction);
    }
  }

  private void emit(MachineBlock block, Instruction instruction, @Nullable MachineBlock next) {
    prepare(instruction);
    operands.select(instruction);
    switch (instruction.kind()) {
      case PLAIN -> emitOpcode(instruction);
      case CALL -> emitCall(block, instruction);
      case BRANCH -> emitBranch(block, instruction, next);
      case JUMP -> emitJump(block.successors().get(0).to(), next);
      case TABLE_JUMP, INDIRECT_JUMP -> emitTransfer("\tjmp ", instruction);
      case RETURN -> {
        frames.epilogue(block);
        out.put("\tret\n");
      }
      case TAIL_CALL -> {
        frames.epilogue(block);
        emitTransfer("\tjmp ", instruction);
      }
      case ASSEMBLY -> {
        if (exceptions != null) {
          exceptions.beforeCall(block, instruction);
        }
        new AssemblyTemplate(block, instruction, operands, frame, out).emit(assemblies++);
        if (instruction == block.last()) {
          emitJump(block.successors().get(0).to(), next);
        }
      }
      // It also keeps the return address of a call before it inside the function.
      case UNREACHABLE -> out.put("\tud2\n");
      case ARRIVAL, COPY, MOVE, SWAP -> {}
    }
  }

  private void emitOpcode(Instruction instruction) {
    Opcode opcode = Objects.requireNonNull(instruction.opcode());
    if (opcode.form().isEmpty()) {
      return;
    }
    out.put('\t');
    if (x87 != null) {
      x87.emit(instruction, opcode);
    } else {
      opcode.emit(operands);
      out.put('\n');
    }
  }

  private void emitCall(MachineBlock block, Instruction call) {
    if (exceptions != null) {
      exceptions.beforeCall(block, call);
    }
    if (call.opcode() == null) {
      emitTransfer("\tcall ", call);
    } else {
      emitOpcode(call);
    }
  }

  private void emitTransfer(String mnemonic, Instruction instruction) {
    out.put(mnemonic);
    if (!(instruction.operand(0) instanceof Symbol)) {
      out.put('*');
    }
    operands.read(0, 'q');
    out.put('\n');
  }

  private void emitBranch(MachineBlock block, Instruction branch, @Nullable MachineBlock next) {
    Edge taken = block.successors().get(0);
    Edge other = block.successors().get(1);
    boolean turn =
        taken.to() == next || (other.to() != next && other.probability() > taken.probability());
    Jump turned = turn ? branch.jump() : null;
    if (turned == null) {
      operands.target = taken.to();
      emitOpcode(branch);
    } else {
      out.put('\t').put(turned.opposite().start());
      operands.label(other.to());
      out.put('\n');
    }
    emitJump(turned == null ? other.to() : taken.to(), next);
  }

  private void emitJump(MachineBlock target, @Nullable MachineBlock next) {
    if (target != next) {
      out.put("\tjmp ");
      operands.label(target);
      out.put('\n');
    }
  }

  private void emitJumpTable(MachineBlock block, Symbol label) {
    declarations.section(function.global(), ".rodata", "a", "progbits");
    out.line(".p2align 2");
    out.put(label.spelling()).put(":\n");
    for (int successor : block.table()) {
      out.put("\t.long ");
      operands.label(block.successors().get(successor).to());
      out.put('-').put(label.spelling()).put('\n');
    }
  }

  private void emitPool() {
    int size = 0;
    for (PoolEntry entry : function.pool()) {
      if (entry.size() != size) {
        size = entry.size();
        out.put("\t.section .rodata.cst").putNumber(size).put(",\"aM\",@progbits,").putNumber(size);
        out.put('\n').line(".balign ", size);
      }
      out.put(entry.label().spelling()).put(":\n");
      out.line(size == 4 ? ".long " : ".quad ", size == 4 ? (int) entry.low() : entry.low());
      if (size == 16) {
        out.line(".quad ", entry.high());
      }
    }
  }
}
