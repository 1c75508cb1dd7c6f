package dev.foldsmith.runtime.dag.inspect;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Writes a DAG as text, in which node 7 is {@code t7}. It is for reading, and nothing parses it.
 */
public final class DagPrinter {
  /** In the order of their bits in {@link Flags}. */
  private static final List<String> FLAGS =
      List.of(
          "nuw",
          "nsw",
          "exact",
          "disjoint",
          "nneg",
          "samesign",
          "inbounds",
          "nusw",
          "zero_poison",
          "min_poison",
          "nnan",
          "ninf",
          "nsz",
          "arcp",
          "contract",
          "afn",
          "reassoc",
          "volatile",
          "atomic",
          "errno");

  private DagPrinter() {}

  public static String text(Function function) {
    StringBuilder text = new StringBuilder("dag ").append(function.global()).append('(');
    for (Node argument : function.arguments()) {
      text.append(argument.id() > 0 ? ", " : "").append(name(argument)).append(": ");
      text.append(argument.type());
    }
    text.append(") {\n");
    for (Block block : function.blocks()) {
      text.append(name(block)).append(":\n");
      String chain = "entry";
      for (Node node = block.first(); node != null; node = node.next()) {
        text.append("  ").append(line(node));
        if (node.isChained()) {
          text.append(" ; after ").append(chain);
          chain = name(node);
        }
        text.append('\n');
      }
    }
    return text.append("}\n").toString();
  }

  /** A node with its operands, on one line. */
  public static String line(Node node) {
    StringBuilder text = new StringBuilder(name(node));
    text.append(node.type() == Type.VOID ? "" : ": " + node.type()).append(" = ");
    text.append(node.op() == Op.MACHINE ? "machine " + node.opcode().name() : node.op().spelling());
    for (int bit = 0; bit < FLAGS.size(); bit++) {
      text.append(node.has(1 << bit) ? " " + FLAGS.get(bit) : "");
    }
    text.append(node.has(Flags.STRICT_EXCEPTIONS) ? " strict" : "");
    text.append(node.op().hasPredicate() ? " " + node.predicate().spelling() : "");
    List<String> operands = new ArrayList<>();
    if (node.op() == Op.ALLOCA) {
      operands.add(node.elementType().toString());
    }
    for (int i = 0; i < node.operandCount(); i++) {
      String value = name(node.operand(i));
      operands.add(node.op() == Op.PHI ? value + " from " + name(node.incomingBlock(i)) : value);
    }
    for (int i = 0; node.isTerminator() && i < node.successorCount(); i++) {
      operands.add(name(node.successor(i)));
    }
    return text.append(operands.isEmpty() ? "" : " ")
        .append(String.join(", ", operands))
        .toString();
  }

  static String name(Block block) {
    return block.isNamed() ? block.toString() : "b" + block.index();
  }

  /** How a value is written as an operand. */
  public static String name(Node value) {
    if (value.id() >= 0) {
      return "t" + value.id();
    }
    return switch (value.op()) {
      case CONSTANT -> number(value.type().scalar(), value.bits());
      case GLOBAL -> value.global().toString();
      case COMPOSITE -> {
        List<String> members = new ArrayList<>();
        for (int i = 0; i < value.operandCount(); i++) {
          members.add(name(value.operand(i)));
        }
        yield "<" + String.join(", ", members) + ">";
      }
      case OPAQUE -> value.opaque().kind().name().toLowerCase(Locale.ROOT);
      default -> value.op().spelling();
    };
  }

  private static String number(Type type, Bits bits) {
    if (type.isFloat()) {
      return Double.toString(type.format().toDouble(bits));
    }
    return type == Type.I1 ? Boolean.toString(bits.isTrue()) : bits.signedValue().toString();
  }
}
