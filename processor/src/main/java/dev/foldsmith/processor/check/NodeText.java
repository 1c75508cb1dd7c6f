package dev.foldsmith.processor.check;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.dsl.Flag;
import dev.foldsmith.processor.model.Algebra;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.text.IrWriter;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;

/** Prints the nodes of a witness as nested calls, much as a rule would name them. */
final class NodeText {
  private static final int MAX_DEPTH = 5;

  private final Function function;

  NodeText(Function function) {
    this.function = function;
  }

  String of(Node node) {
    return of(node, 0);
  }

  private String of(Node node, int depth) {
    if (node.op().form() == Op.Form.LEAF) {
      return leaf(node);
    } else if (depth == MAX_DEPTH) {
      return "...";
    }
    List<String> arguments = new ArrayList<>();
    if (node.op().hasPredicate()) {
      arguments.add(node.predicate().spelling());
    }
    operands(node).forEach(operand -> arguments.add(of(operand, depth + 1)));
    if (node.op().form() == Op.Form.CAST) {
      arguments.add(node.type().toString());
    } else if (node.op() == Op.GEP && node.elementType() != Type.I8) {
      arguments.add(node.elementType().toString());
    }
    return Algebra.name(node.op()) + flags(node) + "(" + String.join(", ", arguments) + ")";
  }

  private String leaf(Node node) {
    return node.op() == Op.ARGUMENT
        ? node.name()
        : IrWriter.toString(function, node).substring(node.type().toString().length() + 1);
  }

  private static String flags(Node node) {
    String words =
        Arrays.stream(Flag.values())
            .filter(flag -> node.has(flag.bit()))
            .map(flag -> flag.name().toLowerCase(Locale.ROOT))
            .collect(joining(" "));
    return words.isEmpty() ? "" : "{" + words + "}";
  }

  /** A text that is equal for equal graphs, whatever their nodes are called. */
  String fingerprint(Node... roots) {
    StringBuilder text = new StringBuilder();
    Map<Node, Integer> numbers = new HashMap<>();
    Deque<Node> pending = new ArrayDeque<>(List.of(roots));
    while (!pending.isEmpty()) {
      Node node = pending.remove();
      if (node.op().form() == Op.Form.LEAF) {
        text.append(node.type()).append(leaf(node));
      } else if (numbers.putIfAbsent(node, numbers.size()) != null) {
        text.append('#').append(numbers.get(node));
      } else {
        text.append(of(node, MAX_DEPTH - 1)).append(node.type());
        pending.addAll(operands(node));
      }
      text.append(';');
    }
    return text.toString();
  }

  private static List<Node> operands(Node node) {
    return IntStream.range(0, node.operandCount()).mapToObj(node::operand).toList();
  }
}
