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
 * left is held against an outline of the node, two operands deep.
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

  /** In an outline: some value is there twice. The other bits stand for inner operations. */
  private static final long REPEATS = Long.MIN_VALUE;

  private final Op op;
  private final int operands;
  private final int words;

  // Each row of these has a bit for every fold. An operand's last row is for any operation.
  private final long[] byStage;
  private final long[] byLane;
  private final long[] byPredicate;
  private final long[][] byOperand;

  private final long[] outlines;
  private int size;

  protected Sieve(Op op, int folds) {
    this.op = op;
    operands = operandsOf(op);
    words = (folds + Long.SIZE - 1) / Long.SIZE;
    byStage = new long[STAGES * words];
    byLane = new long[LANES * words];
    byPredicate = new long[PREDICATES * words];
    byOperand = new long[operands][(OPS + 1) * words];
    outlines = new long[folds];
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
        outlines[size] |= bit(wanted.ordinal());
      }
    }
    outlines[size++] |= repeats ? REPEATS : 0;
  }

  private void mark(long[] table, int rows) {
    for (int left = rows; left != 0; left &= left - 1) {
      table[Integer.numberOfTrailingZeros(left) * words + size / Long.SIZE] |= 1L << size;
    }
  }

  /** As {@link RulePack#fold}. */
  public final @Nullable Node fold(Node root, Rewriter rewriter) {
    int first = kind(root.operand(0));
    int second = operands > 1 ? kind(root.operand(1)) : 0;
    int third = operands > 2 ? kind(root.operand(2)) : 0;
    int stage = Integer.numberOfTrailingZeros(rewriter.stage()) * words;
    int lane = (laneOf(root.operand(typedOperand(op)).type()) >> 1) * words;
    int predicate = op.hasPredicate() ? row(root.predicate()) : 0;
    int swapped = op.hasPredicate() ? row(root.predicate().swapped()) : 0;
    boolean triesAll = rewriter.isExplaining();
    long outline = -1;
    boolean hasOutline = triesAll;
    for (int word = 0; word < words; word++) {
      long untried =
          byPredicate[predicate + word] & accepts(0, first, word) & accepts(1, second, word);
      if (op.isCommutative()) {
        untried |= byPredicate[swapped + word] & accepts(0, second, word) & accepts(1, first, word);
      }
      untried = triesAll ? -1 : untried & byLane[lane + word] & accepts(2, third, word);
      for (untried &= byStage[stage + word]; untried != 0; untried &= untried - 1) {
        int fold = word * Long.SIZE + Long.numberOfTrailingZeros(untried);
        if (outlines[fold] != 0 && !hasOutline) {
          outline = outline(root);
          hasOutline = true;
        }
        Node result =
            (outlines[fold] & ~outline) == 0
                ? attempt(fold, root, rewriter, rewriter.facts())
                : null;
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

  private long accepts(int operand, int kind, int word) {
    return operand < operands
        ? byOperand[operand][kind * words + word] | byOperand[operand][OPS * words + word]
        : -1;
  }

  private long outline(Node root) {
    Node[] seen = new Node[operands * (OPERANDS + 1)];
    int count = 0;
    long outline = 0;
    for (int i = 0; i < operands; i++) {
      Node operand = root.operand(i);
      seen[count++] = operand;
      for (int j = 0; operand.id() >= 0 && j < OPERANDS && j < operand.operandCount(); j++) {
        seen[count++] = operand.operand(j);
        outline |= bit(kind(operand.operand(j)));
      }
    }
    for (int i = 1; i < count; i++) {
      for (int j = 0; j < i; j++) {
        if (Node.same(seen[i], seen[j])) {
          return outline | REPEATS;
        }
      }
    }
    return outline;
  }

  private static int kind(Node node) {
    Op kind = node.op();
    return (kind == Op.COMPOSITE || kind == Op.NULL ? Op.CONSTANT : kind).ordinal();
  }

  private static long bit(int kind) {
    return 1L << (kind % (Long.SIZE - 1));
  }
}
