package dev.foldsmith.x86.lower.vector;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.lower.Opcodes;
import dev.foldsmith.x86.rules.instructions.PackedOpcodes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes one register out of the lanes of others. It thinks in bytes. */
final class Shuffle {
  private static final int BYTES = Chunks.BITS / Byte.SIZE;
  private static final int ANY = -1;

  private static final Opcode PSHUFLW = Opcodes.pure("pshuflw {1}, {0}, {r}", 1);
  private static final Opcode PSHUFHW = Opcodes.pure("pshufhw {1}, {0}, {r}", 1);
  private static final Opcode RAISE_BYTES = Opcodes.pure("pslldq {1}, {0}", 1);

  /** The bytes of a register that move down by so many places. */
  private record Run(Node source, int fall) {
    boolean isLike(Run other) {
      return fall == other.fall && Node.same(source, other.source);
    }
  }

  private final LaneMoves moves;
  private final int laneBytes;

  // For each byte of the result: its register, or null if any will do, and its place in that.
  private final @Nullable Node[] sources = new Node[BYTES];
  private final int[] places = new int[BYTES];

  // The registers for which the last pattern fitted.
  private Node first = Chunks.ZERO;
  private Node second = Chunks.ZERO;

  Shuffle(LaneMoves moves, int width) {
    this.moves = moves;
    this.laneBytes = width / Byte.SIZE;
  }

  void take(int lane, Node source, int sourceLane) {
    for (int i = 0; i < laneBytes; i++) {
      sources[lane * laneBytes + i] = source;
      places[lane * laneBytes + i] = sourceLane * laneBytes + i;
    }
  }

  Node build() {
    if (fits(slide(0))) {
      return first;
    }
    int[] quarters = picks(Integer.BYTES);
    Node only = sourceOf(0, BYTES);
    if (quarters != null && only != null) {
      return moves.apply(LaneMoves.PSHUFD, only, order(quarters, 0));
    }
    Node result = interleaving();
    if (result == null && quarters != null) {
      return ofQuarters(quarters);
    }
    result = result != null ? result : sliding();
    result = result != null || only == null ? result : ofOneRegister(only);
    result = result != null ? result : everyOther();
    result = result != null ? result : ofSwappedWords();
    result = result != null ? result : byDistance();
    return result != null ? result : laneByLane();
  }

  /** Whether each byte is that of a pattern, which counts on from one register to a second. */
  private boolean fits(int[] pattern) {
    @Nullable Node[] found = new Node[2];
    for (int i = 0; i < BYTES; i++) {
      Node source = sources[i];
      int which = pattern[i] / BYTES;
      if (source == null) {
        continue;
      }
      if ((places[i] != pattern[i] % BYTES && !Constants.isZero(source))
          || (found[which] != null && !Node.same(found[which], source))) {
        return false;
      }
      found[which] = source;
    }
    first = found[0] != null ? found[0] : found[1] != null ? found[1] : Chunks.ZERO;
    second = found[1] != null ? found[1] : first;
    return true;
  }

  /** The one register that some bytes come from, or null if there are more. */
  private @Nullable Node sourceOf(int start, int end) {
    Node only = null;
    for (int i = start; i < end; i++) {
      Node source = sources[i];
      if (source != null && only != null && !Node.same(only, source)) {
        return null;
      }
      only = source != null ? source : only;
    }
    return only != null ? only : Chunks.ZERO;
  }

  /** Which unit of its register each unit of this size is; null if some unit is not moved whole. */
  private int @Nullable [] picks(int size) {
    int[] picks = new int[BYTES / size];
    Arrays.fill(picks, ANY);
    for (int i = 0; i < BYTES; i++) {
      int unit = i / size;
      if (sources[i] == null) {
        continue;
      }
      if (places[i] % size != i % size
          || (picks[unit] != ANY && picks[unit] != places[i] / size)
          || sourceOf(unit * size, (unit + 1) * size) == null) {
        return null;
      }
      picks[unit] = places[i] / size;
    }
    return picks;
  }

