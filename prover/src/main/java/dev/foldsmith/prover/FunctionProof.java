package dev.foldsmith.prover;

import static dev.foldsmith.prover.program.Survey.nodes;

import dev.foldsmith.prover.encode.CallPair;
import dev.foldsmith.prover.encode.ConcreteWorld;
import dev.foldsmith.prover.encode.Obligation;
import dev.foldsmith.prover.encode.SymbolicWorld;
import dev.foldsmith.prover.program.Survey;
import dev.foldsmith.prover.search.Echoes;
import dev.foldsmith.prover.search.PlainValues;
import dev.foldsmith.prover.search.Samples;
import dev.foldsmith.prover.search.Search;
import dev.foldsmith.prover.smt.Budget;
import dev.foldsmith.prover.smt.Model;
import dev.foldsmith.prover.smt.Outcome;
import dev.foldsmith.prover.smt.Theory;
import dev.foldsmith.prover.term.Kind;
import dev.foldsmith.prover.term.Substitution;
import dev.foldsmith.prover.term.Term;
import dev.foldsmith.prover.term.Terms;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The work on one pair of functions: first with arguments that may be poison, then undef too. */
final class FunctionProof {
  private static final int EFFORT_PER_TERM = 200;

  private final int mostTerms;
  private final Function source;
  private final Function target;
  private final Search search;
  private final Survey survey;

  FunctionProof(Function source, Function target, Theory theory, Budget budget) {
    this.source = source;
    this.target = target;
    search = new Search(theory, budget);
    mostTerms = budget.effort() / EFFORT_PER_TERM;
    survey = new Survey(source, target);
  }

  Refinement verdict() {
    if (Stream.of(FloatFormat.values())
        .anyMatch(format -> source.denormalModes(format) != target.denormalModes(format))) {
      return new Refinement.Open("the two functions declare different denormal modes");
    }
    Refinement verdict = attempt(false);
    if (verdict instanceof Refinement.Holds && dependsOnUndef()) {
      verdict = attempt(true);
    }
    int gained = licences(target) & ~licences(source);
    return verdict instanceof Refinement.Holds && gained != 0
        ? new Refinement.Open(
            "the target gains " + Notation.flags(gained) + ", whose freedom is not modelled")
        : verdict;
  }

  private Refinement attempt(boolean allowsUndef) {
    CallPair<Term> calls = new CallPair<>(source, target, allowsUndef, new SymbolicWorld());
    Obligation<Term> obligation = calls.obligation();
    if (Terms.within(obligation.failure()).size() > mostTerms) {
      return new Refinement.Open("it is too large for this effort" + caveat(allowsUndef));
    }
    Map<Term, Term> hints = Echoes.of(calls, obligation);
    Outcome outcome = search.refute(obligation, List.of(), hints);
    if (outcome instanceof Outcome.Unknown) {
      outcome = onSample(obligation, hints);
    }
    if (outcome instanceof Outcome.Never) {
      return new Refinement.Holds();
    } else if (licences(source) != 0) {
      return new Refinement.Open(
          "it is not exact, but the source has "
              + Notation.flags(licences(source))
              + ", whose freedom is not modelled");
    }
    if (!(outcome instanceof Outcome.Found found)) {
      return new Refinement.Open(
          "the solver found neither a proof nor a counterexample"
              + (hasAxioms() ? ", and a function here is known only by axioms" : "")
              + caveat(allowsUndef));
    }
    Optional<String> doubt = survey.doubt();
    if (doubt.isPresent()) {
      return new Refinement.Open(
          "a difference shows, but may rest on " + doubt.get() + ", known only in part");
    }
    Model model =
        search.refute(obligation, PlainValues.forArguments(source, calls), hints)
                instanceof Outcome.Found plain
            ? plain.model()
            : found.model();
    if (restsOnAxioms(calls, obligation, model)) {
      return new Refinement.Open("the difference rests on a function that is known only by axioms");
    }
    CallPair<Bits> replayed = new CallPair<>(source, target, allowsUndef, new ConcreteWorld(model));
    Obligation<Bits> seen = replayed.obligation();
    return seen.premise().and(seen.failure()).isTrue()
        ? new CallReport(source, replayed).describe()
        : new Refinement.Open("the solver's counterexample does not fail when it is run");
  }

  private static String caveat(boolean allowsUndef) {
    return allowsUndef ? " for undef arguments; it is proved where they are noundef" : "";
  }

  /** What is too hard for the solver in general is easy on one input, which trying out may find. */
  private Outcome onSample(Obligation<Term> obligation, Map<Term, Term> hints) {
    Term input = Samples.suspect(obligation, hints);
    return input != null
            && search.refute(obligation.where(input), List.of(), hints)
                instanceof Outcome.Found found
        ? found
        : Outcome.UNKNOWN;
  }

  private boolean hasAxioms() {
    return Stream.concat(nodes(source), nodes(target)).anyMatch(node -> node.op().isAxiomatic());
  }

  /** Whether, on this very input, other values of the axiomatic functions would avoid failure. */
  private boolean restsOnAxioms(CallPair<Term> calls, Obligation<Term> obligation, Model model) {
    if (!hasAxioms()) {
      return false;
    }
    Term escape = calls.axioms().andNot(obligation.failure());
    Set<Term> open = new HashSet<>();
    obligation.open().forEach(step -> open.addAll(step.words()));
    Map<String, Term> inputs = new HashMap<>();
    for (Term term : Terms.within(escape)) {
      if (term.kind() == Kind.VARIABLE && !open.contains(term)) {
        inputs.put(
            term.name(), term.terms().constant(model.valueOf(term.name(), term.width().max())));
      }
    }
    return !(search.satisfy(new Substitution(inputs).apply(escape), List.of())
        instanceof Outcome.Never);
  }

  /**
   * Undef adds no case where the target reads each value once, and the source neither freezes a
   * value nor needs one to be defined.
   */
  private boolean dependsOnUndef() {
    if (survey.reachesOut()) {
      return true;
    }
    if (source.arguments().stream()
        .allMatch(each -> source.argumentAttributes(each).has("noundef"))) {
      return false;
    }
    return Stream.concat(target.arguments().stream(), nodes(target))
            .anyMatch(node -> !node.isUnused() && !node.hasOneUse())
        || minds(source)
        || minds(target);
  }

  private static boolean minds(Function function) {
    return function.blocks().size() > 1
        || !function.global().returnAttributes().isEmpty()
        || function.arguments().stream()
            .anyMatch(each -> !function.argumentAttributes(each).isEmpty())
        || nodes(function)
            .anyMatch(
                node ->
                    node.op() == Op.FREEZE
                        || node.op() == Op.CALL
                        || node.op().mayBeUndefined()
                        || hasValueAttributes(node));
  }

  private static boolean hasValueAttributes(Node node) {
    return Stream.ofNullable(node.callSite())
        .anyMatch(
            site ->
                !site.returnAttributes().isEmpty()
                    || IntStream.range(0, node.argumentCount())
                        .anyMatch(i -> !site.parameterAttributes(i).isEmpty()));
  }

  private static int licences(Function function) {
    return nodes(function)
        .mapToInt(node -> node.flags() & Flags.LICENCES)
        .reduce(0, (one, other) -> one | other);
  }
}
