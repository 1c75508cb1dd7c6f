package dev.foldsmith.runtime.combine.vectors;

import dev.foldsmith.runtime.combine.step.Draft;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import dev.foldsmith.runtime.number.Bits;
import org.jspecify.annotations.Nullable;

/** Works on the lanes themselves, where a vector is packed into an integer or cut from one. */
public final class PackedLanes {
  private static final int MAX_USES = 16;
  private static final int MAX_DEPTH = 12;

  private PackedLanes() {}

  static boolean holdsNumbers(Type type) {
    return type.scalar().isInteger() || type.scalar().isFloat();
  }

  public static boolean fold(Node cast, Edits editor) {
    Node source = cast.operand(0);
    if (!holdsNumbers(source.type()) || !holdsNumbers(cast.type())) {
      return false;
    } else if (source.type().isInteger()) {
      return Vectors.isListable(cast.type()) && unpack(cast, editor);
    }
    int uses = 0;
    for (Use use = cast.firstUse();
        use != null && ++uses <= MAX_USES && Vectors.isListable(source.type());
        use = use.next()) {
      if (use.index() == 0 && foldUser(use.user(), cast, editor)) {
        return true;
      }
    }
    return false;
  }

  private static boolean foldUser(Node user, Node cast, Edits editor) {
    if (cast.type().isVector()) {
      return user.op() == Op.SHUFFLE_VECTOR && truncate(user, cast, editor);
    }
    Use only = user.hasOneUse() ? user.firstUse() : null;
    return switch (user.op()) {
      case TRUNC -> extract(user, cast, 0, editor);
      case LSHR ->
          only != null
              && only.user().op() == Op.TRUNC
              && user.operand(1).op() == Op.CONSTANT
              && extract(only.user(), cast, user.operand(1).bits().atMost(1 << 24), editor);
      case ICMP -> user.operand(1).op() == Op.CONSTANT && compare(user, cast, editor);
      default -> false;
    };
  }

  private static int position(int part, int parts, Edits editor) {
    return editor.layout().isBigEndian() ? parts - 1 - part : part;
  }

  private static boolean extract(Node trunc, Node cast, int shift, Edits editor) {
    int width = trunc.type().width();
    int whole = cast.type().width();
    if (whole % width != 0 || shift % width != 0 || shift >= whole) {
      return false;
    }
    Draft draft = new Draft(trunc, editor);
    Node vector = draft.bitcast(cast.operand(0), Type.vector(whole / width, trunc.type()));
    Node lane = Vectors.extract(draft, vector, position(shift / width, whole / width, editor));
    return draft.commit(lane, Draft.SMALLER);
  }

  /** A shuffle that picks the low part of each wide lane. */
  private static boolean truncate(Node shuffle, Node cast, Edits editor) {
    Node source = cast.operand(0);
    int length = Vectors.length(source);
    int parts = Vectors.length(cast) / length;
    if (!source.type().scalar().isInteger()
        || !cast.type().scalar().isInteger()
        || Vectors.length(shuffle) != length
        || parts < 2
        || parts * length != Vectors.length(cast)) {
      return false;
    }
    for (int i = 0; i < length; i++) {
      int from = Vectors.maskAt(shuffle, i);
      if (from != Vectors.NONE && from != i * parts + position(0, parts, editor)) {
        return false;
      }
    }
    Draft draft = new Draft(shuffle, editor);
    return draft.commit(draft.build(Op.TRUNC, shuffle.type(), 0, source), Draft.NO_LARGER);
  }

  private static boolean compare(Node comparison, Node cast, Edits editor) {
    Draft draft = new Draft(comparison, editor);
    Node value = ofRepeatedDigit(comparison, cast.operand(0), draft);
    if (value == null) {
      value = ofEveryLane(comparison, cast.operand(0), draft, editor);
    }
    return draft.commit(value, Draft.NO_LARGER);
  }

  /** Two numbers that each repeat one digit compare as those digits do. */
  private static @Nullable Node ofRepeatedDigit(Node comparison, Node vector, Draft draft) {
    if (!vector.type().scalar().isInteger() || !Vectors.isSplat(vector)) {
      return null;
    }
    Node scalar = Vectors.extract(draft, vector, 0);
    Bits whole = comparison.operand(1).bits();
    int width = scalar.type().width();
    Bits digit = whole.extract(width - 1, 0);
    for (int low = width; low < whole.width(); low += width) {
      if (!whole.extract(low + width - 1, low).equals(digit)) {
        return null;
      }
    }
    return draft.compare(comparison.predicate(), scalar, Constants.of(scalar.type(), digit));
  }

