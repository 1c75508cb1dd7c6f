package dev.foldsmith.runtime.dag;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.semantics.ConcreteMachine;
import dev.foldsmith.runtime.semantics.Meanings;
import dev.foldsmith.runtime.semantics.Step;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a legalised DAG in the order of its lists, with memory, and with garbage where it may be.
 */
final class DagRun {
  private static final long FRAME = 1L << 40;
  private static final long SLOT_SIZE = 1 << 10;

  /** The bytes that have been set. Reading any other fails. */
  final Map<Long, Integer> memory = new HashMap<>();

  private final Map<Node, Value<Bits>> values = new HashMap<>();
  private final ConcreteMachine machine =
      new ConcreteMachine() {
        @Override
        public Bits choose(Bits usual) {
          // ANYEXT alone chooses among zeros of an integer's width.
          return isWidening ? usual.not() : usual;
        }
      };
  private boolean isWidening;

  /** The parts that the function returns. */
  List<Value<Bits>> call(Function function, List<Value<Bits>> arguments) {
    for (Node argument : function.arguments()) {
      values.put(argument, arguments.get(argument.id()));
    }
    Block block = function.entry();
    while (true) {
      for (Node node = block.firstNonPhi();
          !node.isTerminator();
          node = requireNonNull(node.next())) {
        values.put(node, evaluate(node));
      }
      Node last = block.terminator();
      if (last.op() == Op.RET) {
        return operands(last);
      }
      Block next = last.successor(last.operandCount() == 0 || bits(last, 0).isTrue() ? 0 : 1);
      enter(next, block);
      block = next;
    }
  }

  boolean isUndefined() {
    return machine.isUndefined();
  }

  int exceptions() {
    return machine.exceptions();
  }

  private void enter(Block block, Block from) {
    Map<Node, Value<Bits>> arriving = new HashMap<>();
    for (Node phi = block.first(); phi != null && phi.op() == Op.PHI; phi = phi.next()) {
      for (int i = 0; i < phi.operandCount(); i++) {
        if (phi.incomingBlock(i) == from) {
          arriving.put(phi, read(phi.operand(i)));
        }
      }
    }
    values.putAll(arriving);
  }

  private Value<Bits> evaluate(Node node) {
    assertWithMessage("%s is split", node).that(Parts.isSplit(node.type())).isFalse();
    return switch (node.op()) {
      case PART -> {
        Node whole = node.operand(0);
        yield Dags.flatten(requireNonNull(values.get(whole)), whole.type()).get(Parts.index(node));
      }
      case ALLOCA -> {
        long start = FRAME + node.id() * SLOT_SIZE;
        for (long i = 0; i < DataLayout.DEFAULT.allocationSize(node.elementType()); i++) {
          memory.put(start + i, 0xA5);
        }
        yield Dags.number(Bits.of(Long.SIZE, start));
      }
      case LOAD -> Dags.number(load(bits(node, 0).unsignedLong(), node.type()));
      case STORE -> {
        Bits bits = bits(node, 0);
        for (int i = 0; i < bytes(node.operand(0).type()); i++) {
          int octet = (int) bits.extract(8 * i + 7, 8 * i).unsignedLong();
          requireNonNull(memory.put(bits(node, 1).unsignedLong() + i, octet), "a stray store");
        }
        yield Dags.number(Bits.FALSE);
      }
      default -> apply(node);
    };
  }

  private static int bytes(Type type) {
    assertThat(type.isFloat() || List.of(8, 16, 32, 64).contains(type.width())).isTrue();
    return type.width() / Byte.SIZE;
  }

  private Bits load(long address, Type type) {
    BigInteger bits = BigInteger.ZERO;
    for (int i = bytes(type) - 1; i >= 0; i--) {
      int octet = requireNonNull(memory.get(address + i), "a stray load");
      bits = bits.shiftLeft(Byte.SIZE).or(BigInteger.valueOf(octet));
    }
    return Bits.of(type.width(), bits);
  }

  private Value<Bits> apply(Node node) {
    List<Type> types = Arrays.stream(Nodes.operands(node)).map(Node::type).toList();
    Bits like = Bits.of(node.type().width(), 0);
    Bits flags = Bits.of(Integer.SIZE, node.flags());
    Bits predicate = node.op().hasPredicate() ? node.predicate().code() : null;
    isWidening = node.op() == Op.ANYEXT;
    return Meanings.apply(
        machine, new Step<>(node.op(), node.type(), like, flags, predicate, types, operands(node)));
  }

  private List<Value<Bits>> operands(Node node) {
    return Arrays.stream(Nodes.operands(node)).map(this::read).toList();
  }

  private Bits bits(Node node, int operand) {
    return Values.bits(read(node.operand(operand)));
  }

  private Value<Bits> read(Node node) {
    assertWithMessage("%s is split", node).that(Parts.isSplit(node.type())).isFalse();
    return node.id() < 0
        ? Dags.number(Nodes.defined(node).bits())
        : requireNonNull(values.get(node));
  }
}
