package dev.foldsmith.runtime.analysis;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import dev.foldsmith.runtime.number.Bits;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Answers analyses about the values of one function. An answer depends only on the IR and the
 * place, never on what was asked before.
 */
public final class Facts {
  private final Function function;
  private final DataLayout layout;

  /** Null if the module's pointers are not as in the proofs. */
  private final @Nullable Type provedPointer;

  private final Search search;
  private final Facts strict;
  private final Facts forConstant;

  private @Nullable Legality legality;
  private @Nullable Node selected;

  public Facts(Function function, List<? extends FactSource> sources) {
    this.function = function;
    this.layout = function.module().dataLayout();
    this.provedPointer =
        layout.pointerWidth(Type.PTR) == Long.SIZE && layout.isOnlyAddress(Type.PTR)
            ? Type.PTR
            : null;
    this.strict = this;
    this.search = new Search(function, withFacts(sources), this);
    this.forConstant = new Facts(this);
  }

  private static FactSource[] withFacts(List<? extends FactSource> all) {
    List<FactSource> useful = new ArrayList<>(all.size());
    for (int i = 0; i < all.size(); i++) {
      if (all.get(i).hasFacts()) {
        useful.add(all.get(i));
      }
    }
    return useful.toArray(new FactSource[useful.size()]);
  }

  private Facts(Facts strict) {
    this.function = strict.function;
    this.layout = strict.layout;
    this.provedPointer = strict.provedPointer;
    this.search = strict.search;
    this.strict = strict;
    this.forConstant = this;
  }

  /** A true answer. A pointer's is about its address. */
  public Bits answer(Analysis analysis, Node node) {
    return search.answer(analysis, node, this);
  }

  /** An answer that holds of the value wherever it is read. */
  public Bits answerAnywhere(Analysis analysis, Node node) {
    return search.answerAnywhere(analysis, node, this);
  }

  /**
   * Fixes an answer about an argument or instruction, for trying a rule. The caller vouches for it.
   */
  public void assume(Analysis analysis, Node node, Bits answer) {
    search.assume(analysis, node, answer);
  }

  /** Drops every answer. It notices by itself when a node changes that an answer rests on. */
  public void forget() {
    search.forget();
  }

  /**
   * The phis whose inputs no longer have in common what an earlier answer said, each reported once.
   * Behind any other phi, no change can alter an answer.
   */
  public List<Node> takeChangedPhis() {
    return search.takeChangedPhis();
  }

  /** From now on, answers also use what these know at the place that {@link #moveTo} names. */
  public void setConditions(@Nullable Conditions conditions) {
    search.setConditions(conditions);
  }

  /** Answers need only hold just before this instruction or, given a successor, on that edge. */
  public void moveTo(Node instruction, @Nullable Block successor) {
    search.moveTo(instruction, successor);
  }

  /** The denormal modes that the function declares for a floating-point type, in four bits. */
  public Bits modes(Type type) {
    return Bits.of(4, function.denormalModes(type.format()));
  }

  /** Whether a fact may take all reads of the value to be the same. */
  public boolean readsAgree(Node node) {
    search.dependOnView();
    return this != strict || answer(Analysis.NOT_UNDEF, node).isTrue();
  }

  /** The view for a fold that yields a constant, which may choose one value for an undef. */
  public Facts forConstant() {
    return forConstant;
  }

  /** The view in which each read of an undef may differ. */
  public Facts strict() {
    return strict;
  }

  /** Whether it is the kind of pointer that rules are proved for, or a vector of them. */
  public boolean isProvedPointer(Type type) {
    return type.scalar() == provedPointer;
  }

  public Function function() {
    return function;
  }

  public DataLayout layout() {
    return layout;
  }

  // The DAG

  /** From now on, questions look only this many operations deep, and never behind a phi. */
  public void lookNearby(int levels) {
    search.lookNearby(levels);
  }

  /** From now on {@link #isLegal} asks this target; with null, everything is legal. */
  public void setLegality(@Nullable Legality legality) {
    strict.legality = legality;
  }

  /** Whether the target has the operation. Always true in IR and before legalising. */
  public boolean isLegal(Op op, Type type) {
    return isLegal(op, op.hasPredicate() ? Type.I1 : type, type);
  }

  public boolean isLegal(Op op, Type result, Type operand) {
    Legality target = strict.legality;
    return target == null || target.isLegal(op, result, operand);
  }

  /** The node for which an instruction is being selected, if any. */
  public @Nullable Node selected() {
    return strict.selected;
  }

  public void setSelected(@Nullable Node root) {
    strict.selected = root;
  }

  /** Whether the value needs neither the effect's result nor its chain. False if unsure. */
  public boolean isIndependentOf(Node value, Node effect) {
    return Dependence.isIndependent(value, effect, strict.selected != null);
  }

  /** Whether it is a frame slot with no other uses than the given number that a rule matched. */
  public boolean isOnlyUsedHere(Node slot, int uses) {
    int count = 0;
    for (Use use = slot.firstUse(); use != null && count <= uses; use = use.next()) {
      count++;
    }
    return slot.isFrameSlot() && count == uses;
  }

  public boolean isSameBlock(Node a, Node b) {
    return a.block() == b.block();
  }
}