  /** No lane differs exactly when the two vectors are equal as integers. */
  private static @Nullable Node ofEveryLane(
      Node comparison, Node lanes, Draft draft, Edits editor) {
    Predicate outer = comparison.predicate();
    if (lanes.op() != Op.ICMP || (outer != Predicate.EQ && outer != Predicate.NE)) {
      return null;
    }
    Bits wanted = comparison.operand(1).bits();
    boolean asksIfAllEqual =
        lanes.predicate() == Predicate.NE
            ? !wanted.isTrue()
            : lanes.predicate() == Predicate.EQ && wanted.isAllOnes().isTrue();
    int width = Vectors.length(lanes) * lanes.operand(0).type().width();
    if (!asksIfAllEqual || width == 0 || !editor.layout().isLegalInteger(width)) {
      return null;
    }
    Node left = draft.bitcast(lanes.operand(0), Type.integer(width));
    return draft.compare(outer, left, draft.bitcast(lanes.operand(1), Type.integer(width)));
  }

  /** Both halves of an integer, inserted side by side into no vector, are inserted as one. */
  public static boolean joinHalves(Node second, Edits editor) {
    Node first = second.operand(0);
    if (first.op() != Op.INSERT_ELEMENT
        || (first.operand(0).op() != Op.POISON && first.operand(0).op() != Op.UNDEF)
        || !Vectors.isListable(second.type())
        || Vectors.length(second) % 2 != 0
        || Vectors.laneOf(first) == Vectors.NONE
        || Vectors.laneOf(second) != (Vectors.laneOf(first) ^ 1)) {
      return false;
    }
    boolean isLowFirst = Vectors.laneOf(first) % 2 == position(0, 2, editor);
    Node low = (isLowFirst ? first : second).operand(1);
    Node high = (isLowFirst ? second : first).operand(1);
    if (low.op() != Op.TRUNC || high.op() != Op.TRUNC) {
      return false;
    }
    Node whole = low.operand(0);
    Node shift = high.operand(0);
    int width = low.type().width();
    if (whole.type().width() != 2 * width
        || shift.op() != Op.LSHR
        || shift.operand(0) != whole
        || !Node.same(shift.operand(1), Constants.of(whole.type(), width))) {
      return false;
    }
    Draft draft = new Draft(second, editor);
    Node wide =
        draft.bitcast(first.operand(0), Type.vector(Vectors.length(second) / 2, whole.type()));
    Node inserted = Vectors.insert(draft, wide, whole, Vectors.laneOf(first) / 2);
    return draft.commit(draft.bitcast(inserted, second.type()), Draft.SMALLER);
  }

  /** An integer that is put together from whole lanes becomes their insertions. */
  private static boolean unpack(Node cast, Edits editor) {
    Type type = cast.type();
    Draft draft = new Draft(cast, editor);
    @Nullable Node[] parts = new Node[Vectors.length(cast)];
    if (parts.length < 2 || !collect(cast.operand(0), 0, parts, type.width(), 0)) {
      return false;
    }
    @Nullable Lane[] lanes = new Lane[parts.length];
    for (int i = 0; i < parts.length; i++) {
      Node part = parts[i];
      Node scalar =
          part == null ? Constants.zero(type.scalar()) : draft.bitcast(part, type.scalar());
      lanes[position(i, parts.length, editor)] = Lane.of(scalar);
    }
    return draft.commit(Assembly.of(draft, type, lanes), Draft.SMALLER);
  }

  /** Notes each lane that is not zero, of a value that starts at lane {@code first}. */
  private static boolean collect(
      Node value, int first, @Nullable Node[] parts, int width, int depth) {
    int count = value.type().width() / width;
    if (value.type().width() % width != 0 || first >= parts.length || depth > MAX_DEPTH) {
      return false;
    } else if (value.op() == Op.CONSTANT && count > 1) {
      for (int i = 0; i < count; i++) {
        Bits part = value.bits().extract(i * width + width - 1, i * width);
        Node lane = Constants.of(Type.integer(width), part);
        if (part.isTrue() && !collect(lane, first + i, parts, width, depth)) {
          return false;
        }
      }
      return true;
    } else if (count == 1) {
      boolean isFree = parts[first] == null;
      parts[first] = value;
      return isFree;
    }
    return switch (value.op()) {
      case ZEXT -> collect(value.operand(0), first, parts, width, depth + 1);
      case OR ->
          collect(value.operand(0), first, parts, width, depth + 1)
              && collect(value.operand(1), first, parts, width, depth + 1);
      case SHL -> {
        // A narrower shift could push lanes out at its own top.
        Node amount = value.operand(1);
        int shift = amount.op() == Op.CONSTANT ? amount.bits().atMost(count * width) : 1;
        yield amount.op() == Op.CONSTANT
            && count == parts.length
            && shift % width == 0
            && collect(value.operand(0), first + shift / width, parts, width, depth + 1);
      }
      default -> false;
    };
  }
}
