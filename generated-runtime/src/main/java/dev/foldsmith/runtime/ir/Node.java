package dev.foldsmith.runtime.ir;

import dev.foldsmith.runtime.number.Bits;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A value or an instruction. Constants and globals are immutable, keep no uses and may be shared
 * between threads; every other node belongs to one {@link Function}, which creates it.
 *
 * <p>Operands are in the order of the text. An {@code alloca} always has its count; a {@code
 * switch} has its condition and then its case values; a call has its arguments, the inputs of its
 * bundles and then its callee; a constant expression has its own operands.
 */
public final class Node extends Described {
  private static final Use[] NO_USES = {};
  private static final Block[] NO_BLOCKS = {};

  private final Op op;
  private Type type;
  private final int id;
  private int flags;
  private @Nullable Predicate predicate;
  private Use[] operands;
  private Block[] blocks = NO_BLOCKS;
  private @Nullable Node replacement;
  private boolean erased;

  @Nullable Use firstUse;
  @Nullable Block block;
  @Nullable Node previous;
  @Nullable Node next;
  long order;

  /** Its function, once it is under a {@link Watch}. */
  @Nullable Function watcher;

  Node(
      Op op,
      Type type,
      int id,
      int flags,
      @Nullable Predicate predicate,
      Node[] values,
      int count) {
    this.op = op;
    this.type = type;
    this.id = id;
    this.flags = flags;
    this.predicate = predicate;
    Use[] uses = count == 0 ? NO_USES : new Use[count];
    this.operands = uses;
    for (int i = 0; i < count; i++) {
      uses[i] = new Use(this, i, values[i]);
    }
  }

  /** A constant or a global. */
  Node(Op op, Type type, @Nullable Object detail, Node[] members) {
    this(op, type, -1, 0, null, members, members.length);
    this.detail = detail;
  }

  /** Whether two nodes are one node, or equal constants. */
  public static boolean same(Node a, Node b) {
    return a == b || (a.id < 0 && b.id < 0 && Constants.equal(a, b));
  }

  public Op op() {
    return op;
  }

  public Type type() {
    return type;
  }

  /** Dense within its function, for side tables; -1 for constants and globals. */
  public int id() {
    return id;
  }

  /** Its name or number without the {@code %}; empty if it has none or is in no block. */
  public String name() {
    if (detail instanceof Function function) {
      return nameIn(function.module());
    }
    return block == null ? "" : nameIn(block.function().module());
  }

  public int flags() {
    return flags;
  }

  /** Whether it has all of these {@link Flags}. */
  public boolean has(int wanted) {
    return (flags & wanted) == wanted;
  }

  public void setFlags(int flags) {
    if (flags != this.flags) {
      this.flags = flags;
      touch();
    }
  }

  /** The predicate of a comparison. */
  public Predicate predicate() {
    return Objects.requireNonNull(predicate);
  }

  public void setPredicate(Predicate predicate) {
    this.predicate = predicate;
    touch();
  }

  // Operands and uses

  public int operandCount() {
    return operands.length;
  }

  public Node operand(int index) {
    return operands[index].value;
  }

  public Use operandUse(int index) {
    return operands[index];
  }

  public void setOperand(int index, Node value) {
    operands[index].set(value);
    touch();
  }

  /** Swaps the first two operands, and with them the predicate and the parameter attributes. */
  public void swapOperands() {
    Node first = operand(0);
    setOperand(0, operand(1));
    setOperand(1, first);
    if (predicate != null) {
      predicate = predicate.swapped();
    }
    if (detail instanceof CallSite site) {
      detail = site.swapped();
    }
  }

  public @Nullable Use firstUse() {
    return firstUse;
  }

  /** Never true of a constant or global. */
  public boolean hasOneUse() {
    return firstUse != null && firstUse.next() == null;
  }

  /** Always true of a constant or global. */
  public boolean isUnused() {
    return firstUse == null;
  }

  /** Points every use, and every debug record that names this node, at {@code value}. */
  public void replaceAllUsesWith(Node value) {
    if (value != this && id >= 0) {
      touchUsers();
      forwardTo(value);
    }
  }

  /** As {@link #replaceAllUsesWith}, for a stand-in whose users' text already names the value. */
  public void forwardTo(Node value) {
    while (firstUse != null) {
      firstUse.set(value);
    }
    value.becomeCurrent();
    replacement = value;
  }

