package dev.foldsmith.x86.emit;

import static com.google.common.truth.Truth.assertThat;

import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.Source;
import dev.foldsmith.x86.machine.Address;
import dev.foldsmith.x86.machine.Constraint;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.MachineFunction;
import dev.foldsmith.x86.machine.Phi;
import dev.foldsmith.x86.machine.Registers;
import dev.foldsmith.x86.machine.Symbols;
import dev.foldsmith.x86.machine.Virtual;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What small functions of well-known shapes look like once they are written out. */
class MachinePassesTest {
  private static final Opcode.Operand ANY = operand(Opcode.Role.REGISTER, Opcode.Access.READ);
  private static final Opcode.Operand TIED = operand(Opcode.Role.REGISTER, Opcode.Access.TIED);
  private static final Opcode.Operand FLAGS = operand(Opcode.Role.GLUED, Opcode.Access.READ);
  private static final Opcode.Operand TARGET = operand(Opcode.Role.BRANCH, Opcode.Access.READ);
  private static final Opcode XOR =
      new Opcode("xor", "xorq {1}, {r}", ANY, List.of(TIED, ANY), 0, Opcode.COMMUTES);
  private static final Opcode ADD =
      new Opcode("add", "add{0:z} {1}, {0}", ANY, List.of(TIED, ANY), 0, Opcode.COMMUTES);
  private static final Opcode TEST =
      new Opcode("test", "testq {0}, {0}", FLAGS, List.of(ANY), 0, 0);
  private static final Opcode JS = new Opcode("js", "js {r}", TARGET, List.of(FLAGS), 0, 0);
  private static final Opcode CMOVS =
      new Opcode("cmovs", "cmovs {1}, {r}", ANY, List.of(TIED, ANY, FLAGS), 0, 0);

  private final Module module =
      IrReader.read(Source.of("test.ll", "define void @f() {\n  ret void\n}\n"));
  private final MachineFunction function =
      new MachineFunction(module.globals().get(0), new Symbols(module, false));
  private final MachineBlock entry = function.newBlock();
  private final Virtual argument = function.newVirtual(Type.I64);

  MachinePassesTest() {
    entry.add(Instruction.arrival().write(argument, Constraint.in(Registers.RDI)));
  }

  private static Opcode.Operand operand(Opcode.Role role, Opcode.Access access) {
    return new Opcode.Operand(role, access, Registers.ANY);
  }

  private Virtual xor(MachineBlock block, Virtual x, Virtual y) {
    Virtual result = function.newVirtual(Type.I64);
    block.add(Instruction.of(XOR, result, x, y));
    return result;
  }

  private static void branchIfNegative(
      MachineBlock block, Virtual x, MachineBlock taken, MachineBlock other, float probability) {
    block.add(Instruction.of(TEST, null, x));
    block.endWithBranch(Instruction.of(JS, null, Instruction.FLAGS), taken, other, probability);
  }

  private void call(MachineBlock block) {
    block.add(Instruction.call(function.symbols().external("g")));
  }

  private static void ret(MachineBlock block, Virtual value) {
    block.add(Instruction.ret().read(value, Constraint.in(Registers.RAX)));
  }

  /** The mnemonics, and a colon for each label that is jumped to. */
  private String outline() {
    AssemblyBuffer out = new AssemblyBuffer();
    new MachinePasses(function).run(out);
    String text = out.toString();
    List<String> words = new ArrayList<>();
    for (String line : text.lines().toList()) {
      if (line.startsWith(".L") && text.contains(" " + line.replace(':', '\n'))) {
        words.add(":");
      } else if (line.startsWith("\t") && !line.startsWith("\t.")) {
        words.add(line.trim().replaceAll(" .*", "") + (line.contains("(%r") ? "*" : ""));
      }
    }
    return String.join(" ", words);
  }

