package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.combine.step.Draft;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.semantics.Predicates;
import org.jspecify.annotations.Nullable;

/**
 * Subtracts and compares pointers by their offsets from a base that they share. Rules do this for
 * one {@code getelementptr} of a 64-bit pointer; this does it for chains, and at any width.
 */
public final class AddressArithmetic {
  private AddressArithmetic() {}

  /** Whether it may be the address of a pointer, at some width. */
  public static boolean isAddress(Node value) {
    Op op = ConstantExpressions.operationOf(value);
    return isPointerCast(op)
        || ((op == Op.TRUNC || op == Op.ZEXT)
            && isPointerCast(ConstantExpressions.operationOf(value.operand(0))));
  }

  private static boolean isPointerCast(Op op) {
    return op == Op.PTRTOINT || op == Op.PTRTOADDR;
  }

  private static Node castOf(Node address) {
    return isPointerCast(ConstantExpressions.operationOf(address)) ? address : address.operand(0);
  }

  /** How many of the pointer's lowest bits an address holds. */
  private static int bitsIn(Node address, DataLayout layout) {
    Node cast = castOf(address);
    int width = Math.min(address.type().width(), cast.type().width());
    return Math.min(width, layout.pointerWidth(cast.operand(0).type()));
  }

  /** Both operands are addresses. */
  public static boolean subtract(Node difference, Edits editor) {
    DataLayout layout = editor.layout();
    Type type = difference.type();
    Node pointer = castOf(difference.operand(0)).operand(0);
    AddressPath left = new AddressPath(pointer, layout);
    AddressPath right = new AddressPath(castOf(difference.operand(1)).operand(0), layout);
    if (layout.isNonIntegral(pointer.type().addressSpace()) || !left.startWhereItLeaves(right)) {
      return false;
    }
    int bits =
        Math.min(bitsIn(difference.operand(0), layout), bitsIn(difference.operand(1), layout));
    int indexWidth = layout.indexWidth(pointer.type());
    int flags = left.wrapFlags() & right.wrapFlags();
    boolean isModular = type.width() <= Math.min(bits, indexWidth);
    boolean isExact = flags != 0 && bits == layout.pointerWidth(pointer.type());
    if (!isModular && !isExact) {
      return false;
    }
    Draft draft = new Draft(difference, editor);
    Op extension = (flags & Flags.NUW) != 0 ? Op.ZEXT : Op.SEXT;
    Type wide = isModular ? type.withScalar(Type.integer(indexWidth)) : type;
    Node value = draft.resize(extension, left.offset(draft), wide);
    if (!right.isEmpty()) {
      value = draft.binary(Op.SUB, 0, value, draft.resize(extension, right.offset(draft), wide));
    }
    return draft.commit(draft.resize(extension, value, type), Draft.NO_LARGER);
  }

  /** A comparison of two pointers. */
  public static boolean compare(Node comparison, Edits editor) {
    Node one = comparison.operand(0);
    Node other = comparison.operand(1);
    if (one != other && !isComputedAddress(one) && !isComputedAddress(other)) {
      return false;
    }
    for (int i = 0; i < 2; i++) {
      // A comparison sees only the address, which a round trip through an integer keeps.
      Node address = asInteger(comparison.operand(i), editor.layout());
      Node original = address == null ? null : wholePointer(address, editor.layout());
      if (original != null && original.type() == one.type()) {
        editor.setOperand(comparison, i, original);
        return true;
      }
    }
    Draft draft = new Draft(comparison, editor);
    Predicate predicate = comparison.predicate();
    Node first = asInteger(one, editor.layout());
    Node second = asInteger(other, editor.layout());
    if (first != null && second != null && editor.layout().isOnlyAddress(one.type())) {
      return draft.commit(draft.compare(predicate, first, second), Draft.NO_LARGER);
    }
    boolean isEquality = Predicates.isEquality(predicate.code()).isTrue();
    if (isEquality
        && other.op() == Op.NULL
        && one.op() == Op.GEP
        && one.has(Flags.INBOUNDS)
        && one.operand(0).type() == one.type()
        && editor.function().nullIsInvalid(one.type().scalar())) {
      // Within bounds, an address is null exactly when its base is.
      return draft.commit(draft.compare(predicate, one.operand(0), other), Draft.NO_LARGER);
    }
    AddressPath left = new AddressPath(one, editor.layout());
    AddressPath right = new AddressPath(other, editor.layout());
    if (!left.startWhereItLeaves(right)) {
      return isEquality
          && takeSameStep(one, other)
          && draft.commit(
              draft.compare(predicate, one.operand(0), other.operand(0)), Draft.NO_LARGER);
    }
    int flags = left.wrapFlags() & right.wrapFlags();
    first = left.offset(draft);
    second = right.offset(draft);
    if (Node.same(first, second)) {
      Node outcome = Constants.of(comparison.type(), Predicates.holdsIfEqual(predicate.code()));
      return draft.commit(outcome, Draft.ANY_SIZE);
    } else if (!isEquality && (flags == 0 || Predicates.isSigned(predicate.code()).isTrue())) {
      return draft.commit(null, Draft.ANY_SIZE);
    } else if (!isEquality && (flags & Flags.NUW) == 0) {
      predicate = Predicate.of(Op.ICMP, Predicates.signed(predicate.code()));
    }
    return draft.commit(draft.compare(predicate, first, second), Draft.NO_LARGER);
  }

