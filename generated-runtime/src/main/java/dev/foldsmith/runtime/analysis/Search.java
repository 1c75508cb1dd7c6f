package dev.foldsmith.runtime.analysis;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Watch;
import dev.foldsmith.runtime.number.Bits;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Works out an answer from what a value is computed from, for both views of {@link Facts}. */
final class Search {
  /** How many operations deep a question may look. */
  static final int MAX_DEPTH = 6;

  private final Function function;
  private final FactSource[] sources;
  private final Facts strict;
  private final Memo memo;
  private final PhiFacts phis;

  /** The function's revision when the memo was last emptied. */
  private int revision;

  private @Nullable Conditions conditions;

  /** The conditions, unless the question is about a value at another time. */
  private @Nullable Conditions here;

  /** The era of the answers that ignore the conditions. */
  private int elsewhere;

  private boolean stopsAtPhis;
  private @Nullable Map<Node, Map<Analysis, Bits>> assumed;

  Search(Function function, FactSource[] sources, Facts strict) {
    this.function = function;
    this.sources = sources;
    this.strict = strict;
    this.memo = new Memo(function.nodeCount());
    this.phis = new PhiFacts(function, this, memo);
    forget();
  }

  Bits answer(Analysis analysis, Node node, Facts view) {
    if (node.id() < 0) {
      return ConstantFacts.answer(analysis, node, asNumber(node.type()), function);
    } else if (revision != function.revision()) {
      forget();
    }
    Bits known = memo.recall(node, analysis, view);
    return known != null ? known : workOut(analysis, node, view);
  }

  Bits answerAnywhere(Analysis analysis, Node node, Facts view) {
    catchUp();
    int era = memo.era;
    memo.era = elsewhere;
    here = null;
    Bits answer = answer(analysis, node, view);
    here = conditions;
    memo.era = era;
    return answer;
  }

  /** An answer about an input of a phi, in an era that the caller has chosen. */
  Bits answerEarlier(Analysis analysis, Node input) {
    Conditions outer = here;
    here = null;
    Bits answer = answer(analysis, input, strict);
    here = outer;
    return answer;
  }

  private Bits workOut(Analysis analysis, Node node, Facts view) {
    Type type = asNumber(node.type());
    Bits given = assumed == null ? null : assumed.getOrDefault(node, Map.of()).get(analysis);
    if (given != null) {
      return given;
    } else if (phis.isOpen(node)) {
      return phis.ofEarlierValues(analysis, type);
    }
    Watch.watch(node, function);
    Bits answer = Annotations.answer(analysis, node, type, function);
    if (memo.depth >= MAX_DEPTH) {
      memo.meetLimit();
      return answer;
    }
    int outer = memo.open();
    boolean isOpaque = isOpaque(node);
    if (here != null && here.mayMention(node)) {
      answer = here.improve(analysis, node, answer, type, function);
    } else if (isOpaque) {
      memo.close(outer, Memo.ANY_DEPTH, node, analysis, view, answer);
      return answer;
    }
    if (!isOpaque && !(analysis.answer() == Analysis.Answer.TRUTH && answer.isTrue())) {
      answer =
          node.op() == Op.PHI
              ? analysis.both(answer, phis.ofInputs(analysis, node, type))
              : fromOperands(analysis, node, answer, type, view);
    }
    if (analysis != Analysis.ZEROS && analysis != Analysis.ONES) {
      answer = Implications.improve(analysis, node, answer, view);
    }
    memo.close(outer, Memo.BEFORE_LIMIT, node, analysis, view, answer);
    return answer;
  }

  /** Whether nothing about its value follows from its operands. */
  private boolean isOpaque(Node node) {
    Op op = node.op();
    return op == Op.ARGUMENT
        || op == Op.LOAD
        || op == Op.ALLOCA
        || (op == Op.PHI && stopsAtPhis)
        || (op == Op.CALL && !LaneFacts.isReduction(node));
  }

  private Bits fromOperands(Analysis analysis, Node node, Bits soFar, Type type, Facts view) {
    Bits answer = soFar;
    Op op = node.op();
    memo.depth++;
    if (analysis.isDefinedness() && Definedness.follows(analysis, node, strict)) {
      answer = Bits.TRUE;
    } else if (LaneFacts.concern(node)) {
      answer = analysis.both(answer, LaneFacts.answer(analysis, node, type, view));
    } else {
      if (analysis == Analysis.ZEROS && (op == Op.GEP || op == Op.PTRTOINT)) {
        answer = answer.or(AddressFacts.zeros(node, answer, view));
      }
      for (FactSource source : sources) {
        answer = source.improve(analysis, node, answer, op == Op.FREEZE ? strict : view);
      }
    }
    memo.depth--;
    return answer;
  }

  /** The type, with an integer in the place of a pointer. */
  Type asNumber(Type type) {
    return type.width() == 0 ? asAddress(type) : type;
  }

  private Type asAddress(Type type) {
    return type.scalar().isPointer()
        ? Type.integer(function.module().dataLayout().pointerWidth(type))
        : type;
  }

  void dependOnView() {
    memo.dependOnView();
  }

  List<Node> takeChangedPhis() {
    catchUp();
    return phis.takeChanged();
  }

  void assume(Analysis analysis, Node node, Bits answer) {
    if (assumed == null) {
      assumed = new HashMap<>();
    }
    assumed.computeIfAbsent(node, unused -> new EnumMap<>(Analysis.class)).put(analysis, answer);
    forget();
  }

  void setConditions(@Nullable Conditions conditions) {
    this.conditions = conditions;
    here = conditions;
    forget();
  }

  void lookNearby(int levels) {
    memo.depth = MAX_DEPTH - levels;
    stopsAtPhis = true;
    forget();
  }

  void moveTo(Node instruction, @Nullable Block successor) {
    catchUp();
    if (conditions != null && conditions.moveTo(instruction, successor)) {
      memo.era = memo.newEra();
    }
  }

  private void catchUp() {
    if (revision != function.revision()) {
      forget();
    }
  }

  void forget() {
    revision = function.revision();
    elsewhere = memo.newEra();
    memo.era = memo.newEra();
    phis.forget();
    if (conditions != null) {
      conditions.forget();
    }
  }
}
