package dev.foldsmith.x86.lower.vector;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.dag.rewrite.PackedSelector;
import dev.foldsmith.runtime.dag.stages.Dag;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Intrinsics;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.semantics.Meanings;
import dev.foldsmith.x86.machine.Features;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Walks a DAG, definitions first, and computes in XMM registers each vector that it can. The rest
 * stay for legalisation, which splits them into lanes.
 */
public final class Packer {
  private final DagBuilder builder;
  private final PackedSelector selector;
  private final PackedValues values;
  private final Crossings crossings;
  private final PackedInstructions instructions;
  private final Rearrangements rearrangements;

  private Packer(Function function, PackedSelector selector) {
    this.selector = selector;
    builder = new DagBuilder(function);
    LaneMoves moves = new LaneMoves(builder);
    values = new PackedValues(builder, moves);
    crossings = new Crossings(builder, moves, values);
    instructions = new PackedInstructions(builder, moves, values);
    rearrangements = new Rearrangements(builder, moves, values);
  }

  public static void run(Function function, Dag dag) {
    // The garbage above a short vector's lanes may raise exceptions.
    if (Features.mayBorrowXmm(function.global()) && !function.attributes().has("strictfp")) {
      new Packer(function, dag.packedSelector()).run(function, dag.blocks());
    }
  }

  private void run(Function function, List<Block> blocks) {
    List<Node> nodes = new ArrayList<>();
    for (Block block : blocks) {
      addVectorNodes(block, nodes);
    }
    for (Node argument : function.arguments()) {
      if (Chunks.isOneRegister(argument.type())) {
        crossings.receive(argument);
      }
    }
    visit(nodes);
    crossings.fillPhis();
    values.eraseReplaced();
  }

  private static void addVectorNodes(Block block, List<Node> nodes) {
    for (Node node = block.first(); node != null; node = node.next()) {
      boolean hasVector = node.type().isVector();
      for (int i = 0; i < node.operandCount(); i++) {
        hasVector |= node.operand(i).type().isVector();
      }
      if (hasVector) {
        nodes.add(node);
      }
    }
  }

  private void visit(List<Node> nodes) {
    for (Node node : nodes) {
      builder.before(node);
      if (!replace(node)) {
        values.unpackOperands(node);
      }
    }
  }

  /** Says whether the node has been dealt with, and so needs no lanes. */
  private boolean replace(Node node) {
    Op op = node.op();
    if (op == Op.RET || op == Op.INVOKE || (op == Op.CALL && Nodes.intrinsicName(node).isEmpty())) {
      crossings.pass(node);
      return false;
    }
    if (op == Op.CALL) {
      shortenReduction(node);
    }
    if (op == Op.STORE
        && Crossings.isPackable(node, node.operand(0).type())
        && !values.isBetterInLanes(node.operand(0), node)) {
      crossings.store(node);
      return true;
    }
    if (Chunks.canHold(node.type())) {
      Chunks chunks = compute(node);
      if (chunks != null) {
        values.define(node, chunks);
      }
      return chunks != null;
    }
    Node scalar = takeScalar(node);
    if (scalar != null) {
      node.replaceAllUsesWith(scalar);
      node.erase();
    }
    return scalar != null;
  }

  /** Combines the halves of what a call reduces until two lanes are left, if any order will do. */
  private void shortenReduction(Node call) {
    Op op = Intrinsics.reducedOperation("llvm." + Nodes.intrinsicName(call));
    int last = call.argumentCount() - 1;
    if (op == null || (last > 0 && !call.has(Flags.REASSOC))) {
      return;
    }
    Node vector = call.operand(last);
    while (values.isPacked(vector) && !Chunks.isMask(vector.type()) && vector.type().length() > 2) {
      builder.before(call);
      Node lower = rearrangements.half(vector, 0);
      Node upper = rearrangements.half(vector, 1);
      vector = builder.function().create(op, lower.type(), call.flags(), null, lower, upper);
      call.setOperand(last, builder.insert(vector));
      visit(List.of(lower, upper, vector));
    }
  }

  private @Nullable Node takeScalar(Node node) {
    boolean extracts = node.op() == Op.EXTRACT_ELEMENT;
    if (!extracts && (node.op() != Op.BITCAST || node.type().isVector())) {
      return null;
    }
    Type vector = node.operand(0).type();
    if (extracts && node.operand(1).id() >= 0 && Chunks.holdsNumbers(vector)) {
      return crossings.lookUp(node);
    }
    return values.isPacked(node.operand(0)) ? rearrangements.scalar(node) : null;
  }