  /** The immediate for four picks. */
  private static Node order(int[] picks, int start) {
    int order = 0;
    for (int i = 0; i < 4; i++) {
      order |= (picks[start + i] & 3) << (2 * i);
    }
    return LaneMoves.immediate(order);
  }

  private static int[] slide(int by) {
    int[] pattern = new int[BYTES];
    for (int i = 0; i < BYTES; i++) {
      pattern[i] = i + by;
    }
    return pattern;
  }

  private @Nullable Node interleaving() {
    int[] pattern = new int[BYTES];
    for (int size = Long.BYTES; size >= laneBytes; size /= 2) {
      for (int start = 0; start < BYTES; start += BYTES / 2) {
        for (int i = 0; i < BYTES; i++) {
          pattern[i] = i / size % 2 * BYTES + start + i / (2 * size) * size + i % size;
        }
        if (fits(pattern)) {
          Opcode[] joins = start == 0 ? LaneMoves.JOIN_LOW : LaneMoves.JOIN_HIGH;
          return moves.apply(joins[LaneMoves.level(size * Byte.SIZE)], first, second);
        }
      }
    }
    return null;
  }

  /** {@code shufps} fills each half from one register, so a mixed half is gathered first. */
  private Node ofQuarters(int[] picks) {
    Node[] halves = new Node[2];
    for (int half = 0; half < 2; half++) {
      int start = half * Long.BYTES;
      Node source = sourceOf(start, start + Long.BYTES);
      if (source == null) {
        int[] both = {picks[2 * half], 0, picks[2 * half + 1], 0};
        Node low = requireNonNull(sourceOf(start, start + Integer.BYTES));
        Node high = requireNonNull(sourceOf(start + Integer.BYTES, start + Long.BYTES));
        source = moves.apply(LaneMoves.SHUFPS, low, high, order(both, 0));
        picks[2 * half] = 0;
        picks[2 * half + 1] = 2;
      }
      halves[half] = source;
    }
    return moves.apply(LaneMoves.SHUFPS, halves[0], halves[1], order(picks, 0));
  }

  private @Nullable Node sliding() {
    for (int by = laneBytes; by < BYTES; by += laneBytes) {
      if (fits(slide(by))) {
        Node low = moves.apply(Opcodes.DROP_BYTES, first, LaneMoves.immediate(by));
        Node high = moves.apply(RAISE_BYTES, second, LaneMoves.immediate(BYTES - by));
        if (Constants.isZero(requireNonNull(sourceOf(BYTES - by, BYTES)))) {
          return low;
        }
        return Constants.isZero(first) ? high : moves.apply(PackedOpcodes.OR_BITS, low, high);
      }
    }
    return null;
  }

  /**
   * A byte in every lane, or words of which each half of the result takes one half of the source.
   */
  private @Nullable Node ofOneRegister(Node source) {
    if (fits(new int[BYTES])) {
      return moves.splat(source, Byte.SIZE);
    }
    int[] words = picks(Short.BYTES);
    if (words == null) {
      return null;
    }
    int[] halves = {ANY, ANY};
    for (int i = 0; i < words.length; i++) {
      if (words[i] != ANY) {
        if (halves[i / 4] != ANY && halves[i / 4] != words[i] / 4) {
          return null;
        }
        halves[i / 4] = words[i] / 4;
      }
    }
    int[] quarters = {2 * halves[0], 2 * halves[0] + 1, 2 * halves[1], 2 * halves[1] + 1};
    boolean isInPlace = halves[0] != 1 && halves[1] != 0;
    Node placed = isInPlace ? source : moves.apply(LaneMoves.PSHUFD, source, order(quarters, 0));
    placed = halves[0] == ANY ? placed : moves.apply(PSHUFLW, placed, order(words, 0));
    return halves[1] == ANY ? placed : moves.apply(PSHUFHW, placed, order(words, 4));
  }

