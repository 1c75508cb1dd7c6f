package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Local;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * Interns instructions. Nine in ten differ from an earlier one only in their locals and
 * attachments, so the rest of their text is parsed and checked once.
 *
 * <p>This rests on {@link InstructionParser} asking nothing of a local but its type, and nothing of
 * the function but what {@link #isReusable} and {@link Template#returned} allow for. Any other
 * check belongs in {@link FlowChecker}.
 */
final class Templates {
  private static final Block[] NO_BLOCKS = {};

  private final ModuleIndex index;
  private final Lexer in;
  private final Locals locals;
  private final Operands operands;
  private final InstructionParser parser;
  private final Outline outline;
  private final TemplateTable table;

  /** For reading about this many bytes. */
  Templates(Parsers parsers, Locals locals, Operands operands, int size) {
    this.index = parsers.index;
    this.in = parsers.in;
    this.locals = locals;
    this.operands = operands;
    this.parser = new InstructionParser(parsers, locals, operands);
    this.outline = new Outline(parsers.index);
    this.table = new TemplateTable(size);
  }

  /**
   * Reads an instruction up to its first attachment.
   *
   * @param isNamed whether the current token is its name, and not its first word
   */
  Node instruction(boolean isNamed) {
    int start = in.start;
    int from = isNamed ? in.end : start;
    // Only the outline of a named instruction starts with a space.
    if (in.kind == Token.DEBUG_RECORD || !outline.scan(from) || isNamed != (in.text[from] == ' ')) {
      return parse(isNamed);
    }
    Template template = table.find(outline);
    if (template != null
        && (template.returned == null || template.returned == locals.function().returnType())) {
      Node node = instantiate(template);
      if (node != null) {
        return node;
      }
      in.rewind(start);
    }
    return learn(isNamed, start);
  }

  /** Null if the instruction may go on past its outline. */
  private @Nullable Node instantiate(Template template) {
    Outline outline = this.outline;
    Node[] values = operands.startWith(table.constants, template.operands, template.operandCount);
    Block[] blocks = template.blockCount == 0 ? NO_BLOCKS : new Block[template.blockCount];

    int[] holes = outline.holes;
    for (int hole = 0; hole < outline.holeCount; hole++) {
      int slot = table.holePlaces[template.holes + hole];
      int at = hole * Outline.PER_HOLE;
      in.restOnLocal(holes[at], holes[at + 1], holes[at + 2], holes[at + 3]);
      Type type = table.holeTypes[template.holes + hole];
      if (type == null) {
        blocks[slot] = locals.namedBlock();
      } else {
        values[slot] = locals.namedValue(type);
      }
    }
    in.rewind(outline.end);
    if (!isAtBoundary()) {
      return null;
    }
    if (!template.isRegular) {
      in.markIrregular();
    }
    return locals.function().create(template, values, template.operandCount, blocks);
  }

  /** Whether the token after the outline is one that no instruction would take as a part of it. */
  private boolean isAtBoundary() {
    int kind = in.kind;
    return outline.hasAttachments
        ? kind == Token.METADATA_NAME
        : kind == Token.LOCAL
            || in.keyword.op != null
            || kind == Token.LABEL
            || kind == '}'
            || kind == Token.DEBUG_RECORD
            || in.keyword.tail != null;
  }

  /** Parses an instruction, and keeps its template if the outline's guesses prove right. */
  private Node learn(boolean isNamed, int start) {
    locals.startLog();
    Node node = parse(isNamed);
    Local[] fillers = locals.loggedAt(outline);
    if (fillers != null && in.previousEnd == outline.end && isAtBoundary() && isReusable(node)) {
      table.add(outline, fillers, node, in.isRegularSince(start));
    }
    return node;
  }

  /** A {@code musttail} call depends on its function, and an undeclared intrinsic is made anew. */
  private boolean isReusable(Node node) {
    CallSite site = node.callSite();
    if (site == null) {
      return node.op() != Op.DEBUG_RECORD;
    }
    Global callee = site.callee();
    return site.tail() != CallSite.Tail.MUST_TAIL
        && (callee == null || !callee.isIntrinsic() || index.global(callee.name()) == callee);
  }

  private Node parse(boolean isNamed) {
    if (isNamed) {
      in.next();
      in.expect('=');
    }
    Node node = parser.instruction();
    if (in.kind == ',' && !in.isAfterComma() && node.op() != Op.DEBUG_RECORD) {
      in.next();
    }
    return node;
  }
}
