package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.combine.step.Draft;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.semantics.ConstantFolder;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** Turns a test of what a constant table holds at an index into a test of the index. */
public final class TableLoads {
  private static final int MAX_ENTRIES = 1024;

  /** Outcomes that change more often than this are not two indices, or one run. */
  private static final int MAX_CHANGES = 4;

  /** The values that the load may read, from a byte of the table on. */
  private record Entries(Node table, long offset, int count) {}

  private final Node load;
  private final Edits editor;

  /** The one {@code getelementptr} with a variable index. */
  private final Node step;

  private final long stride;

  private TableLoads(Node load, Node step, Edits editor) {
    this.load = load;
    this.editor = editor;
    this.step = step;
    this.stride = editor.layout().allocationSize(step.elementType());
  }

  /** For a load from a {@code getelementptr} into a constant that holds {@code table}. */
  static boolean fold(Node load, Node table, Edits editor) {
    DataLayout layout = editor.layout();
    Accesses.Place entry = Accesses.place(load.operand(0), editor.facts());
    Node step = entry.base();
    if (step.op() != Op.GEP
        || step.operandCount() != 2
        || step.operand(1).type().width() != layout.indexWidth(step.type())
        || step.operand(1).type().width() > Long.SIZE
        || !layout.hasFixedSize(step.elementType())) {
      return false;
    }
    Accesses.Place start = Accesses.place(step.operand(0), editor.facts());
    return start.base() == Accesses.object(load.operand(0))
        && new TableLoads(load, step, editor).fold(table, start.offset() + entry.offset());
  }

  private boolean fold(Node table, long offset) {
    DataLayout layout = editor.layout();
    long size = layout.allocationSize(table.type());
    long room = size - Accesses.size(load.type(), layout);
    if (stride <= 0 || offset < -size || offset > size || size / stride > MAX_ENTRIES) {
      return false;
    }
    long first = Math.floorMod(offset, stride);
    if (room < first || room > size || (mayWrap() && Long.bitCount(stride) != 1)) {
      return false;
    }
    Entries entries = new Entries(table, first, (int) ((room - first) / stride + 1));
    Node common = commonValue(entries);
    if (common != null) {
      editor.replace(load, common);
      return true;
    }
    Node test = testOf(load);
    return test != null && replaceTest(test, entries, Math.floorDiv(offset, stride));
  }

  private @Nullable Node read(Entries entries, int index) {
    return ConstantMemory.read(
        entries.table, entries.offset + index * stride, load.type(), editor.layout());
  }

  private @Nullable Node commonValue(Entries entries) {
    Node common = read(entries, 0);
    for (int i = 1; common != null && i < entries.count; i++) {
      Node entry = read(entries, i);
      common = entry != null && Node.same(entry, common) ? common : null;
    }
    return common;
  }

  /** Whether an index far outside the table could come round into it. */
  private boolean mayWrap() {
    Node index = step.operand(1);
    int signBits = editor.facts().answerAnywhere(Analysis.SIGN_BITS, index).atMost(Long.SIZE);
    return !step.has(Flags.NUSW) && signBits <= Long.SIZE - Long.numberOfLeadingZeros(stride);
  }

  /** The comparison with a constant that is all that reads a value, masked or not. */
  private @Nullable Node testOf(Node value) {
    Use use = value.firstUse();
    Node user = use == null || use.next() != null || use.index() != 0 ? null : use.user();
    if (user == null || user.operandCount() != 2 || !user.operand(1).isConstant()) {
      return null;
    } else if (user.op() == Op.AND && value == load) {
      return testOf(user);
    }
    boolean isTest = user.op() == Op.ICMP || (user.op() == Op.FCMP && !isStrictFp());
    return isTest && user.type() == Type.I1 ? user : null;
  }

  private boolean isStrictFp() {
    return editor.function().attributes().has("strictfp");
  }

  private @Nullable Node evaluate(Node node, Node entry) {
    if (node == load) {
      return entry;
    }
    Node left = evaluate(node.operand(0), entry);
    Predicate predicate = node.op().hasPredicate() ? node.predicate() : null;
    return left == null
        ? null
        : ConstantFolder.fold(
            editor.function(), node.op(), node.type(), 0, predicate, left, node.operand(1));
  }

  /** Index zero reads entry number {@code origin}. */
  private boolean replaceTest(Node test, Entries entries, long origin) {
    int width = step.operand(1).type().width();
    BigInteger passing = BigInteger.ZERO;
    for (int i = 0, changes = 0; i < entries.count; i++) {
      Node entry = read(entries, i);
      Node outcome = entry == null ? null : evaluate(test, entry);
      if (outcome == null || (outcome.op() != Op.CONSTANT && outcome.op() != Op.POISON)) {
        return false;
      }
      passing = Node.same(outcome, Constants.TRUE) ? passing.setBit(i) : passing;
      changes += i > 0 && passing.testBit(i) != passing.testBit(i - 1) ? 1 : 0;
      if (changes > MAX_CHANGES && entries.count > width) {
        return false;
      }
    }
    Draft draft = new Draft(test, editor);
    Node index = origin == 0 ? step.operand(1) : draft.binary(Op.ADD, step.operand(1), origin);
    if (stride > 1 && mayWrap()) {
      int lost = Long.numberOfTrailingZeros(stride) + Long.SIZE - index.type().width();
      index = draft.binary(Op.AND, index, -1L >>> lost);
    }
    BigInteger failing =
        passing.xor(BigInteger.ONE.shiftLeft(entries.count).subtract(BigInteger.ONE));
    boolean isInverted = failing.bitCount() < passing.bitCount();
    Node value = isAmong(index, isInverted ? failing : passing, isInverted, draft);
    if (value == null) {
      value = isAmong(index, isInverted ? passing : failing, !isInverted, draft);
    }
    if (value == null && entries.count <= width) {
      Node bits =
          draft.binary(Op.LSHR, 0, Constants.of(index.type(), Bits.of(width, passing)), index);
      value = draft.build(Op.TRUNC, Type.I1, 0, bits);
    }
    return draft.commit(value, Draft.NO_LARGER - 1);
  }

  /** A test for a set of at most two indices, or for one run of them. */
  private static @Nullable Node isAmong(
      Node index, BigInteger set, boolean isInverted, Draft draft) {
    int count = set.bitCount();
    int low = set.getLowestSetBit();
    int high = set.bitLength() - 1;
    Predicate equality = isInverted ? Predicate.NE : Predicate.EQ;
    if (count < 2) {
      return count == 0
          ? Constants.of(Type.I1, Bits.of(isInverted))
          : draft.compare(equality, index, low);
    } else if (count == high - low + 1) {
      Node past = draft.binary(Op.ADD, index, -low);
      return draft.compare(isInverted ? Predicate.UGE : Predicate.ULT, past, count);
    } else if (count == 2) {
      Node first = draft.compare(equality, index, low);
      return draft.binary(
          isInverted ? Op.AND : Op.OR, 0, first, draft.compare(equality, index, high));
    }
    return null;
  }
}
