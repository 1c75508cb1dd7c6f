package dev.foldsmith.runtime.dag.build;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.analysis.Definedness;
import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** Changes a function whose blocks are all reachable into a DAG. */
public final class Construction {
  private final DagBuilder builder;
  private final ValueTypes types;
  private final Leaves leaves;

  private Construction(Function function) {
    builder = new DagBuilder(function);
    types = new ValueTypes(builder);
    leaves = new Leaves(builder, types);
  }

  /** Says whether any value is a vector. */
  public static boolean run(Function function) {
    Construction construction = new Construction(function);
    // Types come first: a block may use the values of one that is later in the text.
    for (Node argument : function.arguments()) {
      construction.builder.before(argument);
      argument.retype(construction.types.of(argument.type()));
    }
    boolean endsWithParts = false;
    for (Block block : function.blocks()) {
      construction.retype(block);
      endsWithParts |= Parts.isSplit(block.terminator().type());
    }
    for (Block block : function.blocks()) {
      construction.convert(block);
    }
    if (endsWithParts) {
      ResultEdges.split(function);
    }
    return construction.types.hasSeenVector();
  }

  private void retype(Block block) {
    for (Node node = block.first(); node != null; node = node.next()) {
      builder.before(node);
      node.retype(types.of(node.type()));
    }
  }

  private void convert(Block block) {
    for (Node node = block.first(), next; node != null; node = next) {
      next = node.next();
      convert(node);
    }
  }

  private void convert(Node node) {
    if (node.op() == Op.DEBUG_RECORD || (node.op() == Op.CALL && Hints.isIdle(node))) {
      if (!node.isUnused()) {
        node.replaceAllUsesWith(Constants.zero(node.type()));
      }
      node.erase();
      return;
    }
    convertLeaves(node);
    Node value = replacement(node, builder.before(node));
    if (value != null) {
      node.replaceAllUsesWith(value);
      node.erase();
    }
  }

  private void convertLeaves(Node node) {
    int count =
        switch (node.op()) {
          case LANDINGPAD -> 0;
          case SHUFFLE_VECTOR -> 2;
          default -> node.operandCount();
        };
    for (int i = 0; i < count; i++) {
      Node operand = node.operand(i);
      if (operand.id() < 0 && (operand.op() != Op.CONSTANT || Parts.isSplit(operand.type()))) {
        builder.before(node.op() == Op.PHI ? node.incomingBlock(i).terminator() : node);
        node.setOperand(i, leaves.convert(operand));
      }
    }
  }

  private static @Nullable Node replacement(Node node, DagBuilder builder) {
    switch (node.op()) {
      case GEP -> {
        return Pointers.address(node.elementType(), node.type(), Nodes.operands(node), builder);
      }
      case PTRTOINT, PTRTOADDR, INTTOPTR, ADDRSPACECAST, BITCAST -> {
        boolean staysCast = node.op() == Op.BITCAST && node.type() != node.operand(0).type();
        return staysCast ? null : builder.resize(Op.ZEXT, node.operand(0), node.type());
      }
      case ALLOCA -> node.setOperand(0, builder.resize(Op.ZEXT, node.operand(0), Type.I64));
      case CALL -> {
        String intrinsic = Nodes.intrinsicName(node);
        return intrinsic.isEmpty() ? null : Hints.value(node, intrinsic, builder);
      }
      case CATCHPAD, CLEANUPPAD, CATCHSWITCH, CATCHRET, CLEANUPRET ->
          throw builder.unsupported("the instruction " + node.op().spelling());
      default -> {
        // A rule may reuse a value, so nothing but its flags may say that it is poison.
        if (node.op().form() == Op.Form.INTRINSIC && Definedness.hasPoisonAnnotations(node)) {
          node.setCallSite(requireNonNull(node.callSite()).rebuilt());
          node.dropMetadata("range");
        }
      }
    }
    return null;
  }
}