  /** A node that gains uses stands for itself again, so replacements never form a cycle. */
  private void becomeCurrent() {
    if (replacement != null) {
      replacement = null;
    }
  }

  /** The node that now stands for this one: itself, unless it has been replaced. */
  public Node current() {
    Node last = this;
    while (last.replacement != null) {
      last = last.replacement;
    }
    for (Node step = this; step.replacement != null; ) {
      Node following = step.replacement;
      step.replacement = last;
      step = following;
    }
    return last;
  }

  @Override
  void reportChange() {
    if (watcher != null) {
      Watch.report(this, watcher);
    }
  }

  // Constants

  /** Whether it is any constant: a number, poison, an aggregate, a global or an expression. */
  public boolean isConstant() {
    return id < 0 && (op != Op.OPAQUE || opaque().isConstant());
  }

  /** The value, or each lane's value, of an {@link Op#CONSTANT}. */
  public Bits bits() {
    return (Bits) Objects.requireNonNull(detail);
  }

  /** The one number in every lane that is not poison, if this is such a constant. */
  public @Nullable Bits splat() {
    return detail instanceof Bits bits ? bits : null;
  }

  /** What an {@link Op#GLOBAL} is the address of. */
  public Global global() {
    return (Global) Objects.requireNonNull(detail);
  }

  /** What an {@link Op#OPAQUE} is. */
  public Opaque opaque() {
    return (Opaque) Objects.requireNonNull(detail);
  }

  // Place

  /** Its block; null for an argument, a constant, or an instruction that is not inserted. */
  public @Nullable Block block() {
    return block;
  }

  public @Nullable Node previous() {
    return previous;
  }

  public @Nullable Node next() {
    return next;
  }

  public boolean isTerminator() {
    return op.form() == Op.Form.TERMINATOR;
  }

  /** Inserts or moves this instruction, and returns it. */
  public Node insertBefore(Node anchor) {
    Objects.requireNonNull(anchor.block).insert(this, anchor);
    return this;
  }

  /** Whether this instruction is earlier than another of the same block. */
  public boolean comesBefore(Node other) {
    Objects.requireNonNull(block).refreshOrder();
    return order < other.order;
  }

  /** Takes it out of its block and off its operands' use lists. Its operands stay readable. */
  public void erase() {
    for (Use use : operands) {
      use.unlink();
    }
    if (block != null) {
      block.remove(this);
    }
    erased = true;
    // Nothing rests on a value that has no users, but something may on a branch or an assumption.
    if (type == Type.VOID) {
      reportChange();
    }
  }

  public boolean isErased() {
    return erased;
  }

  /** Whether it must stay even if nothing uses it. */
  public boolean hasSideEffects() {
    return Effects.mustStay(this);
  }

  /** Takes over the name and the debug location of the instruction that it replaces. */
  public void inherit(Node replaced) {
    if (id >= 0 && !isNamed() && replaced.isNamed() && type != Type.VOID) {
      setName(replaced.nameStart(), replaced.nameLength());
      replaced.dropName();
    }
    copyDebugLocation(replaced);
  }

  /** Gives its uses, name and debug location to a new instruction. */
  public void handOverTo(Node heir) {
    if (isNamed() && !heir.isNamed() && heir.type == type) {
      // Its users' text still says what they use.
      forwardTo(heir);
    } else {
      replaceAllUsesWith(heir);
    }
    heir.inherit(this);
  }

  /** Takes its name away, so that the writer makes one up. */
  public void dropName() {
    setNumber(-1);
    setTextEnd(0);
    touchUsers();
  }

  // Successors and incoming blocks

  /** The number of a terminator's successors. */
  public int successorCount() {
    return blocks.length;
  }

  /** A successor. A switch's default comes first, so case value {@code i} leads to block i. */
  public Block successor(int index) {
    return blocks[index];
  }

  /** Changes a successor. The caller keeps the phis of both blocks right. */
  public void setSuccessor(int index, Block successor) {
    blocks[index] = successor;
    touchEdges();
  }

  /** The block that a phi's operand comes from. */
  public Block incomingBlock(int index) {
    return blocks[index];
  }

  public void setIncomingBlock(int index, Block from) {
    setSuccessor(index, from);
  }

