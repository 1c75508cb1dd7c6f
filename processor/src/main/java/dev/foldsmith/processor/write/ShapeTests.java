package dev.foldsmith.processor.write;

import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.Exprs;
import dev.foldsmith.processor.model.TypeSets;
import dev.foldsmith.prover.claim.Chains;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.rules.Question;
import dev.foldsmith.runtime.rules.Shapes;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.ToIntFunction;

/**
 * Works out the {@link Shapes} of a fold: for each order of its commutative operands, the answers
 * without which its matcher would fail. A test that is left out only costs time.
 */
final class ShapeTests {
  /** Only so many nodes are followed in both orders, as each doubles the number of shapes. */
  private static final int MAX_COMMUTED = 4;

  private static final int NO = 1;
  private static final int YES = 2;

  private record Place(Expr pattern, int path) {}

  private final Case source;
  private final ToIntFunction<Op> indexOf;

  private final int stages;

  // These are slow to work out, and the same in every order.
  private final Map<Expr, List<Predicate>> possible = new HashMap<>();
  private final Map<Expr, Boolean> needsBothOrders = new HashMap<>();

  private final SortedMap<Integer, Integer> tests = new TreeMap<>();
  private final Map<Expr, Integer> paths = new HashMap<>();
  private final Queue<Place> waiting = new ArrayDeque<>();
  private int commuted;

  /** A bit for each commutative node, in the order met, that is read the other way round. */
  private int reversals;

  private ShapeTests(Case source, ToIntFunction<Op> indexOf) {
    this.source = source;
    this.indexOf = indexOf;
    stages = source.stages();
  }

  /** The text of each shape. {@code indexOf} numbers the operations. */
  static List<String> spell(int fold, Case source, ToIntFunction<Op> indexOf) {
    return new ShapeTests(source, indexOf).spellEachOrder(fold);
  }

  private List<String> spellEachOrder(int fold) {
    Set<String> shapes = new LinkedHashSet<>();
    findTests();
    shapes.add(Shapes.spell(fold, tests));
    int orders = 1 << commuted;
    for (reversals = 1; reversals < orders; reversals++) {
      findTests();
      shapes.add(Shapes.spell(fold, tests));
    }
    return List.copyOf(shapes);
  }

  private void findTests() {
    tests.clear();
    paths.clear();
    commuted = 0;
    accept(Question.STAGE, Question.ROOT, 0, stages);
    waiting.add(new Place(source.entry(), Question.ROOT));
    while (!waiting.isEmpty()) {
      visit(waiting.remove());
    }
    source.claim().guards().stream()
        .flatMap(guard -> guard.conjuncts().stream())
        .forEach(this::guard);
  }

  private void visit(Place place) {
    Expr pattern = place.pattern();
    int path = place.path();
    Integer first = pattern instanceof Expr.Static ? null : paths.get(pattern);
    if (first != null) {
      accept(Question.SAME, Math.max(path, first), Math.min(path, first), YES);
      return;
    }
    paths.put(pattern, path);
    if (path != Question.ROOT && !(pattern instanceof Expr.Variable)) {
      accept(Question.OPERATION, path, 0, indexOf.applyAsInt(operationOf(pattern)));
    }
    if (pattern instanceof Expr.IntLiteral literal) {
      literal(literal, path);
    } else if (pattern instanceof Expr.Operation node) {
      operation(node, path);
    }
    boolean isComparison = pattern instanceof Expr.Operation node && node.predicate() != null;
    if (Integer.bitCount(lanes(pattern)) == 1
        && !isComparison
        && !(pattern instanceof Expr.Static)) {
      accept(Question.LANE, path, 0, lanes(pattern));
    }
  }

  private static Op operationOf(Expr pattern) {
    if (pattern instanceof Expr.Operation node) {
      return Matcher.underlying(node.op());
    } else if (pattern instanceof Expr.Nested tree) {
      return tree.op();
    }
    return pattern instanceof Expr.Static
        ? Op.CONSTANT
        : pattern instanceof Expr.Poison ? Op.POISON : Op.UNDEF;
  }

