package dev.foldsmith.cli;

import dev.foldsmith.runtime.dag.inspect.DagPrinter;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.text.IrWriter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/**
 * The few lines of IR or of a DAG that a trace shows, under a label. Each line starts with a
 * newline.
 */
enum Listing {
  IR,
  DAG;

  private static final int LABEL_WIDTH = 8;

  static String of(String label, List<String> lines) {
    StringBuilder text = new StringBuilder();
    for (String line : lines) {
      String margin = text.length() == 0 ? label : "";
      text.append("\n  ").append(margin).append(" ".repeat(LABEL_WIDTH - margin.length()));
      text.append(line);
    }
    return text.toString();
  }

  /** The root and the instructions nearest to it, as many as a match of this size can have. */
  String ofMatch(String label, Node root, int size) {
    List<Node> shown = new ArrayList<>(List.of(root));
    for (int next = 0; next < shown.size(); next++) {
      Node node = shown.get(next);
      for (int i = 0; i < node.operandCount() && shown.size() < size; i++) {
        Node operand = node.operand(i);
        boolean matchable =
            operand.op().signature() != Signature.IRREGULAR || operand.op() == Op.GEP;
        if (matchable && !shown.contains(operand)) {
          shown.add(operand);
        }
      }
    }
    Collections.reverse(shown);
    return of(label, lines(root, shown));
  }

  String ofReplacement(String label, Node root, Node replacement, List<Node> built) {
    List<Node> shown = new ArrayList<>(built);
    shown.remove(replacement);
    shown.add(replacement);
    return of(label, lines(root, shown));
  }

  private List<String> lines(Node root, List<Node> nodes) {
    Function function = Objects.requireNonNull(root.block()).function();
    return nodes.stream()
        .map(node -> this == IR ? IrWriter.toString(function, node) : DagPrinter.line(node))
        .toList();
  }
}