  /** The even or the odd lanes of two registers are the halves of lanes twice as wide. */
  private @Nullable Node everyOther() {
    int[] pattern = new int[BYTES];
    int width = laneBytes * Byte.SIZE;
    for (int odd = 0; odd < 2; odd++) {
      for (int i = 0; i < BYTES; i++) {
        pattern[i] = (i / laneBytes * 2 + odd) * laneBytes + i % laneBytes;
      }
      if (fits(pattern)) {
        int count = first == second ? 1 : 2;
        Chunks pairs = new Chunks(count * BYTES / (2 * laneBytes), 2 * width);
        for (int i = 0; i < count; i++) {
          Node source = i == 0 ? first : second;
          Node by = LaneMoves.immediate(laneBytes);
          pairs.registers[i] = odd == 0 ? source : moves.apply(Opcodes.DROP_BYTES, source, by);
        }
        return moves.truncate(pairs, width).registers[0];
      }
    }
    return null;
  }

  /** Bytes that move as words, each of which is turned about. */
  private @Nullable Node ofSwappedWords() {
    Shuffle words = new Shuffle(moves, Short.SIZE);
    for (int i = 0; i < BYTES; i++) {
      words.sources[i] = sources[i ^ 1];
      words.places[i] = places[i ^ 1];
    }
    int[] picks = laneBytes == 1 ? words.picks(Short.BYTES) : null;
    if (picks == null) {
      return null;
    }
    for (int i = 0; i < picks.length; i++) {
      if (picks[i] != ANY) {
        words.take(i, requireNonNull(sourceOf(2 * i, 2 * i + 2)), picks[i]);
      }
    }
    Node moved = words.build();
    Node by = LaneMoves.immediate(Byte.SIZE);
    Node raised = moves.apply(PackedOpcodes.PSLLW_BY, moved, by);
    return moves.apply(
        PackedOpcodes.OR_BITS, raised, moves.apply(PackedOpcodes.PSRLW_BY, moved, by));
  }

  /** Bytes that move equally far from one register take one shift and one mask, if that is less. */
  private @Nullable Node byDistance() {
    List<Run> runs = new ArrayList<>();
    int[] members = new int[BYTES];
    for (int i = 0; i < BYTES; i++) {
      Node source = sources[i];
      if (source != null && !Constants.isZero(source)) {
        Run run = new Run(source, places[i] - i);
        int index = 0;
        while (index < runs.size() && !runs.get(index).isLike(run)) {
          index++;
        }
        if (index == runs.size()) {
          runs.add(run);
        }
        members[index] |= 1 << i;
      }
    }
    if (runs.size() > BYTES / laneBytes * 3 / 4) {
      return null;
    }
    Node result = Chunks.ZERO;
    for (int i = 0; i < runs.size(); i++) {
      Node part = moves.apply(PackedOpcodes.AND_BITS, shifted(runs.get(i)), byteMask(members[i]));
      result = i == 0 ? part : moves.apply(PackedOpcodes.OR_BITS, result, part);
    }
    return result;
  }

  private Node shifted(Run run) {
    Opcode shift = run.fall > 0 ? Opcodes.DROP_BYTES : RAISE_BYTES;
    return run.fall == 0
        ? run.source
        : moves.apply(shift, run.source, LaneMoves.immediate(Math.abs(run.fall)));
  }

  private Node byteMask(int members) {
    Node[] bytes = new Node[BYTES];
    for (int i = 0; i < BYTES; i++) {
      bytes[i] = LaneMoves.immediate(-(members >> i & 1));
    }
    return moves.fromLanes(bytes, Byte.SIZE);
  }

  private Node laneByLane() {
    Type type = Type.integer(laneBytes * Byte.SIZE);
    Node[] lanes = new Node[BYTES / laneBytes];
    for (int i = 0; i < lanes.length; i++) {
      Node source = sources[i * laneBytes];
      lanes[i] =
          source == null || Constants.isZero(source)
              ? Constants.zero(type)
              : moves.lane(source, places[i * laneBytes] * Byte.SIZE, type);
    }
    return moves.fromLanes(lanes, type.width());
  }
}
