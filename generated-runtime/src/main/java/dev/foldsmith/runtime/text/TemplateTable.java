package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Local;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Type;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Recent templates, by their outlines. Their parts share a few arrays, which spares the collector
 * and the cache. When those are full the table starts afresh, which bounds memory.
 */
final class TemplateTable {
  private static final int MAX_SLOTS = 1 << 13;
  private static final int BYTES_PER_SLOT = 32;
  private static final int WORDS_PER_SLOT = 4;

  private final @Nullable Template[] slots;
  private final int slotShift;
  private final long[] keys;

  /** For each hole, the type of its value, or null for a block. */
  final @Nullable Type[] holeTypes;

  /** For each hole, which operand or which block it is. */
  final int[] holePlaces;

  /** The operands that are constants, and null for the others. */
  final @Nullable Node[] constants;

  private int keysUsed;
  private int holesUsed;
  private int constantsUsed;

  /** For reading about this many bytes. */
  TemplateTable(int size) {
    int count =
        Math.min(MAX_SLOTS, Integer.highestOneBit(size / BYTES_PER_SLOT + Outline.MAX_HOLES));
    slots = new Template[count];
    slotShift = Integer.numberOfLeadingZeros(count - 1);
    keys = new long[WORDS_PER_SLOT * count];
    holeTypes = new Type[count];
    holePlaces = new int[count];
    constants = new Node[count];
  }

  @Nullable Template find(Outline outline) {
    Template template = slots[outline.hash >>> slotShift];
    int length = outline.length;
    if (template == null || template.keyLength != length) {
      return null;
    }
    long[] keys = this.keys;
    long[] key = outline.key;
    for (int i = 0, at = template.key; i < length; i++) {
      if (keys[at + i] != key[i]) {
        return null;
      }
    }
    return template;
  }

  /**
   * Adds a template, unless the node does not show which hole is which, as when a local fills two.
   *
   * @param fillers the local in each hole
   */
  void add(Outline outline, Local[] fillers, Node node, boolean isRegular) {
    if (!hasRoom(outline, node)) {
      Arrays.fill(slots, null);
      keysUsed = 0;
      holesUsed = 0;
      constantsUsed = 0;
    } else if (place(fillers, outline.holeCount, node)) {
      slots[outline.hash >>> slotShift] =
          new Template(node, isRegular, keysUsed, outline.length, holesUsed, constantsUsed);
      System.arraycopy(outline.key, 0, keys, keysUsed, outline.length);
      keysUsed += outline.length;
      holesUsed += outline.holeCount;
      constantsUsed += node.operandCount();
    }
  }

  private boolean hasRoom(Outline outline, Node node) {
    return keysUsed + outline.length <= keys.length
        && holesUsed + outline.holeCount <= holeTypes.length
        && constantsUsed + node.operandCount() <= constants.length;
  }

  /** Says whether each hole is just one operand or block, and each other operand a constant. */
  private boolean place(Local[] fillers, int holes, Node node) {
    int operands = node.operandCount();
    int unplaced = (1 << holes) - 1;
    for (int i = 0; i < operands + node.successorCount(); i++) {
      Node value = i < operands ? node.operand(i) : null;
      if (value != null) {
        constants[constantsUsed + i] = value.id() < 0 ? value : null;
        if (value.id() < 0) {
          continue;
        }
      }
      Local wanted = value == null ? node.successor(i - operands) : value;
      int hole = 0;
      while (hole < holes && fillers[hole] != wanted) {
        hole++;
      }
      if ((unplaced & 1 << hole) == 0) {
        return false;
      }
      unplaced ^= 1 << hole;
      holeTypes[holesUsed + hole] = value == null ? null : value.type();
      holePlaces[holesUsed + hole] = value == null ? i - operands : i;
    }
    return unplaced == 0;
  }
}
