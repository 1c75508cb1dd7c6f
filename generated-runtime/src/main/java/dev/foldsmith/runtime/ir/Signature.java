package dev.foldsmith.runtime.ir;

import static dev.foldsmith.runtime.ir.Signature.Slot.AGGREGATE;
import static dev.foldsmith.runtime.ir.Signature.Slot.ANY;
import static dev.foldsmith.runtime.ir.Signature.Slot.BOOL;
import static dev.foldsmith.runtime.ir.Signature.Slot.FIELD;
import static dev.foldsmith.runtime.ir.Signature.Slot.FP;
import static dev.foldsmith.runtime.ir.Signature.Slot.IMMEDIATE;
import static dev.foldsmith.runtime.ir.Signature.Slot.INT;
import static dev.foldsmith.runtime.ir.Signature.Slot.INT_OR_FP;
import static dev.foldsmith.runtime.ir.Signature.Slot.INT_OR_PTR;
import static dev.foldsmith.runtime.ir.Signature.Slot.OFFSET;
import static dev.foldsmith.runtime.ir.Signature.Slot.OTHER_FP;
import static dev.foldsmith.runtime.ir.Signature.Slot.OTHER_INT;
import static dev.foldsmith.runtime.ir.Signature.Slot.OTHER_INT_OR_FP;
import static dev.foldsmith.runtime.ir.Signature.Slot.PAIR;
import static dev.foldsmith.runtime.ir.Signature.Slot.PTR;

import java.util.List;

/** The types that an operation takes and gives. Equal slots of one node have equal types. */
@SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
public enum Signature {
  INT_UNARY(INT, INT),
  INT_BINARY(INT, INT, INT),
  INT_TERNARY(INT, INT, INT, INT),
  INT_COMPARE(BOOL, INT_OR_PTR, INT_OR_PTR),
  INT_ORDER(OTHER_INT, INT, INT),
  INT_CHECKED(PAIR, INT, INT),
  INT_WIDEN(OTHER_INT, INT),
  INT_NARROW(OTHER_INT, INT),
  FP_UNARY(FP, FP),
  FP_BINARY(FP, FP, FP),
  FP_TERNARY(FP, FP, FP, FP),
  FP_COMPARE(BOOL, FP, FP),
  FP_TEST(BOOL, FP, IMMEDIATE),
  FP_WIDEN(OTHER_FP, FP),
  FP_NARROW(OTHER_FP, FP),
  FP_TO_INT(INT, FP),
  INT_TO_FP(FP, INT),
  PTR_TO_INT(INT, PTR),
  INT_TO_PTR(PTR, INT),
  REINTERPRET(OTHER_INT_OR_FP, INT_OR_FP),
  SAME(ANY, ANY),
  CHOICE(ANY, BOOL, ANY, ANY),
  PTR_OFFSET(PTR, PTR, OFFSET),
  PTR_SCALED(PTR, PTR, OFFSET, OFFSET),
  PAIR_VALUE(INT, PAIR),
  PAIR_FLAG(BOOL, PAIR),
  FIELD_READ(FIELD, AGGREGATE, IMMEDIATE),
  FIELD_WRITE(AGGREGATE, AGGREGATE, FIELD, IMMEDIATE),
  ADDRESS_SUM(OFFSET, OFFSET, OFFSET, OFFSET, OFFSET),
  CONDITION(BOOL, BOOL),
  MEMORY_READ(INT_OR_FP, OFFSET),
  MEMORY_WRITE(Slot.CHAIN, INT_OR_FP, OFFSET),
  MEMORY_EFFECT(Slot.CHAIN, OFFSET),
  SEQUEL(Slot.CHAIN, ANY),
  /** An operation that no rule can name; the reader checks its types. */
  IRREGULAR(ANY);

  /** A place in a signature. Unless it says otherwise, it may be a vector of what it names. */
  public enum Slot {
    INT,
    OTHER_INT,
    FP,
    OTHER_FP,
    PTR,
    INT_OR_PTR,
    INT_OR_FP,
    OTHER_INT_OR_FP,
    ANY,
    BOOL,
    /** An integer as wide as a pointer's index. */
    OFFSET,
    /** A scalar {@code i32} constant, even in a vector operation. */
    IMMEDIATE,
    /** The struct of an {@link #INT} and a {@link #BOOL}. */
    PAIR,
    AGGREGATE,
    /** A member of the {@link #AGGREGATE}. */
    FIELD,
    /** A place in the order of effects. A node with only this result has the type void. */
    CHAIN
  }

  private final Slot result;
  private final List<Slot> operands;

  Signature(Slot result, Slot... operands) {
    this.result = result;
    this.operands = List.of(operands);
  }

  public Slot result() {
    return result;
  }

  public List<Slot> operands() {
    return operands;
  }
}
