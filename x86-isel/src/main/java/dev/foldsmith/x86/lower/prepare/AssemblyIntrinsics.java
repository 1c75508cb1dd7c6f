package dev.foldsmith.x86.lower.prepare;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opaque;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Intrinsics that stand for particular instructions, which become inline assembly. */
final class AssemblyIntrinsics {
  private static final String MEMORY = "~{memory}";
  private static final String JOIN_HALVES = "; shlq $$32, %rdx; orq %rdx, %rax";

  /** By locality, from none to the most. */
  private static final String[] PREFETCHES = {"nta", "t2", "t1", "t0"};

  /** For each of x87's rounding modes, two bits with its number in {@code FLT_ROUNDS}. */
  private static final int ROUNDING_NUMBERS = 0b00_10_11_01;

  private static final int ROUNDING_CODES = 0b01_10_00_11;
  private static final int X87_ROUNDING_SHIFT = 10;
  private static final int SSE_ROUNDING_SHIFT = 13;

  private AssemblyIntrinsics() {}

  /** Returns null if the stem is none of them. */
  static @Nullable Node lower(Node call, String stem, DagBuilder builder) {
    Type type = call.type();
    Node[] arguments = Arrays.copyOf(Nodes.operands(call), call.argumentCount());
    return switch (stem) {
      case "prefetch" -> {
        String locality = PREFETCHES[(int) Code.immediate(call, 2, builder) & 3];
        yield call("prefetch" + locality + " $0", "*m", type, builder, arguments[0]);
      }
      case "readcyclecounter", "x86.rdtsc" ->
          call("rdtsc" + JOIN_HALVES, "={ax},~{dx}", type, builder);
      case "x86.rdtscp" -> call("rdtscp" + JOIN_HALVES, "={ax},={cx},~{dx}", type, builder);
      case "x86.sse2.maskmov.dqu" ->
          call("maskmovdqu $1, $0", "x,x,{di}," + MEMORY, type, builder, arguments);
      case "x86.addcarry.32", "x86.addcarry.64", "x86.subborrow.32", "x86.subborrow.64" -> {
        String mnemonic = stem.contains("add") ? "adc" : "sbb";
        String template = "addb $$-1, $0; " + mnemonic + " $4, $1; setc $0";
        yield call(template, "=&r,=&r,0,1,r", type, builder, arguments);
      }
      case "thread.pointer" -> call("movq %fs:0, $0", "=r", type, builder);
      case "get.rounding" -> getRounding(builder);
      case "set.rounding" -> setRounding(arguments[0], builder);
      case "x86.sse2.pause",
          "x86.sse2.mfence",
          "x86.sse2.lfence",
          "x86.sse.sfence",
          "x86.mmx.emms" ->
          call(lastWord(stem), MEMORY, type, builder);
      case "x86.sse.ldmxcsr", "x86.sse.stmxcsr", "x86.sse2.clflush" ->
          call(lastWord(stem) + " $0", "*m," + MEMORY, type, builder, arguments);
      default -> SseIntrinsics.lower(stem, type, arguments, builder);
    };
  }

  private static String lastWord(String stem) {
    return stem.substring(stem.lastIndexOf('.') + 1);
  }

  private static Node getRounding(DagBuilder builder) {
    Node slot = Code.slot(Type.I32, builder);
    call("fnstcw $0", "=*m", Type.VOID, builder, slot);
    Node word = builder.cast(Op.ZEXT, builder.load(Type.I16, slot), Type.I32);
    return lookUp(ROUNDING_NUMBERS, builder.op(Op.LSHR, word, X87_ROUNDING_SHIFT), builder);
  }

  private static Node setRounding(Node number, DagBuilder builder) {
    Node code = lookUp(ROUNDING_CODES, number, builder);
    Node slot = Code.slot(Type.I32, builder);
    for (int shift : new int[] {X87_ROUNDING_SHIFT, SSE_ROUNDING_SHIFT}) {
      boolean isX87 = shift == X87_ROUNDING_SHIFT;
      call(isX87 ? "fnstcw $0" : "stmxcsr $0", "=*m", Type.VOID, builder, slot);
      Node rest = builder.op(Op.AND, builder.load(Type.I32, slot), ~(3 << shift));
      builder.store(builder.op(Op.OR, rest, builder.op(Op.SHL, code, shift)), slot);
      call(isX87 ? "fldcw $0" : "ldmxcsr $0", "*m", Type.VOID, builder, slot);
    }
    return Code.NOTHING;
  }

  /** An entry of a table of four entries of two bits. */
  private static Node lookUp(int table, Node index, DagBuilder builder) {
    Node shift = builder.op(Op.SHL, builder.op(Op.AND, index, 3), 1);
    return builder.op(Op.AND, builder.op(Op.LSHR, Constants.of(Type.I32, table), shift), 3);
  }

  static Node call(
      String template, String constraints, Type result, DagBuilder builder, Node... arguments) {
    List<Type> parameters = new ArrayList<>();
    for (Node argument : arguments) {
      parameters.add(argument.type());
    }
    String text = "asm sideeffect \"" + template + "\", \"" + constraints + "\"";
    Node[] operands = Arrays.copyOf(arguments, arguments.length + 1);
    operands[arguments.length] =
        Constants.opaque(Type.PTR, Opaque.of(Opaque.Kind.INLINE_ASSEMBLY, text));
    Attributes none = Attributes.NONE;
    Attributes[] plain = new Attributes[arguments.length];
    Arrays.fill(plain, none);
    Type type = Type.function(result, parameters, false);
    Node call = builder.function().create(Op.CALL, result, 0, null, operands);
    call.setCallSite(
        new CallSite(null, type, "", CallSite.Tail.NONE, none, none, plain, List.of()));
    return builder.insert(call);
  }
}
