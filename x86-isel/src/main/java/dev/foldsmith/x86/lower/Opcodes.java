package dev.foldsmith.x86.lower;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.machine.Registers;
import dev.foldsmith.x86.machine.StackProbes;
import java.util.ArrayList;
import java.util.List;

/** The instructions that lowering itself needs. They have no meaning in the DSL. */
public final class Opcodes {
  private static final Opcode.Operand NONE = role(Opcode.Role.NONE);
  private static final Opcode.Operand REGISTER = role(Opcode.Role.REGISTER);
  private static final Opcode.Operand IMMEDIATE = role(Opcode.Role.IMMEDIATE);
  private static final Opcode.Operand MEMORY = role(Opcode.Role.ADDRESS);
  private static final Opcode.Operand TIED =
      new Opcode.Operand(Opcode.Role.REGISTER, Opcode.Access.TIED, Opcode.ANY_REGISTER);

  private static final int PURE = 0;
  private static final int READS = Opcode.READS_MEMORY;
  private static final int WRITES = Opcode.WRITES_MEMORY;
  private static final int EFFECT = READS | WRITES | Opcode.CHAINED;

  public static final Opcode LOAD_8 = of("movzbl {0}, {r:k}", READS, REGISTER, MEMORY);
  public static final Opcode LOAD_16 = of("movzwl {0}, {r:k}", READS, REGISTER, MEMORY);
  public static final Opcode LOAD_32 = of("movl {0}, {r:k}", READS, REGISTER, MEMORY);
  public static final Opcode LOAD_64 = of("movq {0}, {r:q}", READS, REGISTER, MEMORY);
  public static final Opcode LOAD_HALF = of("pinsrw $0, {0}, {r}", READS, REGISTER, MEMORY);
  public static final Opcode LOAD_FLOAT = of("movss {0}, {r}", READS, REGISTER, MEMORY);
  public static final Opcode LOAD_DOUBLE = of("movsd {0}, {r}", READS, REGISTER, MEMORY);
  public static final Opcode LOAD_128 = of("movups {0}, {r}", READS, REGISTER, MEMORY);

  public static final Opcode STORE_8 = of("movb {0:b}, {1}", WRITES, NONE, REGISTER, MEMORY);
  public static final Opcode STORE_16 = of("movw {0:w}, {1}", WRITES, NONE, REGISTER, MEMORY);
  public static final Opcode STORE_32 = of("movl {0:k}, {1}", WRITES, NONE, REGISTER, MEMORY);
  public static final Opcode STORE_64 = of("movq {0:q}, {1}", WRITES, NONE, REGISTER, MEMORY);
  public static final Opcode STORE_FLOAT = of("movss {0}, {1}", WRITES, NONE, REGISTER, MEMORY);
  public static final Opcode STORE_DOUBLE = of("movsd {0}, {1}", WRITES, NONE, REGISTER, MEMORY);
  public static final Opcode STORE_128 = of("movups {0}, {1}", WRITES, NONE, REGISTER, MEMORY);

  /** Copies {@code rcx} bytes from {@code rsi} to {@code rdi}. */
  public static final Opcode COPY_BYTES =
      of(
          "rep movsb",
          EFFECT,
          NONE,
          destroyed(Registers.RDI),
          destroyed(Registers.RSI),
          destroyed(Registers.RCX));

  public static final Opcode X87_LOAD = of("fldt {0}; fstpt {r}", READS, REGISTER, MEMORY);
  public static final Opcode X87_STORE = of("fldt {0}; fstpt {1}", WRITES, NONE, REGISTER, MEMORY);
  public static final Opcode X87_PUSH = of("fldt {0}", EFFECT, NONE, REGISTER);
  public static final Opcode X87_POP = of("fstpt {r}", EFFECT, REGISTER);
  public static final Opcode X87_PUSH_FLOAT = of("flds {0}", EFFECT, NONE, MEMORY);
  public static final Opcode X87_PUSH_DOUBLE = of("fldl {0}", EFFECT, NONE, MEMORY);
  public static final Opcode X87_POP_FLOAT = of("fstps {0}", EFFECT, NONE, MEMORY);
  public static final Opcode X87_POP_DOUBLE = of("fstpl {0}", EFFECT, NONE, MEMORY);

  public static final Opcode TO_XMM = of("movq {0:q}, {r}", PURE, REGISTER, REGISTER);
  public static final Opcode FROM_XMM = of("movq {0}, {r:q}", PURE, REGISTER, REGISTER);
  public static final Opcode JOIN_8 = of("punpcklbw {1}, {r}", PURE, REGISTER, TIED, REGISTER);
  public static final Opcode JOIN_16 = of("punpcklwd {1}, {r}", PURE, REGISTER, TIED, REGISTER);
  public static final Opcode JOIN_32 = of("punpckldq {1}, {r}", PURE, REGISTER, TIED, REGISTER);
  public static final Opcode JOIN_64 = of("punpcklqdq {1}, {r}", PURE, REGISTER, TIED, REGISTER);
  public static final Opcode DROP_BYTES = of("psrldq {1}, {r}", PURE, REGISTER, TIED, IMMEDIATE);