  /** Sets all successors or incoming blocks, and keeps the array. */
  public void setBlocks(Block... blocks) {
    this.blocks = blocks;
    touchEdges();
  }

  private void touchEdges() {
    touch();
    if (block != null) {
      block.function().dominators = null;
    }
  }

  /** Adds an entry to a phi, or a case to a switch. */
  public void addIncoming(Node value, Block from) {
    int count = operands.length;
    operands = Arrays.copyOf(operands, count + 1);
    operands[count] = new Use(this, count, value);
    setBlocks(Arrays.copyOf(blocks, count + 1));
    blocks[count] = from;
  }

  /** Removes an entry of a phi, or a case of a switch. The rest keep their order. */
  public void removeIncoming(int index) {
    operands[index].unlink();
    int count = operands.length - 1;
    for (int i = index; i < count; i++) {
      operands[i] = operands[i + 1];
      operands[i].index = i;
      blocks[i] = blocks[i + 1];
    }
    operands = Arrays.copyOf(operands, count);
    setBlocks(Arrays.copyOf(blocks, count));
  }

  // Calls

  /** The global that it calls by name, with the type that this global has. */
  public @Nullable Global callee() {
    if (!(detail instanceof CallSite site)) {
      return null;
    }
    if (op != Op.CALL && !isTerminator()) {
      return site.callee();
    }
    Node called = operand(operands.length - 1);
    return called.detail instanceof Global global && global.valueType() == site.functionType()
        ? global
        : null;
  }

  /** Lets the attributes of its callee count, if a fold has made this call a direct one. */
  public void adoptCallee() {
    if (detail instanceof CallSite site && site.callee() == null) {
      Global callee = callee();
      detail = callee == null ? site : site.calling(callee);
    }
  }

  /** The number of a call's operands that are arguments. */
  public int argumentCount() {
    return detail instanceof CallSite site && (op == Op.CALL || isTerminator())
        ? site.argumentCount()
        : operands.length;
  }

  // The DAG

  /** The instruction of an {@link Op#MACHINE} node. */
  public Opcode opcode() {
    return (Opcode) Objects.requireNonNull(detail);
  }

  /** Whether it has a place in its block's chain of effects. */
  public boolean isChained() {
    return Effects.isChained(this);
  }

  /**
   * The effect before this node, or its block's {@link Block#entry()}. A block's effects are
   * chained in the order of its list, so moving a node is all that it takes to rechain it.
   */
  public Node chain() {
    Node effect = previous;
    while (effect != null && !effect.isChained()) {
      effect = effect.previous;
    }
    return effect != null ? effect : Objects.requireNonNull(block).entry();
  }

  /** Whether it is an {@code alloca} of a fixed size in the entry block. */
  public boolean isFrameSlot() {
    return op == Op.ALLOCA && block != null && block.index == 0 && operand(0).op == Op.CONSTANT;
  }

  /** The same value under another type. A constant is copied; any other node changes in place. */
  public Node retype(Type seenAs) {
    if (id >= 0) {
      type = seenAs;
      reportChange();
      return this;
    }
    Node copy = new Node(op, seenAs, detail, Constants.NO_NODES);
    copy.operands = operands;
    return copy;
  }

  /** Replaces all operands, by any number of others. */
  public void setOperands(Node... values) {
    Use[] old = operands;
    operands = old.length == values.length ? old : new Use[values.length];
    for (int i = 0; i < values.length; i++) {
      operands[i] = i < old.length ? old[i] : new Use(this, i, values[i]);
      if (operands[i].value != values[i]) {
        operands[i].set(values[i]);
      }
    }
    for (int i = values.length; i < old.length; i++) {
      old[i].unlink();
    }
    touch();
  }

  public void copyDebugLocation(Node from) {
    Metadata location = from.metadata(Attachment.DEBUG_LOCATION);
    if (location != null && id >= 0) {
      setMetadata(Attachment.DEBUG_LOCATION, location);
    }
  }

  private void touchUsers() {
    for (Use use = firstUse; use != null; use = use.next()) {
      use.user.setTextEnd(0);
    }
  }

  @Override
  public String toString() {
    return op + " " + type + (id < 0 ? " " + Objects.toString(detail, "") : " %" + name());
  }
}
