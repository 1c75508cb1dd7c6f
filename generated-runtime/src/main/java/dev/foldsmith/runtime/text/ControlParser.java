package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.validity.FuncletRules;
import dev.foldsmith.runtime.validity.TypeRules;
import java.util.HashSet;
import java.util.Set;

/** Reads terminators, other than calls, and the pads that exceptions land on. */
final class ControlParser {
  private final Lexer in;
  private final TypeParser types;
  private final ConstantParser constants;
  private final Locals locals;
  private final Operands operands;

  ControlParser(Parsers parsers, Locals locals, Operands operands) {
    this.in = parsers.in;
    this.types = parsers.types;
    this.constants = parsers.constants;
    this.locals = locals;
    this.operands = operands;
  }

  Node terminator(Op op) {
    switch (op) {
      case BR -> branch();
      case RET -> returned();
      case SWITCH -> cases();
      case INDIRECTBR -> {
        Type address = operands.add(locals.typedValue()).type();
        TypeRules.require(address.isPointer(), op, "a pointer", address);
        in.expect(',');
        labels(in, locals, operands);
      }
      case RESUME -> operands.add(locals.typedValue());
      case CATCHSWITCH -> {
        return catchSwitch();
      }
      case CATCHRET -> {
        token("from");
        in.expect(Keyword.TO);
        operands.add(locals.label());
      }
      case CLEANUPRET -> {
        token("from");
        unwind();
      }
      default -> {}
    }
    return operands.build(op, Type.VOID, 0);
  }

  private void branch() {
    if (in.keyword != Keyword.LABEL) {
      Type condition = operands.add(locals.typedValue()).type();
      TypeRules.require(condition == Type.I1, Op.BR, "an i1 condition", condition);
      in.expect(',');
      operands.add(locals.label());
      in.expect(',');
    }
    operands.add(locals.label());
  }

  private void returned() {
    int start = in.start;
    Type type = types.any();
    if (type != locals.function().returnType()) {
      throw in.error(
          start, "this function returns %s, not %s", locals.function().returnType(), type);
    }
    if (type != Type.VOID) {
      operands.add(locals.value(type));
    }
  }

  private void cases() {
    Type type = operands.add(locals.typedValue()).type();
    TypeRules.require(type.isInteger(), Op.SWITCH, "an integer", type);
    in.expect(',');
    operands.add(locals.label());
    in.expect('[');
    Set<Bits> seen = new HashSet<>();
    while (in.kind != ']') {
      in.expectSpace(InstructionPrinter.BEFORE_CASE);
      int start = in.start;
      Node value = operands.add(constants.typed());
      if (value.type() != type || value.op() != Op.CONSTANT) {
        throw in.error(start, "a case must be a number of type %s", type);
      }
      if (!seen.add(value.bits())) {
        throw in.error(start, "this case appears twice");
      }
      in.expect(',');
      operands.add(locals.label());
    }
    in.expectSpace(InstructionPrinter.AFTER_CASES);
    in.next();
  }

  /** Reads a list of labels in brackets. */
  static void labels(Lexer in, Locals locals, Operands operands) {
    in.expect('[');
    if (in.kind != ']') {
      do {
        operands.add(locals.label());
      } while (in.accept(','));
    }
    in.expect(']');
  }

  private void token(String keyword) {
    in.expect(keyword);
    operands.add(locals.value(Type.TOKEN));
  }

  /** Reads where to unwind to, and says whether that is a block. */
  private boolean unwind() {
    in.expect(Keyword.UNWIND);
    if (in.accept(Keyword.TO)) {
      in.expect(Keyword.CALLER);
      return false;
    }
    operands.add(locals.label());
    return true;
  }

  private Node catchSwitch() {
    token("within");
    labels(in, locals, operands);
    boolean unwinds = unwind();
    Node node = operands.build(Op.CATCHSWITCH, Type.TOKEN, 0);
    node.setModifier(unwinds ? FuncletRules.UNWINDS : "");
    return node;
  }

  Node pad(Op op) {
    if (op == Op.LANDINGPAD) {
      return landingPad();
    }
    token("within");
    in.expect('[');
    if (in.kind != ']') {
      do {
        operands.add(locals.typedValue());
      } while (in.accept(','));
    }
    in.expect(']');
    return operands.build(op, Type.TOKEN, 0);
  }

  private Node landingPad() {
    Type type = types.value();
    boolean cleanup = clause("cleanup");
    for (boolean catches; (catches = clause("catch")) || clause("filter"); ) {
      Type clause = operands.add(constants.typed()).type();
      boolean fits = catches ? clause.isPointer() : clause.kind() == Type.Kind.ARRAY;
      TypeRules.require(
          fits, Op.LANDINGPAD, catches ? "a pointer to catch" : "an array to filter by", clause);
    }
    if (!cleanup && operands.count == 0) {
      throw in.expected("'cleanup', 'catch' or 'filter'");
    }
    Node node = operands.build(Op.LANDINGPAD, type, 0);
    node.setModifier(cleanup ? "cleanup" : "");
    return node;
  }

  private boolean clause(String keyword) {
    if (in.keyword.text.equals(keyword)) {
      in.expectSpace(InstructionPrinter.CONTINUED);
    }
    return in.accept(keyword);
  }
}
