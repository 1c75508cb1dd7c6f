package dev.foldsmith.runtime.rules;

import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import java.util.Arrays;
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

  /** Any {@link #NUMBER} but {@code i64}, which is most of a DAG and needs no promoting. */
  public static final int NO_WORD = 8;

  /** A product with this has well-mixed upper bits. */
  static final long SPREAD = 0x9E3779B97F4A7C15L;

  private static final int OPS = Op.values().length;
  private static final int PREDICATES = 1 << Predicate.WIDTH;
  private static final int STAGES = 4;
  private static final int LANES = 4;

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
  private int allStages;

  /** What the tables have lately selected. An entry is immutable, so threads may race. */
  private final @Nullable Selection[] recent;

  private static final class Selection {
    final long key;
    final char[] folds;

    Selection(long key, char[] folds) {
      this.key = key;
      this.folds = folds;
    }
  }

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
    recent = new Selection[op.hasPredicate() || readsCondition(op) ? 2048 : 512];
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

  /** Whether the folds of this operation are told apart by their first operand's predicate. */
  public static boolean readsCondition(Op op) {
    return op == Op.SELECT || op == Op.TAKEN || op == Op.ZEXT;
  }

  public static int laneOf(Type type) {
    Type lane = type.scalar();
    return lane == Type.I1
        ? TRUTH
        : lane == Type.PTR ? POINTER : lane == Type.I64 ? NUMBER : NO_WORD;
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
    mark(byLane, (lanes & NUMBER) == 0 ? lanes : lanes | NO_WORD);
    allStages |= stages;
    // A 1 says nothing of predicates where the operation itself has none.
    boolean takesAny = readsCondition(op) && predicates == 1;
    mark(byPredicate, takesAny ? (1 << PREDICATES) - 1 : predicates);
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
      table[Integer.numberOfTrailingZeros(left) * words + size / Long.SIZE] |= 1L << size;
    }
  }

  /** As {@link RulePack#fold}. */
  public final @Nullable Node fold(Node root, Rewriter rewriter) {
    if (!rewriter.isAt(allStages)) {
      return null;
    }
    boolean triesAll = rewriter.isExplaining();
    // Each part of the outline is drawn when a fold first asks for it.
    long lacksDetails = triesAll ? 0 : -1;
    long lacksOperations = 0;
    long undrawn = triesAll ? 0 : -1;
    for (char fold :
        triesAll
            ? numbers(rowOf(byStage, Integer.numberOfTrailingZeros(rewriter.stage())))
            : candidates(root, rewriter.stage())) {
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
    return null;
  }

  private char[] candidates(Node root, int stage) {
    int first = Outline.kind(root.operand(0));
    int second = operands > 1 ? Outline.kind(root.operand(1)) : 0;
    int third = operands > 2 ? Outline.kind(root.operand(2)) : 0;
    int lane = laneOf(root.operand(typedOperand(op)).type());
    Node comparison = readsCondition(op) ? root.operand(0) : root;
    int predicate = comparison.op().hasPredicate() ? codeOf(comparison.predicate()) : 0;
    long key =
        (long) ((stage << 8 | lane) << 8 | predicate) << 36
            | (long) (first << 12 | second) << 12
            | third;
    int slot = (int) ((key * SPREAD) >>> 40) & (recent.length - 1);
    Selection known = recent[slot];
    if (known == null || known.key != key) {
      long[] folds = rowOf(byStage, Integer.numberOfTrailingZeros(stage));
      int swapped = op.hasPredicate() ? codeOf(root.predicate().swapped()) : 0;
      for (int word = 0; word < words; word++) {
        long inOrder = accepts(predicate, first, second, word);
        long reversed = op.isCommutative() ? accepts(swapped, second, first, word) : 0;
        folds[word] &=
            (inOrder | reversed)
                & byLane[Integer.numberOfTrailingZeros(lane) * words + word]
                & accepts(2, third, word);
      }
      known = new Selection(key, numbers(folds));
      recent[slot] = known;
    }
    return known.folds;
  }

  private long accepts(int predicate, int first, int second, int word) {
    return byPredicate[predicate * words + word]
        & accepts(0, first, word)
        & accepts(1, second, word);
  }

  private long accepts(int operand, int kind, int word) {
    return operand < operands
        ? byOperand[operand][kind * words + word] | byOperand[operand][OPS * words + word]
        : -1;
  }

  private long[] rowOf(long[] table, int row) {
    return Arrays.copyOfRange(table, row * words, (row + 1) * words);
  }

  private static char[] numbers(long[] folds) {
    int count = 0;
    for (long word : folds) {
      count += Long.bitCount(word);
    }
    char[] numbers = new char[count];
    count = 0;
    for (int word = 0; word < folds.length; word++) {
      for (long left = folds[word]; left != 0; left &= left - 1) {
        numbers[count++] = (char) (word * Long.SIZE + Long.numberOfTrailingZeros(left));
      }
    }
    return numbers;
  }

  private static int codeOf(Predicate predicate) {
    return (int) predicate.code().unsignedLong();
  }
}
