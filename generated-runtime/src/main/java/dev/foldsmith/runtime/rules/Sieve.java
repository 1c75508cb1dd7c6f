package dev.foldsmith.runtime.rules;

import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * The folds of one operation, tried in order but only where they could match. The stage, a node's
 * type and predicate, and the operations of its operands each select a bit set of folds. What is
 * left is held against an {@link Outline} of the node.
 */
@SuppressWarnings("EnumOrdinal") // Ordinals only index tables that are filled at run time.
public abstract class Sieve {
  /** How many operands of a node it looks at. */
  public static final int OPERANDS = 3;

  /** The kinds of lane, as bits: {@code i1}, {@code ptr}, and any other. */
  public static final int TRUTH = 1;

  public static final int POINTER = 2;
  public static final int NUMBER = 4;

  private static final int OPS = Op.values().length;
  private static final int PREDICATES = 1 << Predicate.WIDTH;
  private static final int STAGES = 4;
  private static final int LANES = 3;

  // The quick compiler has no instruction for the lowest set bit, but this product tells it too.
  private static final long DE_BRUIJN = 0x03F79D71B4CB0A89L;
  private static final byte[] BIT_NUMBERS = new byte[Long.SIZE];

  static {
    for (int bit = 0; bit < Long.SIZE; bit++) {
      BIT_NUMBERS[(int) (DE_BRUIJN << bit >>> 58)] = (byte) bit;
    }
  }

  private final Op op;
  private final int operands;
  private final int words;

  // Each row of these has a bit for every fold. An operand's last row is for any operation.
  private final long[] byStage;
  private final long[] byLane;
  private final long[] byPredicate;
  private final long[][] byOperand;

  // What each fold needs of a node's Outline.
  private final long[] operations;
  private final long[] details;
  private int size;

  protected Sieve(Op op, int folds) {
    this.op = op;
    operands = operandsOf(op);
    words = (folds + Long.SIZE - 1) / Long.SIZE;
    byStage = new long[STAGES * words];
    byLane = new long[LANES * words];
    byPredicate = new long[PREDICATES * words];
    byOperand = new long[operands][(OPS + 1) * words];
    operations = new long[folds];
    details = new long[folds];
  }

  /** The operands that every node of this operation has, up to {@link #OPERANDS}. */
  public static int operandsOf(Op op) {
    if (op.signature() == Signature.IRREGULAR) {
      return op == Op.STORE ? 2 : 1;
    }
    return Math.min(OPERANDS, op.signature().operands().size());
  }

  /** The operand by whose type the folds of this operation are told apart. */
  public static int typedOperand(Op op) {
    return op == Op.SELECT ? 1 : 0;
  }

  public static int laneOf(Type type) {
    Type lane = type.scalar();
    return lane == Type.I1 ? TRUTH : lane == Type.PTR ? POINTER : NUMBER;
  }

  /** Runs the matcher of the fold that was added in this place. */
  protected abstract @Nullable Node attempt(int fold, Node root, Rewriter rewriter, Facts facts);

  /**
   * Adds the next fold, with what it needs of a node.
   *
   * @param predicates a bit for the code of each that it may match
   * @param repeats whether one value must occur twice among the operands and their operands
   * @param ops the operation of each operand, or null for any; then some of their operands'. Any
   *     constant is {@link Op#CONSTANT}
   */
  protected final void add(
      int stages, int lanes, int predicates, boolean repeats, @Nullable Op... ops) {
    mark(byStage, stages);
    mark(byLane, lanes);
    mark(byPredicate, predicates);
    for (int i = 0; i < ops.length; i++) {
      Op wanted = ops[i];
      if (i < operands) {
        byOperand[i][(wanted == null ? OPS : wanted.ordinal()) * words + size / Long.SIZE] |=
            1L << size;
      } else if (wanted != null) {
        operations[size] |= Outline.bit(wanted.ordinal());
      }
    }
    operations[size++] |= repeats ? Outline.REPEATS : 0;
  }

  /** Says which details of an {@link Outline} the last fold needs. */
  protected final void require(long needed) {
    details[size - 1] = needed;
  }

  private void mark(long[] table, int rows) {
    for (int left = rows; left != 0; left &= left - 1) {
      table[lowestBit(left & 0xFFFFFFFFL) * words + size / Long.SIZE] |= 1L << size;
    }
  }

  /** As {@link RulePack#fold}. */
  public final @Nullable Node fold(Node root, Rewriter rewriter) {
    int words = this.words;
    int any = OPS * words;
    int first = Outline.kind(root.operand(0)) * words;
    int second = operands > 1 ? Outline.kind(root.operand(1)) * words : 0;
    int third = operands > 2 ? Outline.kind(root.operand(2)) * words : 0;
    int stage = lowestBit(rewriter.stage()) * words;
    int lane = (laneOf(root.operand(typedOperand(op)).type()) >> 1) * words;
    int predicate = op.hasPredicate() ? row(root.predicate()) : 0;
    int swapped = op.hasPredicate() ? row(root.predicate().swapped()) : 0;
    boolean triesAll = rewriter.isExplaining();
    // Each part of the outline is drawn when a fold first asks for it.
    long lacksDetails = triesAll ? 0 : -1;
    long lacksOperations = 0;
    long undrawn = triesAll ? 0 : -1;
    for (int word = 0; word < words; word++) {
      long[] left = byOperand[0];
      long untried = byPredicate[predicate + word] & (left[first + word] | left[any + word]);
      if (operands > 1) {
        long[] right = byOperand[1];
        untried &= right[second + word] | right[any + word];
        if (op.isCommutative()) {
          untried |=
              byPredicate[swapped + word]
                  & (left[second + word] | left[any + word])
                  & (right[first + word] | right[any + word]);
        }
        if (operands > 2) {
          untried &= byOperand[2][third + word] | byOperand[2][any + word];
        }
      }
      untried = byStage[stage + word] & (triesAll ? -1 : untried & byLane[lane + word]);
      for (; untried != 0; untried &= untried - 1) {
        int fold = word * Long.SIZE + lowestBit(untried);
        long needed = operations[fold];
        if ((needed & undrawn & ~Outline.REPEATS) != 0) {
          lacksOperations |= ~(Outline.operations(root, operands) | Outline.REPEATS);
          undrawn &= Outline.REPEATS;
        }
        if ((needed & lacksOperations) != 0) {
          continue;
        }
        if (details[fold] != 0 && lacksDetails == -1) {
          lacksDetails = ~Outline.details(root, operands);
        }
        if ((details[fold] & lacksDetails) != 0) {
          continue;
        }
        if ((needed & undrawn) != 0) {
          undrawn &= ~Outline.REPEATS;
          if (!Outline.repeats(root, operands)) {
            lacksOperations |= Outline.REPEATS;
            continue;
          }
        }
        Node result = attempt(fold, root, rewriter, rewriter.facts());
        if (result != null) {
          return result;
        }
      }
    }
    return null;
  }

  private int row(Predicate predicate) {
    return (int) predicate.code().unsignedLong() * words;
  }

  private static int lowestBit(long bits) {
    return BIT_NUMBERS[(int) ((bits & -bits) * DE_BRUIJN >>> 58)];
  }
}
