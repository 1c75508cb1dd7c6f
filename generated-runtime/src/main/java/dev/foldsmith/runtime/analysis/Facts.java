package dev.foldsmith.runtime.analysis;

import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import dev.foldsmith.runtime.number.Bits;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Answers analyses about the values of one function. An answer depends only on the IR, never on
 * what was asked before.
 */
public final class Facts {
  /** How many operations deep a question may look. */
  private static final int MAX_DEPTH = 6;

  /** A phi fans out and may close a loop, so its inputs get only this many levels. */
  private static final int DEPTH_BEHIND_PHI = 2;

  private static final int MAX_PHI_INPUTS = 64;

  private final Function function;
  private final DataLayout layout;
  private final FactSource[] sources;
  private final Memo memo;
  private final Facts strict;
  private final Facts forConstant;

  /** The operations between the first question and the one that is being answered. */
  private int depth;

  private @Nullable Legality legality;
  private @Nullable Node selected;
  private @Nullable Map<Long, Bits> assumed;

  public Facts(Function function, List<? extends FactSource> sources) {
    this.function = function;
    this.layout = function.module().dataLayout();
    this.sources = sources.toArray(new FactSource[0]);
    this.memo = new Memo();
    this.strict = this;
    this.forConstant = new Facts(this);
  }

  private Facts(Facts strict) {
    this.function = strict.function;
    this.layout = strict.layout;
    this.sources = strict.sources;
    this.memo = strict.memo;
    this.strict = strict;
    this.forConstant = this;
  }

  /** A true answer. A pointer's is about its address. */
  public Bits answer(Analysis analysis, Node node) {
    Type type = asNumber(node.type());
    if (node.id() < 0) {
      return ConstantFacts.answer(analysis, node, type, function);
    }
    if (strict.assumed != null) {
      Bits given = strict.assumed.get(Memo.key(node, analysis, 0, false));
      if (given != null) {
        return given;
      }
    }
    int level = strict.depth;
    if (level >= MAX_DEPTH || isOpaque(node.op())) {
      return Annotations.answer(analysis, node, type, function);
    }
    if (level == 0) {
      memo.trim();
    }
    long key = Memo.key(node, analysis, level, this != strict);
    Bits answer = memo.get(key);
    if (answer == null) {
      answer = Implications.improve(analysis, node, fromOperands(analysis, node, type), this);
      memo.put(key, answer);
    }
    return answer;
  }

  /** Whether nothing about its value follows from its operands. */
  private static boolean isOpaque(Op op) {
    return op == Op.ARGUMENT || op == Op.LOAD || op == Op.CALL || op == Op.ALLOCA;
  }

  private Bits fromOperands(Analysis analysis, Node node, Type type) {
    Bits answer = Annotations.answer(analysis, node, type, function);
    if (analysis.answer() == Analysis.Answer.TRUTH && answer.isTrue()) {
      return answer;
    }
    int level = strict.depth++;
    if (node.op() == Op.PHI) {
      strict.depth = Math.max(level + 1, MAX_DEPTH - DEPTH_BEHIND_PHI);
      answer = analysis.both(answer, ofEveryInput(analysis, node, analysis.nothing(type)));
    } else if (Definedness.follows(analysis, node, strict)) {
      answer = Bits.TRUE;
    } else {
      Facts view = node.op() == Op.FREEZE ? strict : this;
      for (FactSource source : sources) {
        answer = source.improve(analysis, node, answer, view);
      }
    }
    strict.depth = level;
    return answer;
  }

  private Bits ofEveryInput(Analysis analysis, Node phi, Bits nothing) {
    if (phi.operandCount() > MAX_PHI_INPUTS
        || (analysis == Analysis.NOT_POISON && Definedness.mayCreatePoison(phi))) {
      return nothing;
    }
    Bits common = null;
    for (int i = 0; i < phi.operandCount() && !nothing.equals(common); i++) {
      Node input = phi.operand(i);
      if (input != phi && (input.op() != Op.POISON || analysis == Analysis.NOT_POISON)) {
        Bits answer = answer(analysis, input);
        common = common == null ? answer : analysis.either(common, answer);
      }
    }
    return common == null ? nothing : common;
  }

  private Type asNumber(Type type) {
    return type.scalar().isPointer() ? Type.integer(layout.pointerWidth(type)) : type;
  }

  /**
   * Fixes an answer about an argument or instruction, for trying a rule. The caller vouches for it.
   */
  public void assume(Analysis analysis, Node node, Bits answer) {
    if (strict.assumed == null) {
      strict.assumed = new HashMap<>();
    }
    strict.assumed.put(Memo.key(node, analysis, 0, false), answer);
  }

  /** Call after every change to the IR: a refined operand can falsify a vacuous answer. */
  public void forget() {
    memo.clear();
  }

  /** The denormal modes that the function declares for a floating-point type, in four bits. */
  public Bits modes(Type type) {
    return Bits.of(4, function.denormalModes(type.format()));
  }

  /** Whether a fact may take all reads of the value to be the same. */
  public boolean readsAgree(Node node) {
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
    return type.scalar() == Type.PTR
        && layout.pointerWidth(Type.PTR) == Long.SIZE
        && layout.indexWidth(Type.PTR) == Long.SIZE;
  }

  public Function function() {
    return function;
  }

  public DataLayout layout() {
    return layout;
  }

  // The DAG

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
