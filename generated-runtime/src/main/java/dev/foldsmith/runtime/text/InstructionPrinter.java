package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Atomicity;
import dev.foldsmith.runtime.ir.Attachment;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DebugRecord;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.validity.FuncletRules;

/** Writes an instruction from its structure, in the layout that LLVM prints. */
final class InstructionPrinter {
  /** What starts each further line of an instruction that takes several. */
  static final String CONTINUED = "\n          ";

  static final String BEFORE_CASE = "\n    ";
  static final String AFTER_CASES = "\n  ";

  private final Output out;
  private final byte[] text;
  final ValuePrinter values;
  final CallPrinter calls;

  InstructionPrinter(Output out, Module module) {
    this.out = out;
    this.text = module.text();
    this.values = new ValuePrinter(out, text);
    this.calls = new CallPrinter(out, values, module);
  }

  /** Writes it without indentation or a newline. */
  void print(Node node) {
    Op op = node.op();
    if (op == Op.DEBUG_RECORD) {
      debugRecord(node);
      return;
    }
    if (node.type() != Type.VOID) {
      values.value(node);
      out.put(" = ");
    }
    if (op == Op.CALL || op == Op.INVOKE || op == Op.CALLBR) {
      calls.call(node);
      destinations(node);
    } else if (op.form() == Op.Form.INTRINSIC
        || op.form() == Op.Form.LIBRARY
        || isLibraryCall(node)) {
      calls.operation(node);
    } else {
      out.put(op.spelling());
      FlagSpellings.write(out, node.flags());
      operands(node);
    }
    for (Attachment each = node.attachments(); each != null; each = each.next()) {
      out.put(", !").put(each.kind()).put(' ');
      values.metadata(each.node());
    }
  }

  private static boolean isLibraryCall(Node node) {
    Global callee = node.callee();
    return callee != null && !callee.isIntrinsic();
  }

  private void operands(Node node) {
    switch (node.op()) {
      case GEP -> {
        out.put(' ').put(node.elementType()).put(',');
        allTyped(node);
      }
      case PHI -> phi(node);
      case EXTRACT_VALUE, INSERT_VALUE -> field(node);
      case FNEG, FREEZE, SELECT, EXTRACT_ELEMENT, INSERT_ELEMENT, SHUFFLE_VECTOR, RESUME ->
          allTyped(node);
      case ALLOCA -> alloca(node);
      case LOAD, STORE, FENCE, CMPXCHG, ATOMIC_RMW -> access(node);
      case VA_ARG -> allTyped(node).putComma().put(node.type());
      case RET -> allTyped(node).put(node.operandCount() == 0 ? "void" : "");
      case BR -> {
        allTyped(node).put(node.operandCount() == 0 ? "" : ", ");
        labels(node, 0, node.successorCount());
      }
      case SWITCH -> cases(node);
      case INDIRECTBR -> {
        allTyped(node).put(", [");
        labels(node, 0, node.successorCount()).put(']');
      }
      case UNREACHABLE -> {}
      case LANDINGPAD -> landingPad(node);
      case CATCHPAD, CLEANUPPAD, CATCHSWITCH, CATCHRET, CLEANUPRET -> funclet(node);
      default -> arithmetic(node);
    }
  }

  private Output allTyped(Node node) {
    out.put(' ');
    values.typedOperands(node, 0, node.operandCount());
    return out;
  }

  private Output labels(Node node, int from, int to) {
    for (int i = from; i < to; i++) {
      out.put(i > from ? ", " : "");
      values.label(node.successor(i));
    }
    return out;
  }

  private void arithmetic(Node node) {
    Op op = node.op();
    if (op.form() == Op.Form.CAST) {
      allTyped(node).put(" to ").put(node.type());
      return;
    }
    if (op.form() != Op.Form.INSTRUCTION) {
      throw new IllegalArgumentException(op + " is not an instruction");
    }
    if (op.hasPredicate()) {
      out.put(' ').put(node.predicate().spelling());
    }
    out.put(' ');
    values.typed(node.operand(0));
    out.putComma();
    values.value(node.operand(1));
  }

  private void phi(Node node) {
    out.put(' ').put(node.type());
    for (int i = 0; i < node.operandCount(); i++) {
      out.put(i == 0 ? " [ " : ", [ ");
      values.value(node.operand(i));
      out.put(", %");
      values.name(node.incomingBlock(i));
      out.put(" ]");
    }
  }

