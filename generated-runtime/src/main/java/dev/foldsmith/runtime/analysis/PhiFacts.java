package dev.foldsmith.runtime.analysis;

import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FpClasses;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the inputs of a phi have in common. That is the same at every place and every depth, so the
 * users of a phi cannot tell that its inputs have changed unless one of these answers has.
 */
@SuppressWarnings("EnumOrdinal") // Ordinals only index a table that is filled at run time.
final class PhiFacts {
  /** A phi fans out and may close a loop, so its inputs count as this deep. */
  private static final int INPUT_DEPTH = Search.MAX_DEPTH - 2;

  private static final int MAX_INPUTS = 64;
  private static final int MAX_GUESSES = 3;
  private static final Analysis[] ANALYSES = Analysis.values();

  /** The answers that were last given about one phi. */
  private static final class Told {
    final Node phi;
    final @Nullable Bits[] answers = new Bits[ANALYSES.length];

    /** The memo's era for its inputs. An older one than {@link #forgotten} may be out of date. */
    int era;

    /** A bit for each analysis that has been answered in that era. */
    int current;

    boolean hasChanged;

    Told(Node phi) {
      this.phi = phi;
    }
  }

  private final Function function;
  private final Search search;
  private final Memo memo;
  private final List<Told> all = new ArrayList<>();
  private @Nullable Told[] byId = {};
  private int forgotten;

  /** The phi whose inputs are being searched. */
  private @Nullable Node open;

  /** While its zeros are being shown by induction, those supposed of its earlier values. */
  private @Nullable Bits supposed;

  private boolean usedSupposition;

  PhiFacts(Function function, Search search, Memo memo) {
    this.function = function;
    this.search = search;
    this.memo = memo;
  }

  void forget() {
    forgotten = memo.newEra();
  }

  /** Whether the search has come round a loop to the phi that it started from. */
  boolean isOpen(Node node) {
    return node == open;
  }

  /** The answer about a phi that {@link #isOpen}. */
  Bits ofEarlierValues(Analysis analysis, Type type) {
    usedSupposition = true;
    return analysis == Analysis.ZEROS && supposed != null ? supposed : analysis.nothing(type);
  }

  /** {@code type} is the phi's, with an integer in the place of a pointer. */
  Bits ofInputs(Analysis analysis, Node phi, Type type) {
    if (open == null) {
      return tell(toldOf(phi), analysis, type);
    }
    memo.depth++;
    Bits answer = ofEveryInput(analysis, phi, type);
    memo.depth--;
    return answer;
  }

  /** The phis of which some answer that has been given no longer stands, since the last call. */
  List<Node> takeChanged() {
    List<Node> changed = new ArrayList<>();
    for (int i = 0; i < all.size(); i++) {
      Told told = all.get(i);
      for (int k = 0; k < ANALYSES.length && !told.phi.isErased(); k++) {
        if (told.answers[k] != null) {
          tell(told, ANALYSES[k], search.asNumber(told.phi.type()));
        }
      }
      if (told.hasChanged) {
        told.hasChanged = false;
        changed.add(told.phi);
      }
    }
    return changed;
  }

  private Told toldOf(Node phi) {
    if (phi.id() >= byId.length) {
      byId = Arrays.copyOf(byId, function.nodeCount() + function.nodeCount() / 4);
    }
    Told told = byId[phi.id()];
    if (told == null) {
      told = new Told(phi);
      byId[phi.id()] = told;
      all.add(told);
    }
    return told;
  }

  private Bits tell(Told told, Analysis analysis, Type type) {
    if (told.era < forgotten) {
      told.era = memo.newEra();
      told.current = 0;
    }
    Bits last = told.answers[analysis.ordinal()];
    if (last != null && (told.current >> analysis.ordinal() & 1) != 0) {
      return last;
    }
    int outer = memo.open();
    int depth = memo.depth;
    int era = memo.era;
    open = told.phi;
    memo.depth = INPUT_DEPTH;
    memo.era = told.era;
    Bits answer =
        analysis == Analysis.ZEROS && type == told.phi.type()
            ? zerosByInduction(told.phi, type)
            : ofEveryInput(analysis, told.phi, type);
    open = null;
    memo.era = era;
    memo.depth = depth;
    memo.resume(outer);
    told.hasChanged |= last != null && !last.equals(answer);
    told.answers[analysis.ordinal()] = answer;
    told.current |= 1 << analysis.ordinal();
    return answer;
  }

  /**
   * Zeros that each input has so long as all earlier values of the phi had them. The first guess is
   * every bit, and later ones keep only the sign and the lowest, which a loop is likely to
   * preserve.
   */
  private Bits zerosByInduction(Node phi, Type type) {
    Bits nothing = Analysis.ZEROS.nothing(type);
    Bits guess = nothing.not();
    for (int round = 1; ; round++) {
      supposed = guess;
      usedSupposition = false;
      memo.era = memo.newEra();
      Bits zeros = ofEveryInput(Analysis.ZEROS, phi, type);
      if (!usedSupposition || guess.isSubsetOf(zeros).isTrue() || !zeros.isTrue()) {
        supposed = null;
        return zeros;
      }
      Bits kept = guess.and(zeros);
      Bits lowRun = kept.andNot(kept.plus(kept.constant(1)));
      guess = round < MAX_GUESSES ? lowRun.or(kept.and(kept.signedMin())) : nothing;
    }
  }

  private Bits ofEveryInput(Analysis analysis, Node phi, Type type) {
    Bits nothing = analysis.nothing(type);
    if (phi.operandCount() > MAX_INPUTS
        || (analysis == Analysis.NOT_POISON && Definedness.mayCreatePoison(phi))) {
      return nothing;
    }
    Bits common = null;
    for (int i = 0; i < phi.operandCount() && !nothing.equals(common); i++) {
      Node input = phi.operand(i);
      if (input != phi && (input.op() != Op.POISON || analysis == Analysis.NOT_POISON)) {
        Bits own = search.answerEarlier(analysis, input);
        Bits answer = Conditions.alongEdge(analysis, phi, i, own, type, function);
        common = common == null ? answer : analysis.either(common, answer);
      }
    }
    if (common != null && analysis == Analysis.NEVER_CLASSES && phi.has(Flags.NSZ)) {
      // Either zero that arrives may leave as the other.
      Bits zeros = common.constant(FpClasses.ZERO);
      return zeros.isSubsetOf(common).pick(common, common.andNot(zeros));
    }
    return common == null ? nothing : common;
  }
}
