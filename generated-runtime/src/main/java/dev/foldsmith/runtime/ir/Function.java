package dev.foldsmith.runtime.ir;

import dev.foldsmith.runtime.number.FloatFormat;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The body of a function, which one thread owns at a time. The nodes that it creates use their
 * operands at once, and are in no block until {@link Node#insertBefore} or {@link Block#append}.
 */
public final class Function {
  private final Global global;
  private final List<Node> arguments = new ArrayList<>();
  private final List<Block> blocks = new ArrayList<>();
  private int nodeCount;

  /** Null once an edge or a block may have changed. */
  @Nullable Dominators dominators;

  int revision;

  private int floatModes = -1;
  private int otherModes = -1;

  /** An empty body, with an argument for each of the global's parameters. */
  public Function(Global global) {
    this.global = global;
    Type type = global.valueType();
    for (int i = 0; i < type.parameterCount(); i++) {
      Node argument = create(Op.ARGUMENT, type.parameter(i), 0, null, Constants.NO_NODES);
      argument.setDetail(this);
      arguments.add(argument);
    }
  }

  public Global global() {
    return global;
  }

  public Module module() {
    return global.module();
  }

  public String name() {
    return global.name();
  }

  public Type returnType() {
    return global.valueType().result();
  }

  public Attributes attributes() {
    return global.attributes();
  }

  /** Whether no object can lie at the null of this pointer type. */
  public boolean nullIsInvalid(Type pointer) {
    return pointer == Type.PTR && !attributes().has("null_pointer_is_valid");
  }

  /** The arguments. The {@link Node#id()} of each is its index. */
  public List<Node> arguments() {
    return arguments;
  }

  public Attributes argumentAttributes(Node argument) {
    return global.parameterAttributes(argument.id());
  }

  /** The blocks in the order of the text. Do not change the list. */
  public List<Block> blocks() {
    return blocks;
  }

  public Block entry() {
    return blocks.get(0);
  }

  /** The dominators as it is now. They are found again only after a change of its flow. */
  public Dominators dominators() {
    if (dominators == null) {
      dominators = new Dominators(this);
    }
    return dominators;
  }

  /** Rises whenever a node changes that is under a {@link Watch}. */
  public int revision() {
    return revision;
  }

  /** One more than the highest {@link Node#id()} so far. */
  public int nodeCount() {
    return nodeCount;
  }

  /**
   * How denormals of a format are treated: the mode of results in bits 3 and 2, and that of inputs
   * in bits 1 and 0, each one of the constants of {@link DenormalModes}.
   */
  public int denormalModes(FloatFormat format) {
    if (floatModes < 0) {
      floatModes = DenormalModes.of(attributes(), true);
      otherModes = DenormalModes.of(attributes(), false);
    }
    return format == FloatFormat.FLOAT ? floatModes : otherModes;
  }

  /** A block that can be branched to at once, and takes its place with {@link #add}. */
  public Block createBlock() {
    return new Block(this);
  }

  /** Puts a block last, and returns it. */
  public Block add(Block block) {
    dominators = null;
    block.index = blocks.size();
    blocks.add(block);
    return block;
  }

  public Node create(Op op, Type type, int flags, @Nullable Predicate predicate, Node... operands) {
    return create(op, type, flags, predicate, operands, operands.length);
  }

  /** A node of the first {@code count} operands. */
  public Node create(
      Op op, Type type, int flags, @Nullable Predicate predicate, Node[] operands, int count) {
    return new Node(op, type, nodeCount++, flags, predicate, operands, count);
  }

  /** A {@code getelementptr} whose operands are the pointer and then the indices. */
  public Node createGep(Type source, int flags, Node... operands) {
    Type type = operands[0].type();
    for (Node operand : operands) {
      if (operand.type().isVector()) {
        type = operand.type().withScalar(type.scalar());
      }
    }
    Node gep = create(Op.GEP, type, flags, null, operands);
    gep.setElementType(source);
    return gep;
  }

  public Node createPhi(Type type, Node[] values, Block[] from) {
    Node phi = create(Op.PHI, type, 0, null, values);
    phi.setBlocks(from.clone());
    return phi;
  }

  public Node createBranch(Block target) {
    Node branch = create(Op.BR, Type.VOID, 0, null);
    branch.setBlocks(target);
    return branch;
  }

  public Node createBranch(Node condition, Block ifTrue, Block ifFalse) {
    Node branch = create(Op.BR, Type.VOID, 0, null, condition);
    branch.setBlocks(ifTrue, ifFalse);
    return branch;
  }

  public Node createLoad(Type type, Node pointer, long alignment) {
    Node load = create(Op.LOAD, type, 0, null, pointer);
    load.setAlignment(alignment);
    return load;
  }

  public Node createStore(Node value, Node pointer, long alignment) {
    Node store = create(Op.STORE, Type.VOID, 0, null, value, pointer);
    store.setAlignment(alignment);
    return store;
  }

  public Node createDebugRecord(DebugRecord record) {
    Node node = create(Op.DEBUG_RECORD, Type.VOID, 0, null, Constants.NO_NODES);
    node.setDetail(record);
    return node;
  }

  public Node createMachine(Opcode opcode, Type type, Node... operands) {
    Node node = create(Op.MACHINE, type, 0, null, operands);
    node.setDetail(opcode);
    return node;
  }

  /** Keeps only these of its blocks, in this order. Nothing may still lead to the others. */
  public void setBlocks(List<Block> kept) {
    for (Block block : blocks) {
      block.index = -1;
    }
    blocks.clear();
    dominators = null;
    for (Block block : kept) {
      add(block);
    }
  }
}