  private @Nullable Chunks compute(Node node) {
    boolean isMask = Chunks.isMask(node.type());
    return switch (node.op()) {
      case PHI -> crossings.phi(node);
      case LOAD -> Crossings.isPackable(node, node.type()) ? crossings.load(node) : null;
      case MACHINE -> instructions.forEachRegister(node);
      case ICMP, FCMP -> compare(node);
      case FREEZE, BITCAST, SEXT, ANYEXT, BSWAP, SHUFFLE_VECTOR -> rearrangements.vector(node);
      case INSERT_ELEMENT ->
          isMask || node.operand(2).id() < 0 ? rearrangements.vector(node) : insertAnywhere(node);
      case TRUNC, ZEXT -> {
        Chunks selected = isMask ? null : select(node);
        yield selected != null ? selected : rearrangements.vector(node);
      }
      case SELECT -> {
        if (!node.operand(0).type().isVector()) {
          node.setOperand(0, builder.splat(node.operand(0), node.type().withScalar(Type.I1)));
        }
        yield isMask ? combineMasks(node) : select(node);
      }
      case AND, OR, XOR -> isMask ? combineMasks(node) : select(node);
      default -> isMask || !Meanings.isDefined(node.op()) ? null : select(node);
    };
  }

  /** Lets a rule replace a node, and goes on with what the rule has built. */
  private @Nullable Chunks select(Node node) {
    List<Node> built = new ArrayList<>();
    Node after = requireNonNull(node.next());
    Node replacement = selector.select(node, built);
    if (replacement == null && isWorthExpanding(node)) {
      replacement = selector.expand(node, built);
    }
    if (replacement == null) {
      return null;
    }
    visit(built);
    return values.of(replacement, after);
  }

  /** Whether what legalisation makes of an operation can all be selected for vectors. */
  private static boolean isWorthExpanding(Node node) {
    int width = node.type().width();
    return switch (node.op()) {
      case SMIN, SMAX, UMIN, UMAX, UADD_SAT, USUB_SAT, SADD_SAT, SSUB_SAT -> true;
      case MINNUM, MAXNUM, MINIMUM, MAXIMUM, MINIMUMNUM, MAXIMUMNUM -> true;
      case CTPOP, BITREVERSE, MUL_HIGH_UNSIGNED -> width == Integer.SIZE;
      case UDIV, UREM -> width == Short.SIZE || width == Integer.SIZE;
      case SDIV, SREM -> {
        Bits divisor = node.operand(1).splat();
        yield width == Short.SIZE
            || width == Integer.SIZE
            || (divisor != null && divisor.isPowerOfTwo().isTrue());
      }
      default -> false;
    };
  }

  /** An insertion at an index that only the run will know: each lane compares its own with it. */
  private Chunks insertAnywhere(Node insertion) {
    Type type = insertion.type();
    Type index = Type.integer(Math.min(type.width(), Integer.SIZE));
    Node[] numbers = new Node[(int) type.length()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = Constants.of(index, i);
    }
    Type indices = type.withScalar(index);
    Node wanted = builder.splat(builder.resize(Op.ZEXT, insertion.operand(2), index), indices);
    Node isWanted = builder.compare(Predicate.EQ, wanted, Constants.composite(indices, numbers));
    Node added = builder.splat(Nodes.defined(insertion.operand(1)), type);
    Node[] operands = {isWanted, added, insertion.operand(0)};
    Node choice = builder.insert(builder.function().create(Op.SELECT, type, 0, null, operands));
    visit(List.of(isWanted, choice));
    return values.of(choice, insertion);
  }

  /** Rules know a comparison by its mask, which is as wide as what it compares. */
  private @Nullable Chunks compare(Node comparison) {
    Type compared = comparison.operand(0).type();
    if (!Chunks.holdsNumbers(compared)) {
      return null;
    }
    Type type = compared.withScalar(Type.integer(compared.width()));
    Node mask = builder.before(values.after(comparison)).cast(Op.SEXT, comparison, type);
    Chunks chunks = select(mask);
    mask.erase();
    return chunks;
  }

  /** Each bit of a mask's lane is its truth, so the operation is done on the bits. */
  private @Nullable Chunks combineMasks(Node node) {
    int width = 0;
    for (int i = 0; i < node.operandCount() && width == 0; i++) {
      width = values.isPacked(node.operand(i)) ? values.of(node.operand(i), node).width : 0;
    }
    if (width == 0) {
      return null;
    }
    Type type = node.type().withScalar(Type.integer(width));
    Node[] operands = Nodes.operands(node);
    for (int i = node.op() == Op.SELECT ? 1 : 0; i < operands.length; i++) {
      operands[i] = builder.before(node).cast(Op.SEXT, operands[i], type);
      if (operands[i].id() >= 0) {
        visit(List.of(operands[i]));
      }
    }
    Node onBits =
        builder.before(node).insert(builder.function().create(node.op(), type, 0, null, operands));
    Chunks chunks = select(onBits);
    onBits.erase();
    return chunks;
  }
}
