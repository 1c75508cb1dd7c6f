package dev.foldsmith.prover.term;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A function from terms to terms that visits each shared part once. */
public abstract class Rewriter {
  private final Map<Term, Term> done = new HashMap<>();

  public final Term apply(Term term) {
    Term result = done.get(term);
    if (result == null) {
      result = rewrite(term);
      done.put(term, result);
    }
    return result;
  }

  public final List<Term> apply(List<Term> terms) {
    List<Term> results = new ArrayList<>(terms.size());
    for (Term term : terms) {
      results.add(apply(term));
    }
    return results;
  }

  protected abstract Term rewrite(Term term);
}
