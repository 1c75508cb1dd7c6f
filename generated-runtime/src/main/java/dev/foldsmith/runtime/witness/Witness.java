package dev.foldsmith.runtime.witness;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.rules.NodeBuilder;
import dev.foldsmith.runtime.rules.Rewriter;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.RuleObserver;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.rules.Stages;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.Source;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A fresh copy of the function on which one case of a rule fires. It returns the root of the match.
 * Comments before it say what IR cannot, with words in hexadecimal:
 *
 * <pre>
 * ; input %x 18           a value of each argument; for an aggregate, of each scalar in it
 * ; assume ZEROS %x 7     what an analysis must answer for the guards to hold
 * ; expect ZEROS %and 7   what a fact then answers
 * ; request negated %mul  the request that the case rewrites away, and its subject
 * ; supply negated %x %n  the value of a request that the case makes
 * ; stage 4               where it fires, if not in IR: one of the {@link Stages}
 * ; illegal ADD i5        an operation that the target must lack
 * </pre>
 *
 * <p>What only the DAG has is written as calls: see {@link StandIns}.
 */
public final class Witness {
  public static final String FUNCTION = "witness";

  /** The callee of the calls that give a value a second use. */
  public static final String KEEP = "keep";

  /** What an analysis says of a node. */
  public record Answer(Analysis analysis, Node subject, Bits word) {}

  private final RuleCase rule;
  private final Function function;
  private final Map<String, Node> nodes = new HashMap<>();
  private final Map<Node, List<BigInteger>> inputs = new HashMap<>();
  private final List<Answer> assumptions = new ArrayList<>();
  private final Supplies supplies = new Supplies();
  private @Nullable Answer expected;
  private Supplies.@Nullable Request request;
  private final Set<String> illegal = new HashSet<>();
  private int stage = Stages.IR;

  public Witness(RuleCase rule) {
    this.rule = rule;
    function = IrReader.read(Source.of(rule.name(), rule.witness())).function(FUNCTION);
    function.arguments().forEach(argument -> nodes.put(argument.name(), argument));
    for (Node node : instructions()) {
      String name = node.name();
      nodes.put(name, StandIns.resolve(node, function));
    }
    rule.witness().lines().filter(line -> line.startsWith("; ")).forEach(this::read);
  }

  private void read(String comment) {
    List<String> words = List.of(comment.split(" "));
    switch (words.get(1)) {
      case "input" ->
          inputs.put(
              node(words.get(2)),
              words.stream().skip(3).map(word -> new BigInteger(word, 16)).toList());
      case "assume" -> assumptions.add(answer(words));
      case "expect" -> expected = answer(words);
      case "request" -> request = request(words);
      case "supply" -> supplies.add(request(words), node(words.get(4)));
      case "stage" -> stage = Integer.parseInt(words.get(2));
      case "illegal" -> illegal.add(words.get(2) + " " + words.get(3));
      default -> {}
    }
  }

  private Supplies.Request request(List<String> words) {
    String subject = words.get(3);
    return new Supplies.Request(
        words.get(2), subject.startsWith("%") ? node(subject) : constantOperand());
  }

  /** The subject of a request that is about a constant, which has no name to find it by. */
  private Node constantOperand() {
    Node root = result();
    // Of a negation's two constants, the first is the zero.
    return root.op() == Op.SUB ? root.operand(1) : root.operand(0);
  }

  private Answer answer(List<String> words) {
    Analysis analysis = Analysis.valueOf(words.get(2));
    Node subject = node(words.get(3));
    int width = analysis.nothing(asNumber(subject.type())).width();
    return new Answer(analysis, subject, Bits.of(width, new BigInteger(words.get(4), 16)));
  }

  /** The type as analyses see it, to which a pointer is its address. */
  public static Type asNumber(Type type) {
    return type.isPointer() ? Type.I64 : type;
  }

  private Node node(String local) {
    return Objects.requireNonNull(nodes.get(local.substring(1)), local);
  }

  /** Whether it fires in IR, so that it can be printed and read again. */
  public boolean isIr() {
    return stage == Stages.IR;
  }

  public Function function() {
    return function;
  }

  /** The instructions that it has now, in order. */
  public List<Node> instructions() {
    List<Node> all = new ArrayList<>();
    for (Node node = function.entry().first(); node != null; node = node.next()) {
      all.add(node);
    }
    return all;
  }

  /** What it returns now: at first, the root of the match. */
  public Node result() {
    return function.entry().terminator().operand(0);
  }

  /** The scalars of the solver's value for an argument. */
  public List<BigInteger> input(Node argument) {
    return inputs.getOrDefault(argument, List.of());
  }

  public List<Answer> assumptions() {
    return assumptions;
  }

  /** What a fact says of the root; null for a fold. */
  public @Nullable Answer expected() {
    return expected;
  }

  /** Analyses that give the assumed answers, and otherwise ask the packs. */
  public Facts facts(RuleSet rules) {
    Facts facts = new Facts(function, rules.packs());
    assumptions.forEach(each -> facts.assume(each.analysis(), each.subject(), each.word()));
    if (!isIr()) {
      facts.setLegality((op, result, operand) -> !illegal.contains(op + " " + operand));
      facts.setSelected(stage == Stages.SELECT ? result() : null);
    }
    return facts;
  }

  /** Offers the root to the folds once, and returns the replacement without putting it in place. */
  public @Nullable Node fold(RuleSet rules, RuleObserver observer) {
    NodeBuilder builder = new NodeBuilder(function);
    boolean mayBuild = rule.kind() != RuleCase.Kind.SIMPLIFICATION;
    RuleSet helped = supplies.isEmpty() ? rules : rules.plus(supplies);
    Rewriter rewriter =
        new Rewriter(helped, facts(rules), builder, mayBuild, Long.MAX_VALUE, observer);
    rewriter.enter(stage);
    Node replacement = rewriter.fold(result());
    return request != null && rewriter.canSupply(request.name(), request.subject())
        ? rewriter.supply(request.name(), request.subject())
        : replacement;
  }
}
