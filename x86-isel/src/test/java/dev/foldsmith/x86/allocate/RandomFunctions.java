package dev.foldsmith.x86.allocate;

import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.Source;
import dev.foldsmith.x86.machine.Address;
import dev.foldsmith.x86.machine.Constraint;
import dev.foldsmith.x86.machine.Edge;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.MachineFunction;
import dev.foldsmith.x86.machine.Operand;
import dev.foldsmith.x86.machine.Phi;
import dev.foldsmith.x86.machine.Registers;
import dev.foldsmith.x86.machine.Symbols;
import dev.foldsmith.x86.machine.Virtual;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** Makes machine functions of any shape, irreducible ones too, with every kind of constraint. */
final class RandomFunctions {
  private static final Module MODULE =
      IrReader.read(Source.of("test.ll", "define void @f() {\n  ret void\n}\n"));
  private static final Type[] TYPES = {
    Type.I64, Type.I64, Type.I32, Type.I64, Type.DOUBLE, Type.DOUBLE, Type.FP128, Type.X86_FP80
  };
  private static final int[] ARGUMENTS = {
    Registers.RDI, Registers.RSI, Registers.RDX, Registers.RCX, Registers.R8, Registers.R9
  };

  private static final Opcode.Operand ANY = operand(Opcode.Access.READ, Registers.ANY);
  private static final Opcode.Operand TIED = operand(Opcode.Access.TIED, Registers.ANY);
  private static final Opcode.Operand DESTROYED = operand(Opcode.Access.DESTROYED, Registers.ANY);
  private static final Opcode.Operand RCX = operand(Opcode.Access.READ, Registers.RCX);
  private static final Opcode.Operand ADDRESS =
      new Opcode.Operand(Opcode.Role.ADDRESS, Opcode.Access.READ, Registers.ANY);

  /** Those that any class of register can take come first. */
  private static final Opcode[] OPCODES = {
    new Opcode("add", "add {1}, {r}", ANY, List.of(TIED, ANY), 0, Opcode.COMMUTES),
    new Opcode("sub", "sub {1}, {r}", ANY, List.of(TIED, ANY), 0, 0),
    new Opcode("blend", "blend", ANY, List.of(ANY, ANY, ANY), 0, 0),
    new Opcode("early", "early", ANY, List.of(ANY, ANY), 0, Opcode.EARLY_RESULT),
    new Opcode("earlyTied", "earlyTied", ANY, List.of(TIED, ANY), 0, Opcode.EARLY_RESULT),
    new Opcode("load", "load", ANY, List.of(ADDRESS), 0, 0),
    new Opcode("compare", "cmp{0:z} {1}, {0}", ANY, List.of(ANY, ANY), 0, 0),
    new Opcode("scratch", "scratch", ANY, List.of(DESTROYED, ANY), 0, 0),
    new Opcode("shift", "shift", ANY, List.of(TIED, RCX), 0, 0),
    new Opcode(
        "divide",
        "divide",
        operand(Opcode.Access.READ, Registers.RDX),
        List.of(operand(Opcode.Access.DESTROYED, Registers.RAX), ANY),
        0,
        0),
    new Opcode(
        "exchange",
        "exchange",
        ANY,
        List.of(operand(Opcode.Access.TIED, Registers.RAX), ADDRESS, ANY),
        1 << Registers.RBX,
        0),
  };

  private static final int FOR_ANY_CLASS = 7;

  /** These leave values in x87 registers. */
  private static final Opcode[] X87_OPCODES = {
    new Opcode("sum", "fldt {1}; fldt {0}; faddp; fstpt {r}", ANY, List.of(ANY, ANY), 0, 0),
    new Opcode("round", "fldt {0}; fstpl {0}; fldl {0}; fstpt {r}", ANY, List.of(DESTROYED), 0, 0)
  };

  private static final Opcode BRANCH =
      new Opcode(
          "branch",
          "jne {r}",
          new Opcode.Operand(Opcode.Role.BRANCH, Opcode.Access.READ, Registers.ANY),
          List.of(ANY),
          0,
          0);

  private final Random random;
  private final MachineFunction function;
  private final int count;
  private final List<List<Integer>> successors = new ArrayList<>();
  private final int[] pads;
  private final boolean[] isPad;

