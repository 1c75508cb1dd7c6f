package dev.foldsmith.x86.lower.prepare;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.ir.Atomicity;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import java.util.Locale;

/**
 * Reduces atomic accesses to those that x86 has: loads and stores of integers, {@code xchg}, {@code
 * add}, bitwise updates whose result is unused, and the old value of {@code cmpxchg}.
 */
final class Atomics {
  /** {@code __ATOMIC_SEQ_CST}, which is strong enough for any ordering. */
  private static final Node STRONGEST = Constants.of(Type.I32, 5);

  private Atomics() {}

  /** Returns false, and changes nothing, for an update that needs {@link #expandToLoop}. */
  static boolean lower(Node node, DagBuilder builder) {
    switch (node.op()) {
      case LOAD -> Code.replace(node, load(node, node.type(), builder));
      case STORE -> Code.replace(node, store(node, builder));
      case CMPXCHG -> {
        Node[] outcome = exchange(node, node.operand(1), node.operand(2), builder);
        Code.replace(node, Code.gather(node.type(), builder, outcome));
      }
      default -> {
        return update(node, builder);
      }
    }
    return true;
  }

  private static Node load(Node access, Type type, DagBuilder builder) {
    if (!isNative(access, type, builder)) {
      Node slot = Code.slot(type, builder);
      builder.call(
          "__atomic_load", Type.VOID, size(type, builder), access.operand(0), slot, STRONGEST);
      return builder.load(type, slot);
    }
    Node load = builder.load(integer(type, builder), access.operand(0));
    load.setFlags(Flags.VOLATILE);
    return Code.reinterpret(load, type, builder);
  }

  private static Node store(Node store, DagBuilder builder) {
    Node value = store.operand(0);
    Node pointer = store.operand(1);
    if (!isNative(store, value.type(), builder)) {
      Node size = size(value.type(), builder);
      return builder.call(
          "__atomic_store", Type.VOID, size, pointer, spill(value, builder), STRONGEST);
    }
    if (requireNonNull(store.atomicity()).ordering() == Atomicity.Ordering.SEQ_CST) {
      return nativeUpdate("xchg", pointer, value, builder);
    }
    Node plain = builder.store(bits(value, builder), pointer);
    plain.setFlags(Flags.VOLATILE);
    return plain;
  }

  private static boolean update(Node node, DagBuilder builder) {
    String operation = requireNonNull(node.atomicity()).operation();
    Node value = node.operand(1);
    boolean isOneInstruction =
        switch (operation) {
          case "xchg" -> true;
          case "add", "sub" -> value.type().isInteger();
          case "and", "or", "xor" -> node.isUnused();
          default -> false;
        };
    if (!isOneInstruction || !isNative(node, value.type(), builder)) {
      return false;
    }
    if (operation.equals("sub")) {
      operation = "add";
      value = builder.op(Op.SUB, Constants.zero(value.type()), value);
    }
    Code.replace(node, nativeUpdate(operation, node.operand(0), value, builder));
    return true;
  }

  private static Node nativeUpdate(String operation, Node pointer, Node value, DagBuilder builder) {
    Node bits = bits(value, builder);
    Node update = atomic(Op.ATOMIC_RMW, operation, bits.type(), builder, pointer, bits);
    return Code.reinterpret(update, value.type(), builder);
  }

  /** Gives the old value, and whether it was the expected one. */
  private static Node[] exchange(Node access, Node expected, Node desired, DagBuilder builder) {
    Type type = expected.type();
    Node pointer = access.operand(0);
    if (!isNative(access, type, builder)) {
      Node seen = spill(expected, builder);
      Node[] arguments = {
        size(type, builder), pointer, seen, spill(desired, builder), STRONGEST, STRONGEST
      };
      Node succeeded = builder.call("__atomic_compare_exchange", Type.I1, arguments);
      return new Node[] {builder.load(type, seen), succeeded};
    }
    Node wanted = bits(expected, builder);
    Type pair = Type.pair(wanted.type());
    Node both = atomic(Op.CMPXCHG, "", pair, builder, pointer, wanted, bits(desired, builder));
    Node old = Code.field(both, 0, builder);
    Node succeeded = builder.compare(Predicate.EQ, old, wanted);
    return new Node[] {Code.reinterpret(old, type, builder), succeeded};
  }

