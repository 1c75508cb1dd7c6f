package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.validity.TypeRules;
import dev.foldsmith.runtime.validity.Violation;

/** Reads the instructions that compute a value, and hands the others to their own parsers. */
final class InstructionParser {
  private final Lexer in;
  private final TypeParser types;
  private final Locals locals;
  private final Operands operands;
  private final MemoryParser memory;
  private final ControlParser control;
  private final CallParser calls;
  private final DebugRecordParser debugRecords;

  InstructionParser(Parsers parsers, Locals locals, Operands operands) {
    this.in = parsers.in;
    this.types = parsers.types;
    this.locals = locals;
    this.operands = operands;
    this.memory = new MemoryParser(parsers, locals, operands);
    this.control = new ControlParser(parsers, locals, operands);
    this.debugRecords = new DebugRecordParser(parsers, locals);
    this.calls = new CallParser(parsers, locals, operands, debugRecords);
  }

  /** Reads an instruction from its keyword, up to its attachments. */
  Node instruction() {
    int start = in.start;
    CallSite.Tail tail = in.keyword.tail;
    if (tail != null) {
      in.next();
      if (in.keyword.op != Op.CALL) {
        throw in.expected("'call'");
      }
    }
    Op op = in.keyword.op;
    if (op == null) {
      if (in.kind != Token.DEBUG_RECORD) {
        throw in.expected("an instruction");
      }
      return debugRecords.record();
    }
    in.next();
    int flags = in.keyword.flags == 0 ? 0 : FlagSpellings.read(in, op);
    try {
      Node node =
          switch (op) {
            case CALL, INVOKE, CALLBR ->
                calls.call(op, flags, tail == null ? CallSite.Tail.NONE : tail, start);
            case LOAD -> memory.load();
            case STORE -> memory.store();
            case ALLOCA -> memory.alloca();
            case GEP -> address(flags);
            case FENCE, CMPXCHG, ATOMIC_RMW -> memory.atomic(op);
            case PHI -> phi(flags);
            case EXTRACT_VALUE, INSERT_VALUE -> field(op);
            case FNEG, FREEZE -> listed(op, flags, 1);
            case EXTRACT_ELEMENT -> listed(op, flags, 2);
            case SELECT, INSERT_ELEMENT, SHUFFLE_VECTOR -> listed(op, flags, 3);
            case VA_ARG -> variadicArgument();
            case LANDINGPAD, CATCHPAD, CLEANUPPAD -> control.pad(op);
            default ->
                op.form() == Op.Form.TERMINATOR
                    ? control.terminator(op)
                    : op.form() == Op.Form.CAST ? cast(op, flags) : binary(op, flags);
          };
      if ((flags & Flags.FAST_MATH) != 0
          && op != Op.FCMP
          && !TypeRules.holdsOnlyFloats(node.type())) {
        throw in.error(start, "fast-math flags need a floating-point result, not %s", node.type());
      }
      return node;
    } catch (Violation violation) {
      throw in.error(start, violation);
    }
  }

  static Predicate predicate(Lexer in, Op comparison) {
    Predicate predicate =
        comparison == Op.FCMP ? in.keyword.floatPredicate : in.keyword.integerPredicate;
    if (predicate == null) {
      throw in.expected("a predicate of " + comparison.spelling());
    }
    in.next();
    return predicate;
  }

  private Node binary(Op op, int flags) {
    Predicate predicate = op.hasPredicate() ? predicate(in, op) : null;
    Type type = operands.add(locals.typedValue()).type();
    in.expect(',');
    operands.add(locals.value(type));
    return operands.build(op, TypeRules.result(op, operands.values), flags, predicate);
  }

  private Node listed(Op op, int flags, int count) {
    operands.add(locals.typedValue());
    while (operands.count < count) {
      in.expect(',');
      operands.add(locals.typedValue());
    }
    return operands.build(op, TypeRules.result(op, operands.values), flags);
  }

  private Node cast(Op op, int flags) {
    Type from = operands.add(locals.typedValue()).type();
    in.expect(Keyword.TO);
    return operands.build(op, TypeRules.cast(op, from, types.value()), flags);
  }

  private Node address(int flags) {
    Type source = types.sized();
    in.expect(',');
    do {
      operands.add(locals.typedValue());
    } while (in.moreOperands());
    Node node =
        operands.build(Op.GEP, TypeRules.address(source, operands.values, operands.count), flags);
    node.setElementType(source);
    return node;
  }

  private Node phi(int flags) {
    Type type = types.value();
    TypeRules.require(type != Type.TOKEN, Op.PHI, "ordinary values", type);
    for (boolean more = in.kind == '['; more; more = in.moreOperands()) {
      int open = in.start;
      in.expect('[');
      if (in.start == open + 1) {
        in.markIrregular();
      }
      operands.add(locals.value(type));
      in.expect(',');
      operands.add(locals.block());
      in.expect(']');
    }
    return operands.build(Op.PHI, type, flags);
  }

  private Node field(Op op) {
    Type aggregate = operands.add(locals.typedValue()).type();
    in.expect(',');
    if (op == Op.INSERT_VALUE) {
      operands.add(locals.typedValue());
      in.expect(',');
    }
    Type member = aggregate;
    do {
      long index = in.unsigned(0xFFFFFFFFL, "an index");
      member = TypeRules.member(member, index);
      operands.add(Constants.of(Type.I32, index));
    } while (in.moreOperands());
    if (op == Op.EXTRACT_VALUE) {
      return operands.build(op, member, 0);
    }
    TypeRules.requireSame(op, member, operands.values[1].type());
    return operands.build(op, aggregate, 0);
  }

  private Node variadicArgument() {
    operands.add(locals.typedValue());
    in.expect(',');
    return operands.build(Op.VA_ARG, types.value(), 0);
  }
}
