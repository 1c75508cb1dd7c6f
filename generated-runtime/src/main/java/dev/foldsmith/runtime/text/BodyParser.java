package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.validity.FlowChecker;
import dev.foldsmith.runtime.validity.GlobalRules;
import dev.foldsmith.runtime.validity.MetadataRules;
import dev.foldsmith.runtime.validity.Violation;
import java.util.List;

/** Reads and checks the bodies of a module's functions, for the use of one thread. */
final class BodyParser {
  private final Parsers parsers;
  private final Lexer in;
  private final Locals locals;
  private final Operands operands;
  private final InstructionParser instructions;

  BodyParser(ModuleIndex index) {
    this.parsers = new Parsers(index);
    this.in = parsers.in;
    this.locals = new Locals(parsers);
    this.operands = new Operands(locals);
    this.instructions = new InstructionParser(parsers, locals, operands);
  }

  Function parse(Definition definition) {
    String fault = parsers.index.isSound ? GlobalRules.ofFunction(definition.global()) : null;
    if (fault != null) {
      throw in.error(definition.global().position(), fault);
    }
    Function function = new Function(definition.global());
    locals.start(function, definition.end() - definition.bodyStart());
    operands.clear();
    List<Node> arguments = function.arguments();
    for (int i = 0; i < arguments.size(); i++) {
      if (definition.argumentNames()[i] >= 0) {
        in.seek(definition.argumentNames()[i]);
        locals.takeName();
      }
      locals.define(arguments.get(i));
    }
    in.seek(definition.bodyStart());

    do {
      block();
    } while (!isAtEnd());
    locals.requireAllDefined();
    try {
      FlowChecker.check(function, parsers.index.isSound);
    } catch (Violation violation) {
      throw in.error(definition.bodyStart(), violation);
    }
    return function;
  }

  private boolean isAtEnd() {
    if (in.kind == Token.LABEL || in.kind == '}') {
      return in.kind == '}';
    }
    boolean ordered = false;
    while (ModuleParser.skipUseListOrder(in)) {
      ordered = true;
    }
    if (in.kind == Token.END || (ordered && in.kind != '}') || in.keyword == Keyword.DEFINE) {
      throw in.expected("'}'");
    }
    return in.kind == '}';
  }

  private void block() {
    int position = in.kind == Token.LABEL ? in.start : -1;
    if (position >= 0) {
      locals.takeName();
      in.next();
    }
    Block block = locals.defineBlock();
    block.setPosition(position);
    Node last;
    do {
      last = block.append(instruction());
    } while (!last.isTerminator());
  }

  private Node instruction() {
    int start = in.start;
    if (in.kind == Token.LOCAL) {
      locals.takeName();
      in.next();
      in.expect('=');
    } else if (in.kind == '}' || in.kind == Token.LABEL) {
      throw in.error("a block must end with a terminator, such as 'ret' or 'br'");
    }
    Node node = instructions.instruction();
    if (node.op() != Op.DEBUG_RECORD && (in.kind == ',' || in.text[in.previousEnd - 1] == ',')) {
      node.setAttachments(parsers.metadata.attachments());
      String fault =
          parsers.index.isSound ? MetadataRules.fault(node, parsers.index.hasDebugNodes) : null;
      if (fault != null) {
        throw in.error(start, fault);
      }
    }
    boolean copyable = in.isRegularSince(start);
    if (node.type() != Type.VOID) {
      copyable &= locals.hasTakenName();
      locals.define(node);
    } else if (locals.hasTakenName()) {
      throw in.error(start, "this instruction has no value to name");
    }
    node.setPosition(start);
    node.setTextEnd(copyable ? in.previousEnd : 0);
    return node;
  }
}
