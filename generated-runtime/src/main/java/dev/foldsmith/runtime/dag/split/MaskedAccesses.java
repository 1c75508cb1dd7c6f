package dev.foldsmith.runtime.dag.split;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * Loads and stores under a mask without a branch: a lane that is off goes to a scratch slot instead
 * of its address.
 */
final class MaskedAccesses {
  private final DagBuilder builder;
  private final Members members;

  MaskedAccesses(DagBuilder builder, Members members) {
    this.builder = builder;
    this.members = members;
  }

  /** Null if the call is no masked access. Older versions have an alignment before the mask. */
  @Nullable Node split(Node call, String name) {
    boolean expands = Nodes.hasStem(name, "masked.expandload");
    boolean compresses = Nodes.hasStem(name, "masked.compressstore");
    int last = call.argumentCount() - 1;
    if (expands || Nodes.hasStem(name, "masked.load") || Nodes.hasStem(name, "masked.gather")) {
      Node mask = call.operand(last - 1);
      Node[] lanes = members.of(call.operand(last));
      Node[] places = places(call.operand(0), mask, call.type(), expands);
      for (int i = 0; i < lanes.length; i++) {
        Node loaded = builder.load(lanes[i].type(), places[i]);
        lanes[i] = builder.select(members.at(mask, i), loaded, lanes[i]);
      }
      return members.join(call.type(), lanes);
    }
    if (compresses
        || Nodes.hasStem(name, "masked.store")
        || Nodes.hasStem(name, "masked.scatter")) {
      Node value = call.operand(0);
      Node[] places = places(call.operand(1), call.operand(last), value.type(), compresses);
      for (int i = 0; i < places.length; i++) {
        builder.store(members.at(value, i), places[i]);
      }
      return value;
    }
    return null;
  }

  /** Where each lane goes. If {@code dense}, only the lanes that are on take up room. */
  private Node[] places(Node address, Node mask, Type vector, boolean dense) {
    long size = builder.layout().storeSize(vector.scalar());
    if (vector.width() % Byte.SIZE != 0 && !address.type().isVector()) {
      throw builder.unsupported("a masked access of " + vector);
    }
    Node scratch = builder.frameSlot(size, builder.layout().alignment(vector.scalar()));
    Node[] places = new Node[Parts.memberCount(vector)];
    Node next = address;
    for (int i = 0; i < places.length; i++) {
      Node isOn = members.at(mask, i);
      Node place =
          address.type().isVector()
              ? members.at(address, i)
              : dense ? next : builder.op(Op.ADD, address, i * size);
      places[i] = builder.select(isOn, place, scratch);
      next = dense ? builder.select(isOn, builder.op(Op.ADD, next, size), next) : next;
    }
    return places;
  }
}
