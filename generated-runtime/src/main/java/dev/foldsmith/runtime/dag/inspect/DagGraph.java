package dev.foldsmith.runtime.dag.inspect;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;

/** Draws a DAG for Graphviz: a box around each block, chains in blue and branches in grey. */
public final class DagGraph {
  private DagGraph() {}

  public static String dot(Function function) {
    String title = quote(function.global().toString());
    StringBuilder nodes = new StringBuilder("digraph " + title + " {\n  label=" + title + ";\n");
    nodes.append("  node [shape=box, fontname=monospace];\n");
    StringBuilder edges = new StringBuilder();
    for (Node argument : function.arguments()) {
      String name = DagPrinter.name(argument);
      nodes.append("  " + name + " [shape=oval, label=" + quote(name + ": " + argument.type()));
      nodes.append("];\n");
    }
    for (Block block : function.blocks()) {
      String chain = "entry" + block.index();
      nodes.append("  subgraph cluster" + block.index() + " {\n");
      nodes.append("    label=" + quote(DagPrinter.name(block)) + ";\n");
      nodes.append("    " + chain + " [shape=oval, label=entry];\n");
      for (Node node = block.first(); node != null; node = node.next()) {
        String name = DagPrinter.name(node);
        nodes.append("    " + name + " [label=" + quote(DagPrinter.line(node)) + "];\n");
        addEdges(node, edges);
        if (node.isChained()) {
          edges.append("  " + chain + " -> " + name + " [color=blue, style=dashed];\n");
          chain = name;
        }
      }
      nodes.append("  }\n");
    }
    return nodes.append(edges).append("}\n").toString();
  }

  private static void addEdges(Node node, StringBuilder edges) {
    String name = DagPrinter.name(node);
    for (int i = 0; i < node.operandCount(); i++) {
      if (node.operand(i).id() >= 0) {
        edges.append("  " + DagPrinter.name(node.operand(i)) + " -> " + name + ";\n");
      }
    }
    for (int i = 0; node.isTerminator() && i < node.successorCount(); i++) {
      edges.append("  " + name + " -> entry" + node.successor(i).index() + " [color=grey];\n");
    }
  }

  /** Graphviz reads backslash escapes and HTML entities even between quotes. */
  private static String quote(String text) {
    return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"").replace("&", "&amp;") + '"';
  }
}