  /** Computes the update and tries to exchange, until nothing has come between. */
  static void expandToLoop(Node update, Splits splits, DagBuilder builder) {
    Function function = builder.function();
    Type type = update.type();
    Node guess = load(update, type, builder.before(update));
    Block head = requireNonNull(update.block());
    Block tail = splits.before(update);
    Block loop = function.add(function.createBlock());
    head.append(function.createBranch(loop));
    Node old = loop.append(function.createPhi(type, new Node[] {guess}, new Block[] {head}));
    Node branch = loop.append(function.createBranch(Constants.TRUE, tail, loop));
    String operation = requireNonNull(update.atomicity()).operation();
    Node desired = updated(operation, old, update.operand(1), builder.before(branch));
    Node[] outcome = exchange(update, old, desired, builder);
    old.addIncoming(outcome[0], loop);
    branch.setOperand(0, outcome[1]);
    Code.replace(update, outcome[0]);
  }

  private static Node updated(String operation, Node old, Node value, DagBuilder builder) {
    return switch (operation) {
      case "xchg" -> value;
      case "nand" -> builder.op(Op.XOR, builder.op(Op.AND, old, value), -1);
      case "uinc_wrap" ->
          builder.select(
              builder.compare(Predicate.UGE, old, value),
              Constants.zero(old.type()),
              builder.op(Op.ADD, old, 1));
      case "udec_wrap" -> builder.op(Op.UMIN, builder.op(Op.ADD, old, -1), value);
      case "usub_cond" ->
          builder.select(
              builder.compare(Predicate.UGE, old, value), builder.op(Op.SUB, old, value), old);
      default -> builder.op(binary(operation), old, value);
    };
  }

  private static Op binary(String operation) {
    return switch (operation) {
      case "max" -> Op.SMAX;
      case "min" -> Op.SMIN;
      case "fmax" -> Op.MAXNUM;
      case "fmin" -> Op.MINNUM;
      case "fmaximum" -> Op.MAXIMUM;
      case "fminimum" -> Op.MINIMUM;
      case "fmaximumnum" -> Op.MAXIMUMNUM;
      case "fminimumnum" -> Op.MINIMUMNUM;
      default -> Op.valueOf(operation.toUpperCase(Locale.ROOT));
    };
  }

  private static Node atomic(
      Op op, String operation, Type type, DagBuilder builder, Node... operands) {
    Node node = builder.function().create(op, type, Flags.ATOMIC, null, operands);
    Atomicity.Ordering ordering = Atomicity.Ordering.SEQ_CST;
    node.setAtomicity(new Atomicity("", ordering, ordering, operation));
    return builder.insert(node);
  }

  /** Whether one instruction can reach it. The rest is for libatomic. */
  private static boolean isNative(Node access, Type type, DagBuilder builder) {
    long size = builder.layout().storeSize(type);
    return size <= Long.BYTES && access.alignment() >= size;
  }

  private static Type integer(Type type, DagBuilder builder) {
    return Type.integer((int) builder.layout().sizeInBits(type));
  }

  private static Node bits(Node value, DagBuilder builder) {
    return Code.reinterpret(value, integer(value.type(), builder), builder);
  }

  private static Node size(Type type, DagBuilder builder) {
    return Constants.of(Type.I64, builder.layout().storeSize(type));
  }

  private static Node spill(Node value, DagBuilder builder) {
    Node slot = Code.slot(value.type(), builder);
    builder.store(value, slot);
    return slot;
  }
}
