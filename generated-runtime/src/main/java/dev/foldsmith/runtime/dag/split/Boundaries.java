package dev.foldsmith.runtime.dag.split;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import java.util.ArrayList;
import java.util.List;

/**
 * Splits values where they cross an edge or the ABI, and so cannot be computed member by member.
 */
final class Boundaries {
  private final DagBuilder builder;
  private final Function function;
  private final Members members;

  /** Each phi that has been split, and the phis of its parts, which still lack their inputs. */
  private final List<Node> phis = new ArrayList<>();

  private final List<List<Node>> partsOfPhis = new ArrayList<>();

  Boundaries(DagBuilder builder, Members members) {
    this.builder = builder;
    this.function = builder.function();
    this.members = members;
  }

  static boolean isBoundary(Node node) {
    return switch (node.op()) {
      case CALL, LANDINGPAD, CMPXCHG, ATOMIC_RMW, VA_ARG -> true;
      case LOAD, STORE -> node.has(Flags.ATOMIC) || node.atomicity() != null;
      default -> node.isTerminator();
    };
  }

  /** Projects the arguments. */
  void enter() {
    Node first = requireNonNull(function.entry().first());
    for (Node argument : function.arguments()) {
      if (needsProjecting(argument)) {
        project(argument, first);
      }
    }
  }

  private static boolean needsProjecting(Node node) {
    Use use = node.firstUse();
    return Parts.isSplit(node.type()) && (use == null || use.user().op() != Op.PART);
  }

  /** Gives a call, a return or the like the scalars of its operands, and projects its result. */
  void flatten(Node node) {
    if (node.op() == Op.SWITCH) {
      throw builder.unsupported("a switch on " + node.operand(0).type());
    }
    if (node.op() != Op.LANDINGPAD) {
      flattenOperands(node);
    }
    if (needsProjecting(node)) {
      project(node, requireNonNull(node.isTerminator() ? node.successor(0).first() : node.next()));
    }
  }

  private void flattenOperands(Node node) {
    List<Node> parts = new ArrayList<>();
    boolean anySplit = false;
    for (int i = 0; i < node.operandCount(); i++) {
      anySplit |= Parts.isSplit(node.operand(i).type());
      members.flatten(node.operand(i), parts);
    }
    if (!anySplit) {
      return;
    }
    Type[] types = new Type[node.argumentCount()];
    for (int i = 0; i < types.length; i++) {
      types[i] = node.operand(i).type();
    }
    node.setElementType(Type.struct(false, types));
    node.setOperands(parts.toArray(new Node[0]));
  }

  private void project(Node whole, Node anchor) {
    List<Node> parts = new ArrayList<>();
    Node standIn = function.create(Op.PART, whole.type(), 0, null);
    whole.replaceAllUsesWith(standIn);
    for (Parts.Part part : Parts.of(whole.type(), builder.layout())) {
      Node index = Constants.of(Type.I32, parts.size());
      parts.add(function.create(Op.PART, part.type(), 0, null, whole, index).insertBefore(anchor));
    }
    members.define(standIn, members.unflatten(whole.type(), parts.iterator()));
  }

  Node splitPhi(Node phi) {
    List<Node> parts = new ArrayList<>();
    for (Parts.Part part : Parts.of(phi.type(), builder.layout())) {
      parts.add(builder.insert(function.create(Op.PHI, part.type(), 0, null)));
    }
    // A copy outside the block keeps the inputs in use until the parts get them.
    Node waiting = function.create(Op.PHI, phi.type(), 0, null, Nodes.operands(phi));
    Block[] from = new Block[phi.operandCount()];
    for (int edge = 0; edge < from.length; edge++) {
      from[edge] = phi.incomingBlock(edge);
    }
    waiting.setBlocks(from);
    phis.add(waiting);
    partsOfPhis.add(parts);
    return members.join(phi.type(), members.unflatten(phi.type(), parts.iterator()));
  }

  /** Call once the values that come round loops have been split too. */
  void fillPhis() {
    for (int i = 0; i < phis.size(); i++) {
      Node phi = phis.get(i);
      List<Node> parts = partsOfPhis.get(i);
      List<Node> inputs = new ArrayList<>();
      Block[] from = new Block[phi.operandCount()];
      for (int edge = 0; edge < from.length; edge++) {
        from[edge] = phi.incomingBlock(edge);
        members.flatten(phi.operand(edge), inputs);
      }
      phi.erase();
      for (int part = 0; part < parts.size(); part++) {
        Node[] values = new Node[from.length];
        for (int edge = 0; edge < from.length; edge++) {
          values[edge] = inputs.get(edge * parts.size() + part);
        }
        parts.get(part).setOperands(values);
        parts.get(part).setBlocks(from.clone());
      }
    }
  }
}
