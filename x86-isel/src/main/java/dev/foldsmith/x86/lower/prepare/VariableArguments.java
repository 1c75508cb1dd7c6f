package dev.foldsmith.x86.lower.prepare;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.lower.Convention;

/** The {@code va_arg} instruction, on the System V {@code va_list}. */
final class VariableArguments {
  static final int LIST_BYTES = 24;

  private static final int XMM_OFFSET_FIELD = 4;
  private static final int OVERFLOW_FIELD = 8;
  private static final int SAVE_AREA_FIELD = 16;
  private static final int GENERAL_END = Convention.GENERAL_ARGUMENTS * Convention.SLOT;
  private static final int XMM_END = GENERAL_END + Convention.XMM_ARGUMENTS * Convention.XMM_BYTES;

  private VariableArguments() {}

  static Node next(Node node, DagBuilder builder) {
    Type type = node.type();
    if (type.isAggregate() || builder.layout().allocationSize(type) > Convention.XMM_BYTES) {
      throw builder.unsupported("va_arg of " + type);
    }
    Node list = node.operand(0);
    boolean isPacked = type.isVector() && Convention.laneBytes(type) > 0;
    boolean isLarge = isPacked || builder.layout().allocationSize(type) > Convention.SLOT;
    int size = isLarge ? Convention.XMM_BYTES : Convention.SLOT;

    Node overflowField = Code.offset(list, OVERFLOW_FIELD, builder);
    Node overflow = builder.load(Type.I64, overflowField);
    Node address = builder.op(Op.AND, builder.op(Op.ADD, overflow, size - 1), -size);
    Node rest = builder.op(Op.ADD, address, size);
    if (type != Type.X86_FP80) {
      boolean isXmm = isPacked || type.scalar().isFloat();
      int step = isXmm ? Convention.XMM_BYTES : size;
      Node usedField = Code.offset(list, isXmm ? XMM_OFFSET_FIELD : 0, builder);
      Node used = builder.load(Type.I32, usedField);
      Node fits = builder.compare(Predicate.ULE, used, (isXmm ? XMM_END : GENERAL_END) - step);
      Node saveArea = builder.load(Type.I64, Code.offset(list, SAVE_AREA_FIELD, builder));
      Node saved = builder.op(Op.ADD, saveArea, builder.cast(Op.ZEXT, used, Type.I64));
      builder.store(builder.select(fits, builder.op(Op.ADD, used, step), used), usedField);
      address = builder.select(fits, saved, address);
      rest = builder.select(fits, overflow, rest);
    }
    builder.store(rest, overflowField);
    return builder.load(type, builder.cast(Op.INTTOPTR, address, Type.PTR));
  }
}