  /** A literal is cut to the width of its type, so it may be several numbers. */
  private void literal(Expr.IntLiteral literal, int path) {
    List<Type> types = TypeSets.candidates(literal.type());
    if (!types.isEmpty() && types.stream().allMatch(Type::isInteger)) {
      int answers = 0;
      for (Type type : types) {
        answers |= 1 << Question.literalOf(Bits.of(type.width(), literal.value()));
      }
      accept(Question.LITERAL, path, 0, answers);
    }
  }

  private void operation(Expr.Operation node, int path) {
    for (int left = Exprs.fixedFlags(node); left != 0; left &= left - 1) {
      flag(node, path, Integer.lowestOneBit(left), YES);
    }
    List<Expr> operands = Chains.values(node);
    if (path == Question.ROOT && !operands.isEmpty()) {
      int typed = node.op() == Op.SELECT ? 1 : 0;
      accept(Question.LANE, Question.step(path, typed), 0, lanes(operands.get(typed)));
    }
    boolean commutes =
        needsBothOrders.computeIfAbsent(node, unused -> Symmetry.needsBothOrders(source, node));
    if (Question.step(path, 0) >= Question.PATHS || (commutes && commuted == MAX_COMMUTED)) {
      return;
    }
    boolean isReversed = commutes && (reversals >> commuted++ & 1) != 0;
    if (node.predicate() != null && node.op().hasPredicate()) {
      accept(Question.PREDICATE, path, 0, predicates(node, isReversed));
    }
    boolean isView = node.op().form() == Op.Form.VIEW && node.op() != Op.PLAIN_STORE;
    for (int i = 0; i < Math.min(operands.size(), isView ? 1 : Question.OFFSET); i++) {
      int step = isReversed && i < 2 ? 1 - i : i;
      waiting.add(new Place(operands.get(i), Question.step(path, step)));
    }
    if (Matcher.underlying(node.op()) == Op.GEP) {
      waiting.add(new Place(operands.get(1), Question.step(path, Question.OFFSET)));
    }
  }

  private int predicates(Expr.Operation node, boolean isReversed) {
    return possible.computeIfAbsent(node, unused -> PossiblePredicates.of(source, node)).stream()
        .mapToInt(each -> 1 << (isReversed ? each.swapped() : each).code().unsignedLong())
        .sum();
  }

  private static int lanes(Expr pattern) {
    int numbers = 1 << Question.WORD | 1 << Question.OTHER;
    List<Type> types = TypeSets.candidates(pattern.type());
    return types.isEmpty()
        ? numbers
        : types.stream()
            .mapToInt(Question::laneOf)
            .map(lane -> lane == Question.WORD ? numbers : 1 << lane)
            .reduce(0, (one, other) -> one | other);
  }

  private void guard(Expr.Static guard) {
    boolean isDenied =
        guard instanceof Expr.Computed computed
            && computed.computation().toString().equals("Word.not");
    Expr.Static test = isDenied ? ((Expr.Computed) guard).arguments().get(0) : guard;
    int answer = isDenied ? NO : YES;
    if (test instanceof Expr.HasFlag has
        && has.subject() instanceof Expr.Operation node
        && Integer.bitCount(has.flag()) == 1
        && paths.get(node) != null) {
      flag(node, paths.get(node), has.flag(), answer);
    } else if (test instanceof Expr.Hint hint
        && hint.kind() == Expr.Hint.Kind.ONE_USE
        && !WordCode.countsUsesOfRoot(hint, source)
        && paths.get(hint.subject()) != null) {
      accept(Question.ONE_USE, paths.get(hint.subject()), 0, answer);
    }
  }

  private void flag(Expr.Operation node, int path, int flag, int answer) {
    if ((flag & node.op().allowedFlags()) != 0) {
      accept(Question.FLAG, path, Integer.numberOfTrailingZeros(flag), answer);
    }
  }

  private void accept(int kind, int path, int detail, int answers) {
    tests.merge(Question.code(kind, path, detail), answers, (one, other) -> one & other);
  }
}
