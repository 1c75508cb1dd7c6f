package dev.foldsmith.fuzz.run;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.Attribute;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** One call of a function that the program defines. */
final class Activation {
  private final Execution execution;
  private final Memory memory;
  private final Function function;
  private final Map<Node, List<Possible>> values = new HashMap<>();
  private final Iterator<List<Possible>> unnamed;

  Activation(Execution execution, Function function, List<List<Possible>> arguments) {
    this.execution = execution;
    this.memory = execution.memory;
    this.function = function;
    this.unnamed = arguments.iterator();
    for (Node parameter : function.arguments()) {
      Attributes attributes = function.argumentAttributes(parameter);
      List<Possible> value = Promises.of(attributes, parameter.type(), unnamed.next());
      Attribute byValue = attributes.get("byval");
      values.put(parameter, byValue == null ? value : copy(value, byValue));
    }
  }

  private List<Possible> copy(List<Possible> pointer, Attribute byValue) {
    long size = Scalars.LAYOUT.allocationSize(requireNonNull(byValue.type()));
    long copy = execution.allocate(size);
    memory.copy(copy, pointer.get(0).exact().unsignedLong(), size);
    return Execution.number(copy);
  }

  List<Possible> run() {
    Block block = function.entry();
    while (true) {
      Node exit = block.terminator();
      for (Node node = block.firstNonPhi(); node != exit; node = requireNonNull(node.next())) {
        execution.countStep();
        values.put(node, execution.arithmetic.thin(execute(node)));
      }
      if (exit.op() == Op.RET) {
        Attributes promised = function.global().returnAttributes();
        return exit.operandCount() == 0
            ? List.of()
            : Promises.of(promised, function.returnType(), read(exit.operand(0)));
      }
      execution.countStep();
      Block next = successor(exit);
      enter(block, next);
      block = next;
    }
  }

  private Block successor(Node exit) {
    Undefined.unless(exit.op() != Op.UNREACHABLE, "it reaches unreachable");
    Bits condition = exit.operandCount() == 0 ? Bits.TRUE : exact(exit.operand(0));
    if (exit.op() == Op.BR) {
      return exit.successor(condition.isTrue() ? 0 : 1);
    }
    for (int i = 1; i < exit.operandCount(); i++) {
      if (exit.operand(i).bits().equals(condition)) {
        return exit.successor(i);
      }
    }
    return exit.successor(0);
  }

  private void enter(Block from, Block to) {
    Map<Node, List<Possible>> arrived = new HashMap<>();
    for (Node phi = to.first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
      int input = 0;
      while (phi.incomingBlock(input) != from) {
        input++;
      }
      arrived.put(phi, execution.computations.apply(phi, List.of(read(phi.operand(input)))));
    }
    values.putAll(arrived);
  }

  private List<Possible> execute(Node node) {
    return switch (node.op()) {
      case ALLOCA -> {
        long each = Scalars.LAYOUT.allocationSize(node.elementType());
        yield Execution.number(execution.allocate(each * exact(node.operand(0)).unsignedLong()));
      }
      case LOAD -> Promises.ofLoad(node, memory.load(address(node, 0), node.type()));
      case STORE -> {
        memory.overwrite(address(node, 1), node.operand(0).type(), read(node.operand(0)));
        yield List.of();
      }
      case ATOMIC_RMW, CMPXCHG -> update(node);
      case VA_ARG -> nextUnnamed(node);
      default -> compute(node);
    };
  }

  private List<Possible> nextUnnamed(Node node) {
    requireList(node);
    return unnamed.next();
  }

  /** What a {@code va_list} holds is not modelled, so nothing else may see it. */
  private static void requireList(Node user) {
    Undefined.unless(user.operand(0).op() == Op.ALLOCA, "a va_list is not on the stack");
  }

  private List<Possible> update(Node node) {
    Type type = node.operand(1).type();
    Possible old = memory.load(address(node, 0), type).get(0);
    if (node.op() == Op.ATOMIC_RMW) {
      Possible updated = execution.builtins.update(node, old, read(node.operand(1)).get(0));
      memory.store(address(node, 0), type, List.of(updated));
      return List.of(old);
    }
    Bits succeeds = old.exact().eq(exact(node.operand(1)));
    if (succeeds.isTrue()) {
      memory.store(address(node, 0), type, read(node.operand(2)));
    }
    return List.of(old, Possible.of(succeeds));
  }

  private List<Possible> compute(Node node) {
    Global callee = node.callee();
    if (callee != null && callee.name().startsWith("llvm.va_")) {
      requireList(node);
      return List.of();
    }
    CallSite site = node.callSite();
    List<List<Possible>> operands = new ArrayList<>();
    for (int i = 0; i < node.argumentCount(); i++) {
      Attributes promised = site == null ? Attributes.NONE : site.parameterAttributes(i);
      operands.add(Promises.of(promised, node.operand(i).type(), read(node.operand(i))));
    }
    List<Possible> result =
        node.op() == Op.CALL
            ? execution.call(node, operands)
            : execution.computations.apply(node, operands);
    return site == null ? result : Promises.of(site.returnAttributes(), node.type(), result);
  }

  private long address(Node access, int operand) {
    long address = exact(access.operand(operand)).unsignedLong();
    Undefined.unless(address % Math.max(1, access.alignment()) == 0, "an access is misaligned");
    return address;
  }

  private Bits exact(Node operand) {
    return read(operand).get(0).exact();
  }

  private List<Possible> read(Node operand) {
    return operand.id() < 0 ? execution.constant(operand) : requireNonNull(values.get(operand));
  }
}
