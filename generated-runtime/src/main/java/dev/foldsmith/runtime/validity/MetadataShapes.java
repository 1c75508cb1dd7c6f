package dev.foldsmith.runtime.validity;

import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The forms that tuples of metadata take. */
final class MetadataShapes {
  private MetadataShapes() {}

  static boolean isEmpty(Metadata node) {
    return node.size() == 0 && !hasOperands(node);
  }

  /** Whether it is a specialised node that LLVM would see as a tuple of other things. */
  static boolean hasOperands(Metadata node) {
    String kind = node.kind();
    return !kind.isEmpty() && !kind.equals("DIAssignID") && !kind.equals("DIExpression");
  }

  static boolean isInteger(Metadata tuple, int width) {
    Bits value = tuple.size() == 1 ? tuple.integer(0) : null;
    return value != null && value.width() == width;
  }

  static boolean areIntegers(Metadata tuple, int first) {
    for (int i = first; i < tuple.size(); i++) {
      if (tuple.integer(i) == null) {
        return false;
      }
    }
    return true;
  }

  static boolean isAlignment(Metadata tuple) {
    long bytes = isInteger(tuple, Long.SIZE) ? bound(tuple, 0).unsignedLong() : 0;
    return Long.bitCount(bytes) == 1 && Long.numberOfTrailingZeros(bytes) <= Integer.SIZE;
  }

  static boolean isAccuracy(Metadata tuple) {
    Node value = tuple.size() == 1 ? tuple.value(0) : null;
    if (value == null || value.op() != Op.CONSTANT || value.type() != Type.FLOAT) {
      return false;
    }
    float ulps = Float.intBitsToFloat((int) value.bits().unsignedLong());
    return ulps > 0 && Float.isFinite(ulps);
  }

  /** Half-open ranges, which may wrap, that rise as signed numbers and never touch. */
  static boolean isRanges(Metadata ranges, Type type, boolean mayBeFull) {
    int size = ranges.size();
    boolean fits = size > 0 && size % 2 == 0 && areIntegers(ranges, 0);
    for (int i = 0; fits && i < size; i++) {
      fits = Objects.requireNonNull(ranges.value(i)).type() == type;
    }
    for (int i = 0; fits && i < size; i += 2) {
      Bits low = bound(ranges, i);
      fits =
          (!low.equals(bound(ranges, i + 1))
                  || (mayBeFull && size == 2 && low.isAllOnes().isTrue()))
              && (i == 0 || (bound(ranges, i - 2).slt(low).isTrue() && areApart(ranges, i - 2, i)));
    }
    return fits && (size <= 4 || areApart(ranges, 0, size - 2));
  }

  private static boolean areApart(Metadata ranges, int one, int other) {
    return !reaches(ranges, one, bound(ranges, other))
        && !reaches(ranges, other, bound(ranges, one));
  }

  /** Whether a value is in a range or just past it. */
  private static boolean reaches(Metadata ranges, int at, Bits value) {
    Bits low = bound(ranges, at);
    return !bound(ranges, at + 1).minus(low).ult(value.minus(low)).isTrue();
  }

  private static Bits bound(Metadata tuple, int index) {
    return Objects.requireNonNull(tuple.integer(index));
  }

  static boolean isScopes(Metadata list) {
    if (list.hasPassed(MetadataRules.SCOPE_LIST)) {
      return true;
    }
    boolean fits = !hasOperands(list);
    for (int i = 0; fits && i < list.size(); i++) {
      Metadata scope = list.node(i);
      fits = scope != null && isIdentified(scope, 2) && isIdentified(scope.node(1), 1);
    }
    if (fits) {
      list.pass(MetadataRules.SCOPE_LIST);
    }
    return fits;
  }

  /** Whether it has so many members, of which the first is a name or itself, and perhaps a note. */
  private static boolean isIdentified(@Nullable Metadata node, int members) {
    return node != null
        && (node.size() == members || (node.size() == members + 1 && node.string(members) != null))
        && (node.node(0) == node || node.string(0) != null);
  }

  static boolean isAccessGroups(Metadata list) {
    boolean fits = !hasOperands(list);
    for (int i = 0; fits && i < list.size(); i++) {
      Metadata group = list.node(i);
      fits = group != null && group.isDistinct() && isEmpty(group);
    }
    return fits;
  }

  static boolean isAnnotation(Metadata tuple) {
    boolean fits = tuple.size() > 0;
    for (int i = 0; fits && i < tuple.size(); i++) {
      Metadata group = tuple.node(i);
      fits = group == null ? tuple.string(i) != null : group.kind().isEmpty();
      for (int j = 0; fits && group != null && j < group.size(); j++) {
        fits = group.string(j) != null;
      }
    }
    return fits;
  }

  static boolean isCaptures(Metadata tuple) {
    boolean fits = tuple.size() > 0;
    for (int i = 0; fits && i < tuple.size(); i++) {
      String part = tuple.string(i);
      fits = part != null && !part.equals("none") && AttributeRules.CAPTURES.contains(part);
    }
    return fits;
  }

  static boolean isAllocationProfile(Metadata list) {
    boolean fits = list.size() > 0;
    for (int i = 0; fits && i < list.size(); i++) {
      Metadata entry = list.node(i);
      Metadata stack = entry != null && entry.size() >= 2 ? entry.node(0) : null;
      fits = stack != null && stack.size() > 0 && areIntegers(stack, 0);
    }
    return fits;
  }

  static boolean isTypeIdentifiers(Metadata list) {
    boolean fits = true;
    for (int i = 0; fits && i < list.size(); i++) {
      Metadata pair = list.node(i);
      fits = pair != null && pair.size() == 2 && pair.integer(0) != null && pair.string(1) != null;
    }
    return fits;
  }

  static boolean isTags(Metadata list) {
    boolean fits = true;
    for (int i = 0; fits && i < list.size(); i++) {
      fits = isTag(list.node(i));
    }
    return fits || isTag(list);
  }

  private static boolean isTag(@Nullable Metadata pair) {
    return pair != null && pair.size() == 2 && pair.string(0) != null && pair.string(1) != null;
  }

  static boolean haveSameMember(Metadata a, int i, Metadata b, int j) {
    return haveSameMember(a, i, b, j, new int[1]);
  }

  /** LLVM merges the tuples that have equal members. Past a limit, these are taken to be equal. */
  static boolean areEqual(Metadata a, Metadata b) {
    return areEqual(a, b, new int[1]);
  }

  private static boolean areEqual(Metadata a, Metadata b, int[] compared) {
    if (a == b || ++compared[0] > SizedTypes.MAX_NESTING) {
      return true;
    }
    boolean equal = a.size() == b.size() && !a.isDistinct() && !b.isDistinct();
    for (int i = 0; equal && i < a.size(); i++) {
      equal = haveSameMember(a, i, b, i, compared);
    }
    return equal;
  }

  private static boolean haveSameMember(Metadata a, int i, Metadata b, int j, int[] compared) {
    Metadata node = a.node(i);
    Metadata otherNode = b.node(j);
    if (node != null || otherNode != null) {
      return node != null && otherNode != null && areEqual(node, otherNode, compared);
    }
    Node value = a.value(i);
    Node other = b.value(j);
    return Objects.equals(a.string(i), b.string(j))
        && ((value == null || other == null) ? value == other : Node.same(value, other));
  }
}
