package dev.foldsmith.fuzz.generate;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * A few blocks with one way in and one way out, and some variables that phis carry through them.
 * Its edges are random, so it may be a diamond, a switch, a loop, or a tangle with several heads.
 */
final class Region {

  /** An edge, and the values that it carries. The first counts the backward jumps that are left. */
  private record Edge(String from, List<Term> values) {}

  private final Body body;
  private final Dice dice;
  private final List<String> labels = new ArrayList<>();
  private final List<List<Edge>> arrivals = new ArrayList<>();
  private final boolean loops;
  private List<Term> variables = new ArrayList<>();

  Region(Body body) {
    this.body = body;
    this.dice = body.dice;
    this.loops = !body.style.isProvable && dice.percent(35);
  }

  void write() {
    if (body.depth >= Body.MOST_DEPTH) {
      return;
    } else if (dice.percent(8)) {
      body.call(Type.VOID, "llvm.assume", condition());
      return;
    }
    for (int i = dice.of(2, 3, 3, 3, 4, 6); i > 0; i--) {
      labels.add(body.draft.name("b"));
      arrivals.add(new ArrayList<>());
    }
    variables.add(Term.of(Type.I8, dice.between(1, 4)));
    for (int i = dice.between(1, body.style.hasPressure ? 16 : 3); i > 0; i--) {
      Term found = dice.percent(50) ? body.find(type -> true) : null;
      variables.add(found != null ? found : body.operand(body.style.shaped(body.style.number())));
    }
    leave(-1);
    body.depth++;
    List<Runnable> phis = new ArrayList<>();
    for (int block = 0; block < labels.size() - 1; block++) {
      int values = body.scope.size();
      int places = body.places.size();
      phis.add(enter(block));
      fill();
      leave(block);
      body.scope.subList(values, body.scope.size()).clear();
      body.places.subList(places, body.places.size()).clear();
    }
    phis.add(enter(labels.size() - 1));
    body.depth--;
    phis.forEach(Runnable::run);
  }

  /** Starts a block. The result writes its phis, once all edges are known. */
  private Runnable enter(int block) {
    StringBuilder top = body.enter(labels.get(block));
    List<Edge> edges = arrivals.get(block);
    if (edges.isEmpty()) {
      // Nothing leads here. Backward jumps leave it alone, so it needs no phis.
      variables = variables.stream().map(each -> new Term(each.type(), "poison")).toList();
      return () -> {};
    }
    List<Term> phis =
        variables.stream().map(each -> new Term(each.type(), body.draft.name("%v"))).toList();
    variables = phis;
    body.scope.addAll(phis.subList(1, phis.size()));
    return () -> {
      for (int i = loops ? 0 : 1; i < phis.size(); i++) {
        Term phi = phis.get(i);
        List<String> inputs = new ArrayList<>();
        for (Edge edge : edges) {
          inputs.add("[" + edge.values().get(i).text() + ", %" + edge.from() + "]");
        }
        String flags = Instructions.spell(Instructions.someFlags(body, Op.PHI, phi.type()));
        top.append(
            "  %s = phi%s %s %s\n".formatted(phi.text(), flags, phi.type(), Term.list(inputs)));
      }
    };
  }

  private void fill() {
    body.statements(dice.below(body.style.isProvable ? 2 : 3));
    List<Term> next = new ArrayList<>(variables);
    for (int i = 1; i < next.size(); i++) {
      next.set(i, body.use(dice.percent(35) ? next.get(i) : body.operand(next.get(i).type())));
    }
    variables = next;
    if (!body.style.isProvable && dice.percent(25)) {
      body.unused().stream().reduce((earlier, later) -> later).ifPresent(body::observe);
    }
  }

  private void leave(int block) {
    List<Integer> entered =
        IntStream.rangeClosed(0, block).filter(i -> !arrivals.get(i).isEmpty()).boxed().toList();
    if (loops && !entered.isEmpty() && dice.percent(60)) {
      jumpBack(dice.among(entered), block + 1);
    } else if (block >= 0 && body.result != null && dice.percent(20)) {
      body.leave(body.result);
    } else if (block >= 0 && dice.percent(3)) {
      body.line("unreachable");
    } else if (block >= 0 && dice.percent(55)) {
      body.line("br " + edge(dice.percent(70) ? labels.size() - 1 : later(block)));
    } else if (dice.percent(75)) {
      body.line("br %s, %s, %s".formatted(condition(), edge(block + 1), edge(later(block + 1))));
    } else {
      choose(block);
    }
  }

  private void jumpBack(int to, int otherwise) {
    variables = new ArrayList<>(variables);
    variables.set(0, body.temporary(Type.I8, "add nsw " + variables.get(0) + ", -1"));
    Term again = body.temporary(Type.I1, "icmp sgt " + variables.get(0) + ", 0");
    if (dice.percent(30)) {
      again = body.temporary(Type.I1, "and " + again + ", " + condition().text());
    }
    body.line("br %s, %s, %s".formatted(again, edge(to), edge(otherwise)));
  }

  private void choose(int block) {
    Type type = body.style.integer();
    Term subject = defined(body.value(type));
    Bits base = body.draft.numbers.next(type);
    int spread = dice.of(0, 8, 40);
    Set<Bits> cases = new LinkedHashSet<>();
    for (int i = dice.of(1, 2, 3, 6, 20); i > 0; i--) {
      Bits number =
          spread == 0
              ? body.draft.numbers.next(type)
              : base.plus(base.constant(dice.below(spread)));
      cases.add(body.draft.numbers.favour(type, number));
    }
    StringBuilder text = new StringBuilder("switch " + subject + ", " + edge(block + 1) + " [");
    for (Bits number : cases) {
      text.append(" " + Term.of(type, number) + ", " + edge(later(block)));
    }
    body.line(text + " ]");
  }

  private int later(int block) {
    return dice.between(Math.min(block + 1, labels.size() - 1), labels.size() - 1);
  }

  private String edge(int to) {
    arrivals.get(to).add(new Edge(body.block(), variables));
    return "label %" + labels.get(to);
  }

  private Term condition() {
    return defined(body.use(new Operations(body).condition(Type.I1)));
  }

  /** A branch on poison is undefined, which a freeze puts off until a run takes a choice. */
  private Term defined(Term value) {
    return dice.percent(10) ? body.temporary(value.type(), "freeze " + value) : value;
  }
}
