package dev.foldsmith.runtime.dag.split;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;

/** Computes the operations on aggregates and vectors member by member. */
final class Groups {
  private final DagBuilder builder;
  private final Members members;

  Groups(DagBuilder builder, Members members) {
    this.builder = builder;
    this.members = members;
  }

  Node split(Node node) {
    return switch (node.op()) {
      case EXTRACT_VALUE -> {
        Node member = node.operand(0);
        for (int i = 1; i < node.operandCount(); i++) {
          member = members.at(member, field(node, i));
        }
        yield member;
      }
      case INSERT_VALUE -> insertField(node, node.operand(0), 2);
      case EXTRACT_ELEMENT -> extractLane(node.operand(0), node.operand(1));
      case INSERT_ELEMENT -> insertLane(node.operand(0), node.operand(1), node.operand(2));
      case SHUFFLE_VECTOR -> shuffle(node);
      case BITCAST -> Bitcasts.split(node, builder, members);
      default ->
          node.op().signature() == Signature.INT_CHECKED
              ? checkedLanes(node)
              : memberByMember(node, builder, members);
    };
  }

  private static int field(Node node, int operand) {
    return (int) node.operand(operand).bits().unsignedLong();
  }

  private Node insertField(Node insert, Node aggregate, int operand) {
    if (operand == insert.operandCount()) {
      return insert.operand(1);
    }
    int field = field(insert, operand);
    Node member = insertField(insert, members.at(aggregate, field), operand + 1);
    return members.with(aggregate, field, member);
  }

  private Node extractLane(Node vector, Node index) {
    int count = Parts.memberCount(vector.type());
    if (index.op() == Op.CONSTANT) {
      return members.at(vector, index.bits().atMost(count - 1));
    }
    Node position = builder.resize(Op.ZEXT, index, Type.I32);
    Node lane = members.at(vector, 0);
    for (int i = 1; i < count; i++) {
      lane =
          builder.select(builder.compare(Predicate.EQ, position, i), members.at(vector, i), lane);
    }
    return lane;
  }

  private Node insertLane(Node vector, Node value, Node index) {
    if (index.op() == Op.CONSTANT) {
      return members.with(vector, index.bits().atMost(Parts.memberCount(vector.type()) - 1), value);
    }
    Node[] lanes = members.of(vector);
    Node position = builder.resize(Op.ZEXT, index, Type.I32);
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = builder.select(builder.compare(Predicate.EQ, position, i), value, lanes[i]);
    }
    return members.join(vector.type(), lanes);
  }

  private Node shuffle(Node node) {
    int count = Parts.memberCount(node.operand(0).type());
    Node[] lanes = new Node[Parts.memberCount(node.type())];
    for (int i = 0; i < lanes.length; i++) {
      Node pick = Constants.member(node.operand(2), i);
      int from =
          pick != null && pick.op() == Op.CONSTANT ? pick.bits().atMost(2 * count) : 2 * count;
      lanes[i] =
          from < 2 * count
              ? members.at(node.operand(from / count), from % count)
              : Constants.zero(node.type().scalar());
    }
    return members.join(node.type(), lanes);
  }

  private Node checkedLanes(Node node) {
    Type vector = node.operand(0).type();
    Type pair = Type.pair(vector.scalar());
    Node[][] columns = new Node[2][Parts.memberCount(vector)];
    for (int i = 0; i < columns[0].length; i++) {
      Node left = members.at(node.operand(0), i);
      Node lane = builder.build(node.op(), pair, 0, null, left, members.at(node.operand(1), i));
      for (int field = 0; field < 2; field++) {
        Node index = Constants.of(Type.I32, field);
        columns[field][i] =
            builder.build(Op.EXTRACT_VALUE, pair.member(field), 0, null, lane, index);
      }
    }
    Node overflows = members.join(node.type().member(1), columns[1]);
    return members.join(node.type(), members.join(vector, columns[0]), overflows);
  }

  /** The same operation on each member. An operand that is of another shape serves them all. */
  static Node memberByMember(Node node, DagBuilder builder, Members members) {
    Type type = node.type();
    Predicate predicate = node.op().hasPredicate() ? node.predicate() : null;
    Node[] results = new Node[Parts.memberCount(type)];
    for (int member = 0; member < results.length; member++) {
      Node[] operands = Nodes.operands(node);
      for (int i = 0; i < operands.length; i++) {
        if (operands[i].type() == type || operands[i].type().isVector()) {
          operands[i] = members.at(operands[i], member);
        }
      }
      Type part = Parts.memberType(type, member);
      int flags = type.isVector() ? node.flags() : 0;
      if (node.op() == Op.CALL) {
        results[member] =
            builder.insert(builder.function().create(Op.CALL, part, 0, null, operands));
        results[member].setCallSite(node.callSite());
      } else {
        results[member] = builder.build(node.op(), part, flags, predicate, operands);
      }
    }
    return members.join(type, results);
  }
}
