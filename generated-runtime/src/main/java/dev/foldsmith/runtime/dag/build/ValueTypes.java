package dev.foldsmith.runtime.dag.build;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.ir.Type;

/** The types that values have on the DAG. */
final class ValueTypes {
  /** Each scalar of a value becomes a node, so a value cannot be of any size. */
  private static final int MAX_SCALARS = 1 << 16;

  /** From here up, targets give address spaces their own meaning, such as a segment. */
  private static final int FIRST_SPECIAL_ADDRESS_SPACE = 256;

  private final DagBuilder builder;
  private final boolean pointersAreWords;
  private boolean hasSeenVector;

  ValueTypes(DagBuilder builder) {
    this.builder = builder;
    this.pointersAreWords = isWord(Type.PTR);
  }

  /** The type without pointers. Throws if no DAG can hold such a value. */
  Type of(Type type) {
    if (type == Type.PTR && pointersAreWords) {
      return Type.I64;
    }
    if (type == Type.VOID || (type.isInteger() && type.width() <= Parts.WORD)) {
      return type;
    }
    if (scalars(type) > MAX_SCALARS) {
      throw builder.unsupported("a value as large as " + type);
    }
    hasSeenVector |= type.isVector();
    return Parts.withoutPointer(type);
  }

  boolean hasSeenVector() {
    return hasSeenVector;
  }

  private boolean isWord(Type pointer) {
    return pointer.addressSpace() < FIRST_SPECIAL_ADDRESS_SPACE
        && builder.layout().pointerWidth(pointer) == Parts.WORD
        && builder.layout().indexWidth(pointer) == Parts.WORD;
  }

  /** How many scalars it has, or at least one too many. */
  private long scalars(Type type) {
    if (type.isScalable()
        || type.kind() == Type.Kind.TARGET
        || (type.isPointer() && !isWord(type))) {
      throw builder.unsupported("a value of type " + type);
    }
    if (type.isInteger()) {
      return Parts.memberCount(type);
    }
    if (type.kind() == Type.Kind.STRUCT) {
      long count = 1;
      for (int i = 0; i < type.length() && count <= MAX_SCALARS; i++) {
        count += scalars(type.member(i));
      }
      return count;
    }
    if (!Parts.isSplit(type)) {
      return 1;
    }
    boolean isShort = Long.compareUnsigned(type.length(), MAX_SCALARS) <= 0;
    return Math.min(
        MAX_SCALARS + 1L, isShort ? type.length() * scalars(type.member(0)) : Long.MAX_VALUE);
  }
}
