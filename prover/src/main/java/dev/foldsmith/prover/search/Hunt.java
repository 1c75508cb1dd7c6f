package dev.foldsmith.prover.search;

import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.encode.Anatomy;
import dev.foldsmith.prover.encode.Encoding;
import dev.foldsmith.prover.encode.Reading;
import dev.foldsmith.prover.encode.SymbolicWorld;
import dev.foldsmith.prover.encode.Typing;
import dev.foldsmith.prover.smt.Model;
import dev.foldsmith.prover.smt.Outcome;
import dev.foldsmith.prover.term.Term;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks for the plainest counterexample: without undef before with it, small trees first. */
public final class Hunt {
  private static final int MOST_SPARE_LEAVES = 2;

  private final Anatomy anatomy;
  private final Search search;

  /** A model in which the claim fails. */
  public record Catch(Typing typing, Reading reading, Model model) {}

  public Hunt(Anatomy anatomy, Search search) {
    this.anatomy = anatomy;
    this.search = search;
  }

  public @Nullable Catch at(Typing typing, boolean mayUseUndef) {
    for (Reading reading : readings(mayUseUndef)) {
      Encoding<Term> encoding = new Encoding<>(anatomy, typing, reading, new SymbolicWorld());
      Outcome outcome = search.refute(encoding.obligation(), Wishes.forCounterexample(encoding));
      if (outcome instanceof Outcome.Unknown) {
        outcome = search.refute(encoding.obligation(), List.of());
      }
      if (outcome instanceof Outcome.Found found) {
        return new Catch(typing.in(found.model()), reading, found.model());
      }
    }
    return null;
  }

  private List<Reading> readings(boolean mayUseUndef) {
    int most = anatomy.all(Expr.Nested.class).isEmpty() ? 0 : MOST_SPARE_LEAVES;
    List<Reading> readings = new ArrayList<>();
    for (int spares = 0; spares <= most; spares++) {
      readings.add(new Reading(false, spares));
    }
    if (mayUseUndef) {
      readings.add(new Reading(true, 0));
    }
    return readings;
  }
}