  private void field(Node node) {
    int first = node.op() == Op.EXTRACT_VALUE ? 1 : 2;
    out.put(' ');
    values.typedOperands(node, 0, first);
    for (int i = first; i < node.operandCount(); i++) {
      out.putComma().putNumber(node.operand(i).bits().unsignedLong());
    }
  }

  private void alloca(Node node) {
    word(node.modifier());
    out.put(' ').put(node.elementType());
    Node count = node.operand(0);
    if (count.type() != Type.I32 || count.op() != Op.CONSTANT || count.bits().unsignedLong() != 1) {
      out.put(',');
      allTyped(node);
    }
    alignment(node);
    if (node.type() != Type.PTR) {
      out.put(", addrspace(").putNumber(node.type().addressSpace()).put(')');
    }
  }

  private void access(Node node) {
    Op op = node.op();
    Atomicity atomicity = node.atomicity();
    if (atomicity != null && op != Op.ATOMIC_RMW) {
      word(op == Op.LOAD || op == Op.STORE ? "atomic" : atomicity.operation());
    }
    word(node.has(Flags.VOLATILE) ? "volatile" : "");
    if (atomicity != null && op == Op.ATOMIC_RMW) {
      word(atomicity.operation());
    }
    if (op == Op.LOAD) {
      out.put(' ').put(node.type()).put(',');
    }
    if (op != Op.FENCE) {
      allTyped(node);
    }
    if (atomicity != null) {
      word(atomicity.scope().isEmpty() ? "" : "syncscope(" + atomicity.scope() + ")");
      word(Keyword.spelling(atomicity.ordering()));
      word(op == Op.CMPXCHG ? Keyword.spelling(atomicity.onFailure()) : "");
    }
    alignment(node);
  }

  private void word(String word) {
    if (!word.isEmpty()) {
      out.put(' ').put(word);
    }
  }

  private void alignment(Node node) {
    if (node.alignment() != 0) {
      out.put(", align ").putNumber(node.alignment());
    }
  }

  private void cases(Node node) {
    for (int i = 0; i < node.operandCount(); i++) {
      out.put(i == 0 ? " " : BEFORE_CASE);
      values.typed(node.operand(i));
      out.putComma();
      values.label(node.successor(i));
      out.put(i == 0 ? " [" : "");
    }
    out.put(AFTER_CASES).put(']');
  }

  private void destinations(Node call) {
    if (call.op() == Op.CALL) {
      return;
    }
    out.put(CONTINUED).put("to ");
    labels(call, 0, 1).put(call.op() == Op.INVOKE ? " unwind " : " [");
    labels(call, 1, call.successorCount()).put(call.op() == Op.INVOKE ? "" : "]");
  }

  private void landingPad(Node node) {
    out.put(' ').put(node.type());
    if (!node.modifier().isEmpty()) {
      out.put(CONTINUED).put(node.modifier());
    }
    for (int i = 0; i < node.operandCount(); i++) {
      out.put(CONTINUED).put(node.operand(i).type().isPointer() ? "catch " : "filter ");
      values.typed(node.operand(i));
    }
  }

  private void funclet(Node node) {
    Op op = node.op();
    int successors = node.successorCount();
    out.put(op == Op.CATCHRET || op == Op.CLEANUPRET ? " from " : " within ");
    values.value(node.operand(0));
    if (op == Op.CATCHRET) {
      out.put(" to ");
      labels(node, 0, 1);
    } else if (op == Op.CATCHPAD || op == Op.CLEANUPPAD) {
      out.put(" [");
      values.typedOperands(node, 1, node.operandCount());
      out.put(']');
    } else {
      int handlers = 0;
      if (op == Op.CATCHSWITCH) {
        handlers = node.modifier().equals(FuncletRules.UNWINDS) ? successors - 1 : successors;
        out.put(" [");
        labels(node, 0, handlers).put(']');
      }
      out.put(handlers == successors ? " unwind to caller" : " unwind ");
      labels(node, handlers, successors);
    }
  }

  private void debugRecord(Node node) {
    DebugRecord record = node.debugRecord();
    int from = record.start();
    for (int i = 0; i < record.valueCount(); i++) {
      copy(node, from, record.valueStart(i));
      Node original = record.value(i);
      Node value = original.current();
      boolean exists = value.id() < 0 || value.op() == Op.ARGUMENT || value.block() != null;
      values.value(
          exists && value.type() == original.type() ? value : Constants.poison(original.type()));
      from = record.valueEnd(i);
    }
    copy(node, from, record.end());
  }

  private void copy(Node node, int from, int to) {
    if (node.textEnd() > 0) {
      out.put(text, from, to);
    } else {
      out.putTokens(text, from, to);
    }
  }
}
