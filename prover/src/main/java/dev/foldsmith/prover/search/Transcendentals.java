package dev.foldsmith.prover.search;

import static dev.foldsmith.prover.smt.Sheet.call;

import dev.foldsmith.prover.smt.Sheet;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The real functions that arithmetic cannot define. Each call is a variable, tied to the others by
 * instances of the functions' laws, so that the query stays within polynomial arithmetic.
 */
final class Transcendentals {
  /** A point on the graph of a function. */
  private record Point(String x, String y) {}

  private final Sheet sheet;
  private final List<Point> exponentials = new ArrayList<>(List.of(new Point("0.0", "1.0")));
  private final Map<String, List<Point>> others = new HashMap<>();
  private final Map<String, String> logarithms = new HashMap<>();

  Transcendentals(Sheet sheet) {
    this.sheet = sheet;
  }

  String exp(String x) {
    String y = sheet.declare("Real");
    sheet.state(call(">", y, "0.0"));
    exponentials.add(new Point(sheet.define("Real", x), y));
    return y;
  }

  /** The natural logarithm, of which nothing is known unless the number is positive. */
  String log(String y) {
    return logarithms.computeIfAbsent(
        y,
        unused -> {
          String x = sheet.declare("Real");
          sheet.stateIf(call(">", y, "0.0"), call("=", exp(x), y));
          return x;
        });
  }

  /** A function of which nothing else is known. */
  String unknown(String function, String x) {
    String y = sheet.declare("Real");
    List<Point> graph = others.computeIfAbsent(function, unused -> new ArrayList<>());
    graph.forEach(point -> sheet.stateIf(call("=", point.x, x), call("=", point.y, y)));
    graph.add(new Point(x, y));
    return y;
  }

  /** States that exp takes sums to products, and nothing else to them, for all calls so far. */
  void stateLaws() {
    for (int i = 0; i < exponentials.size(); i++) {
      Point a = exponentials.get(i);
      for (Point b : exponentials.subList(0, i + 1)) {
        for (Point sum : exponentials) {
          sheet.state(
              call(
                  "=",
                  call("=", call("+", a.x, b.x), sum.x),
                  call("=", call("*", a.y, b.y), sum.y)));
        }
      }
    }
  }
}
