package dev.foldsmith.prover.search;

import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.encode.Anatomy;
import dev.foldsmith.prover.encode.Encoding;
import dev.foldsmith.prover.encode.Run;
import dev.foldsmith.prover.encode.Side;
import dev.foldsmith.prover.term.Term;
import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.semantics.Denormals;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import java.util.ArrayList;
import java.util.List;

/** What makes an input plain, as conditions for the solver to meet where it can, in order. */
final class Wishes {
  private final Run<Term> run;
  private final Anatomy anatomy;
  private final List<Term> wishes = new ArrayList<>();

  Wishes(Encoding<Term> encoding) {
    run = encoding.run();
    anatomy = run.anatomy();
  }

  /** The wishes for a counterexample that is easy to read. */
  static List<Term> forCounterexample(Encoding<Term> encoding) {
    Wishes plain = new Wishes(encoding);
    plain.smallFields();
    plain.simplestTypes();
    plain.noPoison();
    plain.noOptionalFlags();
    plain.ieeeModes();

    plain.simpleValues();
    plain.littleKnown();
    plain.usualChoices();
    return plain.list();
  }

  List<Term> list() {
    return wishes.stream().filter(wish -> !wish.isConstant()).distinct().toList();
  }

  void add(Term wish) {
    wishes.add(wish);
  }

  void smallFields() {
    for (int limit : List.of(64, 4, 2)) {
      for (var access : run.shapes().accesses()) {
        Term index = run.statics().valueOf(access.index());
        add(index.ult(index.constant(limit)));
      }
    }
  }

  private void simplestTypes() {
    for (String variable : run.typing().openVariables()) {
      Term size = run.world().sizeOf(run.typing().widthOf(variable));
      Term isEarly = run.world().truth(false);
      List<Type> candidates = run.typing().candidates(variable);
      for (int i = 0; i < candidates.size(); i++) {
        isEarly = isEarly.or(size.eq(size.constant(candidates.get(i).width())));
        if (i < 8 || i % 8 == 0) {
          add(isEarly);
        }
      }
    }
  }

  /** The values that an author would have to write down, with their types. */
  private List<Input> inputs() {
    List<Input> inputs = new ArrayList<>();
    for (Expr.Constant constant : anatomy.all(Expr.Constant.class)) {
      Term bits = run.statics().valueOf(constant);
      inputs.add(new Input(typeOf(constant), new Value.Number<>(bits, run.world().truth(false))));
    }
    for (Expr.Variable variable : anatomy.all(Expr.Variable.class)) {
      run.readsOf(variable).forEach(read -> inputs.add(new Input(typeOf(variable), read)));
    }
    for (Expr.Nested tree : anatomy.all(Expr.Nested.class)) {
      run.readsOf(tree).forEach(read -> inputs.add(new Input(typeOf(tree), read)));
      run.operandsOf(tree).forEach(spare -> inputs.add(new Input(typeOf(tree), spare)));
    }
    return inputs;
  }

  private record Input(Type type, Value<Term> value) {}

  private Type typeOf(Expr expr) {
    return run.typing().typeOf(expr.type());
  }

  void noPoison() {
    inputs().forEach(input -> add(Values.anyPoison(input.value, run.world().truth(false)).not()));
  }

  void ieeeModes() {
    for (FloatFormat format : run.environment().formats()) {
      Term declared = run.environment().declared(format);
      add(Denormals.neverFlushes(declared));
      add(Denormals.outputNeverFlushes(declared));
      add(Denormals.inputNeverFlushes(declared));
      add(Denormals.outputMode(declared).eq(run.environment().outputMode(format)));
      add(Denormals.inputMode(declared).eq(run.environment().inputMode(format)));
    }
  }

  void noOptionalFlags() {
    List<Term> words = new ArrayList<>();
    anatomy.matchedNodes().forEach(node -> words.add(run.statics().optionalFlagsOf(node)));
    anatomy.all(Expr.Nested.class).forEach(tree -> words.add(run.statics().flagsOf(tree)));
    for (Term flags : words) {
      for (int bit = 0; bit < Integer.SIZE; bit++) {
        add(flags.bit(bit).not());
      }
    }
  }

  private void simpleValues() {
    inputs().forEach(input -> wishes.addAll(PlainValues.simple(input.type, input.value)));
  }

  void littleKnown() {
    for (Expr.Known known : anatomy.all(Expr.Known.class)) {
      Term answer = run.statics().valueOf(known);
      add(answer.eq(nothing(known.analysis(), answer)));
    }
  }

  /** The answer that says nothing, at a width that may be unknown. */
  static Term nothing(Analysis analysis, Term like) {
    return switch (analysis) {
      case SIGN_BITS -> like.constant(1);
      case UNSIGNED_MAX -> like.allOnes();
      case SIGNED_MIN -> like.signedMin();
      case SIGNED_MAX -> like.signedMax();
      default -> like.zero();
    };
  }

  private void usualChoices() {
    for (Side<Term> side : List.of(run.given(), run.built())) {
      side.choices().forEach(step -> step.words().forEach(word -> add(word.isZero())));
    }
  }
}
