package dev.foldsmith.runtime.combine.values;

import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Follows each bit of a tree of shifts, masks and {@code or}s back to one value. Where the tree
 * only reverses that value's bytes or bits, it becomes {@code bswap} or {@code bitreverse}.
 */
public final class BitPermutations {
  private static final int MAX_WIDTH = 128;
  private static final int MAX_NODES = 400;

  /** The origin of a bit that is always zero. */
  private static final int ZERO = -1;

  /** For each node of the tree, the bit of the source that each of its own bits is. */
  private final IdentityHashMap<Node, int @Nullable []> origins = new IdentityHashMap<>();

  private final Node source;

  private BitPermutations(Node source) {
    this.source = source;
  }

  /** For an {@code or}, {@code fshl} or {@code bswap}. */
  public static boolean recognise(Node root, Edits editor) {
    if (!movesBits(root)) {
      return false;
    }
    Node source = leaf(root, 0);
    if (source.id() < 0 || source != leaf(root, 1) || source == root.operand(0)) {
      return false;
    }
    return new BitPermutations(source).replace(root, editor);
  }

  /** The end of the path that always takes one side. */
  private static Node leaf(Node root, int side) {
    Node value = root;
    for (int depth = 0; depth < MAX_NODES && movesBits(value); depth++) {
      value = value.operand(value.op() == Op.OR || value.op() == Op.FSHL ? side : 0);
    }
    return value;
  }

  private static boolean movesBits(Node value) {
    return switch (value.op()) {
          case OR, ZEXT, TRUNC, BSWAP, BITREVERSE -> true;
          case AND -> value.operand(1).splat() != null;
          case SHL, LSHR -> DemandedBits.amountOf(value) != null;
          case FSHL -> value.operand(2).splat() != null;
          default -> false;
        }
        && value.type().width() <= MAX_WIDTH;
  }

  private boolean replace(Node root, Edits editor) {
    int[] bits = originsOf(root);
    if (bits == null) {
      return false;
    }
    int width = bits.length;
    while (width > 0 && bits[width - 1] == ZERO) {
      width--;
    }
    boolean swapsBytes = width % 16 == 0;
    boolean reverses = true;
    int moved = 0;
    Bits kept = Bits.of(Math.max(width, 1), 0);
    for (int i = 0; i < width; i++) {
      if (bits[i] != ZERO) {
        swapsBytes &= bits[i] == width - 8 - i / 8 * 8 + i % 8;
        reverses &= bits[i] == width - 1 - i;
        kept = kept.or(kept.constant(1).shl(kept.constant(i)));
        moved++;
      }
    }
    int sourceWidth = source.type().width();
    int cost =
        1
            + (sourceWidth != width ? 1 : 0)
            + (moved < width ? 1 : 0)
            + (width < bits.length ? 1 : 0);
    // Only a smaller tree counts, or this could undo the rules that move casts and masks.
    if (moved < 2 || !(swapsBytes || reverses) || cost >= origins.size()) {
      return false;
    }
    Type type = root.type().withScalar(Type.integer(width));
    Node value = resized(source, type, root, editor);
    value =
        editor.builder().build(root, swapsBytes ? Op.BSWAP : Op.BITREVERSE, type, 0, null, value);
    if (moved < width) {
      value =
          editor
              .builder()
              .build(root, Op.AND, type, 0, null, value, DemandedBits.constant(type, kept));
    }
    editor.replace(root, resized(value, root.type(), root, editor));
    return true;
  }

  private static Node resized(Node value, Type type, Node root, Edits editor) {
    Op cast = value.type().width() < type.width() ? Op.ZEXT : Op.TRUNC;
    return value.type() == type ? value : editor.builder().build(root, cast, type, 0, null, value);
  }

  /** Null if some bit is neither zero nor a bit of the source. */
  private int @Nullable [] originsOf(Node value) {
    int width = value.type().width();
    if (value == source && width <= MAX_WIDTH) {
      int[] own = new int[width];
      for (int i = 0; i < width; i++) {
        own[i] = i;
      }
      return own;
    }
    if (origins.containsKey(value) || origins.size() == MAX_NODES || !movesBits(value)) {
      return origins.get(value);
    }
    origins.put(value, null);
    int[] first = originsOf(value.operand(0));
    boolean joins = value.op() == Op.OR || value.op() == Op.FSHL;
    int[] second = joins && first != null ? originsOf(value.operand(1)) : first;
    int[] bits = first == null || second == null ? null : moved(value, first, second);
    origins.put(value, bits);
    return bits;
  }

  private static int @Nullable [] moved(Node value, int[] first, int[] second) {
    int width = value.type().width();
    Bits splat = value.operand(value.operandCount() - 1).splat();
    Bits constant = splat == null ? Bits.of(width, 0) : splat;
    int amount =
        value.op() == Op.FSHL
            ? constant.urem(constant.bitWidth()).atMost(width)
            : constant.atMost(width);
    int[] bits = new int[width];
    for (int i = 0; i < width; i++) {
      if (value.op() == Op.OR && first[i] != second[i] && Math.min(first[i], second[i]) != ZERO) {
        return null;
      }
      bits[i] =
          switch (value.op()) {
            case OR -> Math.max(first[i], second[i]);
            case AND -> constant.testBit(i) ? first[i] : ZERO;
            case SHL -> at(first, i - amount);
            case LSHR -> at(first, i + amount);
            case FSHL -> i >= amount ? first[i - amount] : second[width + i - amount];
            case BSWAP -> first[width - 8 - i / 8 * 8 + i % 8];
            case BITREVERSE -> first[width - 1 - i];
            default -> at(first, i);
          };
    }
    return bits;
  }

  private static int at(int[] bits, int index) {
    return index >= 0 && index < bits.length ? bits[index] : ZERO;
  }
}
