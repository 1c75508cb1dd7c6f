package dev.foldsmith.fuzz.run;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opaque;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/** One run of a program. Each method throws {@link Undefined} for a run that tells nothing. */
public final class Execution {
  private static final int MOST_STEPS = 20_000;

  private final Code code;
  final Arithmetic arithmetic;
  final Memory memory;
  final Computations computations;
  final Builtins builtins;
  private final Map<Global, Long> globals = new HashMap<>();
  private int steps;

  private Execution(Code code, Input input, @Nullable Random random, boolean isHardware) {
    this.code = code;
    arithmetic = new Arithmetic(input.environment(), random, isHardware);
    memory = new Memory(input, random != null);
    computations = new Computations(arithmetic, memory);
    builtins = new Builtins(arithmetic, memory);
  }

  /** All that the program may do, by the Language Reference. */
  public static Outcome allowed(Code code, Input input) {
    return new Execution(code, input, null, false).run();
  }

  /** All that it may do on x86. */
  public static Outcome allowedOnHardware(Code code, Input input) {
    return new Execution(code, input, null, true).run();
  }

  /** One thing that it may do. */
  public static Outcome sample(Code code, Input input, Random random) {
    return new Execution(code, input, random, false).run();
  }

  private Outcome run() {
    Function entry = code.function(Code.ENTRY);
    new Activation(this, entry, List.of(number(Memory.BUFFER))).run();
    return arithmetic.finish(memory, entry.attributes().has("strictfp"));
  }

  static List<Possible> number(long word) {
    return List.of(Possible.of(Bits.of(Long.SIZE, word)));
  }

  void countStep() {
    Undefined.unless(++steps < MOST_STEPS, "it does not end");
  }

  List<Possible> call(Node call, List<List<Possible>> arguments) {
    Global callee = requireNonNull(call.callee());
    String name = callee.name();
    if (!name.startsWith(Code.OWN)) {
      return builtins.call(name, call, arguments);
    }
    List<List<Possible>> passed = new ArrayList<>(arguments);
    if (name.endsWith(Code.THROUGH_C)) {
      for (int i = 0; i < arguments.size(); i++) {
        boolean isNarrow = call.operand(i).type().width() < Integer.SIZE;
        Undefined.unless(
            !isNarrow || arguments.get(i).get(0).isListed(), "poison need not be extended");
      }
      int first = callee.parameterAttributes(0).has("sret") ? 1 : 0;
      passed.addAll(first, List.of(number(0), number(0)));
      name = name.substring(0, name.length() - Code.THROUGH_C.length());
    }
    return new Activation(this, code.function(name), passed).run();
  }

  long allocate(long size) {
    return memory.allocate(size, arithmetic.any(Type.I8));
  }

  List<Possible> constant(Node node) {
    Type type = node.type();
    if (Scalars.isGroup(type)) {
      List<Possible> scalars = new ArrayList<>();
      for (int i = 0; i < type.length(); i++) {
        scalars.addAll(constant(requireNonNull(Constants.member(node, i))));
      }
      return scalars;
    }
    return switch (node.op()) {
      case CONSTANT -> List.of(Possible.of(node.bits()));
      case NULL -> number(0);
      case POISON -> List.of(Possible.POISON);
      case UNDEF -> List.of(arithmetic.any(type));
      case GLOBAL -> number(address(node.global()));
      default -> List.of(expression(node));
    };
  }

  private Possible expression(Node node) {
    Opaque expression = node.opaque();
    List<Possible> operands = new ArrayList<>();
    List<Type> types = new ArrayList<>();
    for (int i = 0; i < node.operandCount(); i++) {
      operands.addAll(constant(node.operand(i)));
      types.add(node.operand(i).type());
    }
    Op op = expression.op();
    return op == Op.GEP
        ? computations.pointers.offset(expression.elementType(), expression.flags(), operands)
        : computations.onScalars(
            new Operation(op, node.type(), expression.flags(), null, types, 0), operands);
  }

  private long address(Global global) {
    if (!globals.containsKey(global)) {
      long address = allocate(Scalars.LAYOUT.allocationSize(global.valueType()));
      globals.put(global, address);
      memory.store(address, global.valueType(), constant(requireNonNull(global.initializer())));
    }
    return requireNonNull(globals.get(global));
  }
}
