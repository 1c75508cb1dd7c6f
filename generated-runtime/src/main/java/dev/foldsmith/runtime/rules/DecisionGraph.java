package dev.foldsmith.runtime.rules;

import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds the folds whose {@link Shapes} fit a node. The whole graph would be vast, so each fork is
 * made when a node first reaches it.
 *
 * <p>A walk is paid for in cache misses, so the graph is one array. A fork is the number of its
 * {@link Survivors}, its question, and where each answer leads, from {@link Question#ANY} on. A
 * leaf has no question, and lists its folds. Every cell is written once, under the lock, and never
 * with 0. So a thread that reads anything else needs no lock.
 */
@SuppressWarnings("EnumOrdinal") // Ordinals only index a table that is filled at run time.
final class DecisionGraph {
  /** Ends the folds of a leaf. */
  static final int NO_MORE = -1;

  /** With this many cells, a process that runs for long should start a new graph. */
  private static final int FULL = 1 << 20;

  private static final int OPS = Op.values().length;
  private static final int START = 1;
  private static final int LEAF = -1;

  private final Shapes shapes;
  private final int operations;

  /** The number by which the shapes know each operation, from 1; 0 for all the others. */
  private final char[] numbers = new char[OPS];

  private volatile int[] cells = new int[64];

  // Guarded by this. Many runs of answers leave the same shapes, and then they share a fork.
  private final Map<Survivors, Integer> places = new HashMap<>();
  private final List<Survivors> survivors = new ArrayList<>();
  private int size;

  DecisionGraph(Op[] named, String text) {
    shapes = new Shapes(text);
    operations = named.length + 1;
    for (int i = 0; i < named.length; i++) {
      numbers[named[i].ordinal()] = (char) (i + 1);
    }
    // Any constant counts as a number.
    numbers[Op.COMPOSITE.ordinal()] = numbers[Op.CONSTANT.ordinal()];
    numbers[Op.NULL.ordinal()] = numbers[Op.CONSTANT.ordinal()];
    place(new Survivors(shapes.cursors()));
  }

  boolean isFull() {
    return cells.length > FULL;
  }

  /**
   * Where the folds are listed that may match at one of the {@link Stages}. Without a node, they
   * are all of that stage.
   */
  int find(@Nullable Node root, int stage) {
    int[] table = cells;
    int at = START;
    int answer = Integer.numberOfTrailingZeros(stage);
    while (true) {
      int next = table[at + 2 + answer];
      if (next == 0 || table[next] == 0) {
        next = grow(at, answer);
        table = cells;
      }
      at = next;
      int question = table[at];
      if (question == LEAF) {
        return at + 1;
      }
      answer = root == null ? Question.ANY : Question.answer(question, root, numbers);
    }
  }

  /** The fold that is listed in a place, or {@link #NO_MORE}. */
  int foldAt(int at) {
    int value = cells[at];
    return ~(value != 0 ? value : writtenCell(at)) - 1;
  }

  private synchronized int writtenCell(int at) {
    return cells[at];
  }

  private synchronized int grow(int at, int answer) {
    if (cells[at + 2 + answer] != 0) {
      return cells[at + 2 + answer];
    }
    Survivors left = survivors.get(cells[at - 1]).after(answer, shapes);
    Integer known = places.get(left);
    int next = known != null ? known : place(left);
    cells[at + 2 + answer] = next;
    return next;
  }

  private synchronized int place(Survivors left) {
    boolean isLeaf = left.question == Question.END;
    int room = 3 + (isLeaf ? left.count() : Question.answers(left.question, operations));
    if (size + room > cells.length) {
      cells = Arrays.copyOf(cells, 2 * (size + room));
    }
    int[] table = cells;
    int at = size + 1;
    table[at - 1] = survivors.size();
    table[at] = isLeaf ? LEAF : Question.prepare(left.question);
    size += isLeaf ? 2 : room;
    for (int i = 0; isLeaf && i <= left.count(); i++) {
      int fold = i < left.count() ? left.fold(i) : NO_MORE;
      if (i == 0 || fold != left.fold(i - 1)) {
        table[size++] = ~(fold + 1);
      }
    }
    survivors.add(left);
    places.put(left, at);
    return at;
  }
}