  private static boolean isComputedAddress(Node pointer) {
    Op op = ConstantExpressions.operationOf(pointer);
    return op == Op.GEP || op == Op.INTTOPTR;
  }

  private static boolean takeSameStep(Node one, Node other) {
    return one.op() == Op.GEP
        && other.op() == Op.GEP
        && one.operandCount() == 2
        && other.operandCount() == 2
        && one.elementType() == other.elementType()
        && one.operand(0).type() == one.type()
        && other.operand(0).type() == one.type()
        && Node.same(one.operand(1), other.operand(1));
  }

  /** The integer, as wide as a pointer, that a pointer was made from. */
  private static @Nullable Node asInteger(Node pointer, DataLayout layout) {
    Type type = pointer.type().withScalar(Type.integer(layout.pointerWidth(pointer.type())));
    if (layout.isNonIntegral(pointer.type().addressSpace())) {
      return null;
    } else if (ConstantExpressions.operationOf(pointer) == Op.INTTOPTR
        && pointer.operand(0).type() == type) {
      return pointer.operand(0);
    } else if (pointer.op() == Op.NULL) {
      return Constants.zero(type);
    }
    return pointer.id() < 0 && !type.isVector()
        ? ConstantExpressions.asNumber(pointer, layout)
        : null;
  }

  /** A comparison of an address with another, or with zero. */
  public static boolean compareAddresses(Node comparison, Edits editor) {
    Node left = wholePointer(comparison.operand(0), editor.layout());
    Node right =
        left != null && Constants.isZero(comparison.operand(1))
            ? Constants.zero(left.type())
            : wholePointer(comparison.operand(1), editor.layout());
    if (left == null
        || right == null
        || left.type() != right.type()
        || !editor.layout().isOnlyAddress(left.type())) {
      return false;
    }
    Draft draft = new Draft(comparison, editor);
    return draft.commit(draft.compare(comparison.predicate(), left, right), Draft.NO_LARGER);
  }

  private static @Nullable Node wholePointer(Node address, DataLayout layout) {
    Node pointer =
        isPointerCast(ConstantExpressions.operationOf(address)) ? address.operand(0) : null;
    return pointer != null
            && address.type().width() == layout.pointerWidth(pointer.type())
            && !layout.isNonIntegral(pointer.type().addressSpace())
        ? pointer
        : null;
  }

  /** Makes a {@code ptrtoint} or {@code inttoptr} as wide as the pointer, and looks through it. */
  public static boolean foldCast(Node cast, Edits editor) {
    DataLayout layout = editor.layout();
    Node source = cast.operand(0);
    Type pointer = cast.op() == Op.INTTOPTR ? cast.type() : source.type();
    Type integer = cast.op() == Op.INTTOPTR ? source.type() : cast.type();
    Type whole = integer.withScalar(Type.integer(layout.pointerWidth(pointer)));
    if (layout.isNonIntegral(pointer.addressSpace())
        || (cast.op() == Op.PTRTOADDR && integer != whole)) {
      return false;
    }
    Draft draft = new Draft(cast, editor);
    if (integer != whole) {
      Node value =
          cast.op() == Op.INTTOPTR
              ? draft.build(Op.INTTOPTR, pointer, 0, draft.resize(Op.ZEXT, source, whole))
              : draft.resize(Op.ZEXT, draft.build(Op.PTRTOINT, whole, 0, source), integer);
      return draft.commit(value, Draft.ANY_SIZE);
    } else if (cast.op() != Op.INTTOPTR && source.op() == Op.INSERT_ELEMENT) {
      return draft.commit(insertedAddress(cast, draft, layout), Draft.NO_LARGER);
    } else if (cast.op() == Op.INTTOPTR || !isComputedAddress(source)) {
      return false;
    }
    AddressPath path = new AddressPath(source, layout);
    Node start = asInteger(path.base(), layout);
    if (start != null && start.type() != whole) {
      return false;
    } else if (start == null || path.isEmpty()) {
      return draft.commit(start, Draft.NO_LARGER);
    } else if (Constants.isZero(start)) {
      return draft.commit(draft.resize(Op.ZEXT, path.offset(draft), whole), Draft.NO_LARGER);
    }
    return layout.indexWidth(pointer) == whole.width()
        && draft.commit(
            draft.binary(Op.ADD, path.wrapFlags() & Flags.NUW, start, path.offset(draft)),
            Draft.NO_LARGER);
  }

  /** A pointer that is inserted among integers cast to pointers is inserted as an integer. */
  private static @Nullable Node insertedAddress(Node cast, Draft draft, DataLayout layout) {
    Node insertion = cast.operand(0);
    Node others = asInteger(insertion.operand(0), layout);
    if (others == null) {
      return null;
    }
    Node address = draft.build(cast.op(), cast.type().scalar(), 0, insertion.operand(1));
    return draft.build(Op.INSERT_ELEMENT, cast.type(), 0, others, address, insertion.operand(2));
  }
}