  /** Its operand, which no rule can see through or move. It is scheduled as nothing. */
  public static final Opcode PIN = of("pin", EFFECT, REGISTER, TIED);

  /** Raises the invalid exception if either operand is any NaN. */
  public static final Opcode SIGNAL = of("comis{0:z} {1}, {0}", EFFECT, NONE, REGISTER, REGISTER);

  public static final Opcode X87_SIGNAL =
      of("fldt {1}; fldt {0}; fcompp", EFFECT, NONE, REGISTER, REGISTER);

  public static final Opcode LOAD_ADDRESS = of("leaq {0}, {r:q}", PURE, REGISTER, MEMORY);
  public static final Opcode ADD_MEMORY = of("addq {1}, {r}", READS, REGISTER, TIED, MEMORY);
  public static final Opcode MASK = of("andq {1}, {r}", PURE, REGISTER, TIED, IMMEDIATE);
  public static final Opcode MERGE = of("orq {1}, {r}", PURE, REGISTER, TIED, REGISTER);
  public static final Opcode SHIFT_LEFT = of("shlq {1}, {r}", PURE, REGISTER, TIED, IMMEDIATE);
  public static final Opcode SHIFT_RIGHT = of("shrq {1}, {r}", PURE, REGISTER, TIED, IMMEDIATE);
  public static final Opcode MULTIPLY = of("imulq {1}, {r}", PURE, REGISTER, TIED, REGISTER);

  public static final Opcode GROW_STACK = of("subq {0}, %rsp", EFFECT, NONE, REGISTER);
  public static final Opcode SUBTRACT = of("subq {1}, {r}", PURE, REGISTER, TIED, REGISTER);
  public static final Opcode PROBE_STACK = of(StackProbes.downTo("{0}"), EFFECT, NONE, REGISTER);
  public static final Opcode GET_STACK = of("movq %rsp, {r}", EFFECT, REGISTER);
  public static final Opcode SET_STACK = of("movq {0}, %rsp", EFFECT, NONE, REGISTER);
  public static final Opcode GET_FRAME = of("movq %rbp, {r}", EFFECT, REGISTER);

  public static final Opcode THREAD_POINTER = of("movq %fs:0, {r}", READS, REGISTER);

  /** The padding lets the linker put a shorter model's code in its place. */
  public static final Opcode TLS_GET_ADDRESS =
      of(
          ".byte 0x66; leaq {0}, %rdi; .value 0x6666; rex64; call __tls_get_addr@PLT",
          EFFECT, in(Registers.RAX), MEMORY);

  public static final Opcode FENCE = of("mfence", EFFECT, NONE);
  public static final Opcode EXCHANGE = of("xchg{0:z} {r}, {1}", EFFECT, REGISTER, TIED, MEMORY);
  public static final Opcode FETCH_ADD =
      of("lock xadd{0:z} {r}, {1}", EFFECT, REGISTER, TIED, MEMORY);
  public static final Opcode LOCKED_AND = locked("and");
  public static final Opcode LOCKED_OR = locked("or");
  public static final Opcode LOCKED_XOR = locked("xor");
  public static final Opcode COMPARE_EXCHANGE =
      of(
          "lock cmpxchg{1:z} {1}, {2}",
          EFFECT, in(Registers.RAX), destroyed(Registers.RAX), REGISTER, MEMORY);

  private Opcodes() {}

  /**
   * An instruction on so many registers, then perhaps an immediate. If it names no result, it is
   * tied.
   */
  public static Opcode pure(String form, int registers) {
    List<Opcode.Operand> operands = new ArrayList<>();
    for (int i = 0; form.contains("{" + i); i++) {
      operands.add(i >= registers ? IMMEDIATE : i == 0 && !form.contains("{r") ? TIED : REGISTER);
    }
    return of(form, PURE, REGISTER, operands.toArray(new Opcode.Operand[0]));
  }

  /** The simplest memory operand for an address. Selection takes it apart. */
  public static Node memory(Node address, DagBuilder builder) {
    Node zero = Constants.of(Type.I64, 0);
    return builder.op(Op.ADDRESS, address, zero, Constants.of(Type.I64, 1), zero);
  }

  private static Opcode locked(String mnemonic) {
    return of("lock " + mnemonic + "{0:z} {0}, {1}", EFFECT, NONE, REGISTER, MEMORY);
  }

  private static Opcode of(
      String form, int traits, Opcode.Operand result, Opcode.Operand... operands) {
    int brace = form.indexOf('{');
    String name = brace < 0 ? form : form.substring(0, brace).strip();
    return new Opcode(name, form, result, List.of(operands), 0, traits);
  }

  private static Opcode.Operand role(Opcode.Role role) {
    return new Opcode.Operand(role, Opcode.Access.READ, Opcode.ANY_REGISTER);
  }

  private static Opcode.Operand in(int register) {
    return new Opcode.Operand(Opcode.Role.REGISTER, Opcode.Access.READ, register);
  }

  private static Opcode.Operand destroyed(int register) {
    return new Opcode.Operand(Opcode.Role.REGISTER, Opcode.Access.DESTROYED, register);
  }
}