  /** What each block can use so far, and what it could use just before its invoke. */
  private final List<List<Virtual>> available = new ArrayList<>();

  private final Map<Integer, List<Virtual>> beforeInvoke = new HashMap<>();
  private List<Virtual> values = new ArrayList<>();

  private RandomFunctions(long seed, int blocks) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    function = new MachineFunction(MODULE.globals().get(0), new Symbols(MODULE, false));
    count = 1 + random.nextInt(blocks);
    pads = new int[count];
    isPad = new boolean[count];
  }

  static MachineFunction make(long seed, int blocks) {
    RandomFunctions maker = new RandomFunctions(seed, blocks);
    maker.shape();
    maker.fill();
    return maker.function;
  }

  private static Opcode.Operand operand(Opcode.Access access, int register) {
    return new Opcode.Operand(Opcode.Role.REGISTER, access, register);
  }

  /** Each block has an edge from an earlier one, so its dominators all come before it. */
  private void shape() {
    for (int b = 0; b < count; b++) {
      function.newBlock();
      successors.add(new ArrayList<>());
      int parent = Math.max(0, b - 1 - random.nextInt(3));
      isPad[b] = b > 0 && pads[parent] == 0 && random.nextInt(8) == 0;
      if (isPad[b]) {
        pads[parent] = b;
      } else if (b > 0) {
        successors.get(parent).add(b);
      }
    }
    for (int i = count > 1 ? random.nextInt(count + 1) : 0; i > 0; i--) {
      int from = random.nextInt(count);
      int to = 1 + random.nextInt(count - 1);
      if (!isPad[to] && !successors.get(from).contains(to)) {
        successors.get(from).add(to);
      } else if (isPad[to] && pads[from] == 0) {
        pads[from] = to;
      }
    }
    for (int b = 0; b < count; b++) {
      if (pads[b] != 0 && successors.get(b).isEmpty()) {
        successors.get(b).add(successors.size());
        successors.add(List.of());
      }
    }
    while (function.blocks().size() < successors.size()) {
      function.newBlock().add(Instruction.unreachable());
    }
  }

  private boolean reachesAvoiding(int target, int avoided) {
    BitSet seen = new BitSet();
    ArrayDeque<Integer> work = new ArrayDeque<>(List.of(0));
    while (!work.isEmpty()) {
      int b = work.pop();
      if (b != avoided && !seen.get(b)) {
        seen.set(b);
        work.addAll(successors.get(b));
        work.add(b < count ? pads[b] : 0);
      }
    }
    return seen.get(target);
  }

  private void fill() {
    int length = 1 + random.nextInt(30);
    for (int b = 0; b < count; b++) {
      MachineBlock block = function.blocks().get(b);
      int dominator = b - 1;
      while (dominator > 0 && reachesAvoiding(b, dominator)) {
        dominator--;
      }
      values = new ArrayList<>();
      if (b > 0) {
        values.addAll(beforeInvoke.getOrDefault(dominator, available.get(dominator)));
      }
      available.add(values);
      begin(b, block);
      for (int i = random.nextInt(length); i > 0; i--) {
        block.add(instruction());
      }
      if (pads[b] != 0) {
        beforeInvoke.put(b, new ArrayList<>(values));
        block.addInvoke(call(), function.blocks().get(pads[b]));
        block.add(instruction());
      }
      end(b, block);
    }
    for (int b = 0; b < count; b++) {
      MachineBlock block = function.blocks().get(b);
      for (Edge edge : block.successors()) {
        values = edge == block.unwindEdge() ? beforeInvoke.get(b) : available.get(b);
        for (Phi phi : edge.to().phis()) {
          phi.add(block, pick(phi.result().type()));
        }
      }
    }
  }

  private void begin(int b, MachineBlock block) {
    for (int i = b == 0 ? 0 : random.nextInt(random.nextInt(10) == 0 ? 50 : 4); i > 0; i--) {
      block.addPhi(define(type()));
    }
    if (b == 0 || isPad[b]) {
      Instruction arrival = block.add(Instruction.arrival());
      for (int register : b == 0 ? ARGUMENTS : new int[] {Registers.RAX, Registers.RDX}) {
        arrival.write(define(Type.I64), Constraint.in(register));
      }
    }
    if (isPad[b]) {
      block.makeLandingPad(true);
    }
  }

  private void end(int b, MachineBlock block) {
    List<MachineBlock> targets = successors.get(b).stream().map(function.blocks()::get).toList();
    if (targets.isEmpty()) {
      block.add(Instruction.ret().read(pick(Type.I64), Constraint.in(Registers.RAX)));
    } else if (random.nextInt(8) == 0) {
      block.endWithIndirectJump(pick(Type.I64), targets);
    } else if (targets.size() == 1) {
      block.endWithJump(targets.get(0));
    } else if (targets.size() == 2) {
      Instruction branch = Instruction.of(BRANCH, null, pick(Type.I64));
      float probability = random.nextBoolean() ? MachineBlock.UNKNOWN : random.nextFloat();
      block.endWithBranch(branch, targets.get(0), targets.get(1), probability);
    } else {
      block.endWithTable(pick(Type.I64), targets);
    }
  }

  private Type type() {
    return TYPES[random.nextInt(TYPES.length)];
  }

  private Virtual define(Type type) {
    Virtual value = function.newVirtual(type);
    values.add(value);
    return value;
  }

  private Virtual pick(Type type) {
    int reach = random.nextBoolean() ? 6 : values.size();
    for (int tries = 0; tries < 10 && !values.isEmpty(); tries++) {
      Virtual value =
          values.get(values.size() - 1 - random.nextInt(Math.min(reach, values.size())));
      if (value.type() == type) {
        return value;
      }
    }
    return function.constant(type, (long) random.nextInt(3) << (random.nextInt(2) * 40));
  }

  private Instruction instruction() {
    Type type = type();
    int choice = random.nextInt(30);
    if (choice < 2) {
      return call();
    } else if (choice == 2) {
      return assembly();
    } else if (choice == 3) {
      Virtual from = pick(type);
      return Instruction.copy(define(type), from);
    }
    Opcode opcode = OPCODES[random.nextInt(type.isInteger() ? OPCODES.length : FOR_ANY_CLASS)];
    if (type == Type.X86_FP80 && random.nextInt(4) > 0) {
      opcode = X87_OPCODES[random.nextInt(X87_OPCODES.length)];
    }
    Operand[] operands = new Operand[opcode.operands().size()];
    for (int i = 0; i < operands.length; i++) {
      boolean address = opcode.operands().get(i).equals(ADDRESS);
      operands[i] = address ? Address.of(pick(Type.I64), pick(Type.I64), 1, 0) : pick(type);
    }
    return Instruction.of(opcode, define(type), operands);
  }

  private Instruction call() {
    Instruction call =
        Instruction.call(random.nextBoolean() ? pick(Type.I64) : function.symbols().external("g"));
    for (int i = random.nextInt(ARGUMENTS.length + 1) - 1; i >= 0; i--) {
      call.read(pick(Type.I64), Constraint.in(ARGUMENTS[i]));
      call.read(pick(Type.DOUBLE), Constraint.in(Registers.XMM0 + i));
    }
    call.write(define(Type.I64), Constraint.in(Registers.RAX));
    return call.write(define(Type.DOUBLE), Constraint.in(Registers.XMM0));
  }

  private Instruction assembly() {
    return Instruction.assembly("", false)
        .read(pick(Type.I64), Constraint.tiedTo(1))
        .read(pick(Type.I64), Constraint.tiedTo(0))
        .read(pick(Type.I64), Constraint.HIGH_BYTE)
        .read(pick(Type.I64), Constraint.in(Registers.RSI))
        .read(Address.of(pick(Type.I64), 0), Constraint.ANY)
        .write(define(Type.I64), Constraint.ANY)
        .write(define(Type.I64), Constraint.EARLY)
        .write(define(Type.I64), Constraint.EARLY)
        .write(define(Type.I64), Constraint.ANY)
        .write(define(Type.I64), Constraint.in(Registers.R12))
        .clobber(1 << Registers.R8 | 1 << Registers.XMM1);
  }
}