  @Test
  void aLoopIsRotatedWithItsConstantOutsideAndNoCopyInside() {
    MachineBlock header = function.newBlock();
    MachineBlock body = function.newBlock();
    MachineBlock exit = function.newBlock();
    entry.endWithJump(header);
    Phi phi = header.addPhi(function.newVirtual(Type.I64));
    branchIfNegative(header, phi.result(), exit, body, MachineBlock.UNKNOWN);
    phi.add(entry, argument);
    phi.add(body, xor(body, function.constant(Type.I64, 1L << 40), phi.result()));
    body.endWithJump(header);
    exit.add(Instruction.ret());

    assertThat(outline()).isEqualTo("movabsq jmp : xorq : testq jns ret");
  }

  @Test
  void aQuickWayOutNeedsNoFrame() {
    MachineBlock slow = function.newBlock();
    MachineBlock exit = function.newBlock();
    branchIfNegative(entry, argument, slow, exit, 0.1f);
    call(slow);
    slow.endWithJump(exit);
    exit.add(Instruction.ret());

    assertThat(outline()).isEqualTo("testq js ret : subq call addq ret");
  }

  @Test
  void aValueCrossesCallsInACalleeSavedRegister() {
    call(entry);
    call(entry);
    ret(entry, argument);

    assertThat(outline()).isEqualTo("pushq movq call call movq popq ret");
  }

  @Test
  void aZeroMadeBeforeAConditionalMoveKeepsTheFlags() {
    Virtual result = function.newVirtual(Type.I64);
    entry.add(Instruction.of(TEST, null, argument));
    Virtual zero = function.constant(Type.I64, 0);
    entry.add(Instruction.of(CMOVS, result, zero, argument, Instruction.FLAGS));
    ret(entry, result);

    assertThat(outline()).isEqualTo("testq movl cmovs ret");
  }

  @Test
  void whatALoopDoesNotUseIsSpilledOutsideIt() {
    List<Virtual> waiting = new ArrayList<>();
    for (int i = 0; i < 20; i++) {
      waiting.add(xor(entry, argument, function.constant(Type.I64, i + 1)));
    }
    MachineBlock loop = function.newBlock();
    MachineBlock exit = function.newBlock();
    entry.endWithJump(loop);
    Phi phi = loop.addPhi(function.newVirtual(Type.I64));
    Virtual sum = xor(loop, xor(loop, phi.result(), argument), waiting.get(0));
    phi.add(entry, waiting.get(1));
    phi.add(loop, sum);
    branchIfNegative(loop, sum, loop, exit, MachineBlock.UNKNOWN);
    for (Virtual value : waiting) {
      sum = xor(exit, sum, value);
    }
    ret(exit, sum);

    assertThat(outline()).contains(": xorq xorq testq js");
  }

  @Test
  void theBasePointerAvoidsWhatInlineAssemblyWrites() {
    function.markDynamicStack();
    Address aligned = Address.inFrame(function.newSlot(8, 64), 0);
    entry.add(Instruction.assembly("cpuid", false).clobber(1 << Registers.RBX));
    ret(entry, function.addressOf(aligned));
    AssemblyBuffer out = new AssemblyBuffer();
    new MachinePasses(function).run(out);

    assertThat(out.toString()).contains("\tandq $-64, %rsp\n\tmovq %rsp, %r12\n");
    assertThat(out.toString()).contains("\tcpuid\n\tleaq (%r12), %rax\n");
  }

  @Test
  void aCopyAndAnAdditionAreOneLea() {
    Virtual sum = function.newVirtual(Type.I64);
    entry.add(Instruction.of(ADD, sum, argument, argument));
    ret(entry, xor(entry, sum, argument));

    assertThat(outline()).isEqualTo("leaq* xorq ret");
  }

  @Test
  void aLoopThatTestsItsOldValueHasNoBlockOnItsBackEdge() {
    MachineBlock loop = function.newBlock();
    MachineBlock exit = function.newBlock();
    entry.endWithJump(loop);
    Phi phi = loop.addPhi(function.newVirtual(Type.I64));
    phi.add(entry, function.constant(Type.I64, 0));
    phi.add(loop, xor(loop, phi.result(), argument));
    branchIfNegative(loop, phi.result(), loop, exit, MachineBlock.UNKNOWN);
    exit.add(Instruction.ret());

    assertThat(outline()).isEqualTo("xorl : movq xorq testq js ret");
  }
}
