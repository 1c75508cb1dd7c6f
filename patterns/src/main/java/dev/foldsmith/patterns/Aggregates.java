package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Flag.*;
import static dev.foldsmith.dsl.Pred.*;
import static dev.foldsmith.runtime.ir.Op.*;

import dev.foldsmith.dsl.*;

/** Fields of structs and arrays. */
@Patterns
final class Aggregates {
  /** A field that was just inserted is that value. */
  @Fold
  Rule extractInserted(Aggregate a, Value v, IntConst i) {
    return match(extractValue(insertValue(a, v, i), i)).to(v);
  }

  /** Inserting one field leaves the others alone. */
  @Fold
  Rule extractOther(Aggregate a, Value v, IntConst i, IntConst j) {
    return match(extractValue(insertValue(a, v, i), j)).when(i.ne(j)).to(extractValue(a, j));
  }

  /** Putting a field back changes nothing. */
  @Fold
  Rule insertExtracted(Aggregate a, IntConst i) {
    return match(insertValue(a, extractValue(a, i), i)).to(a);
  }

  /** Of two insertions at one place, the later wins. */
  @Fold
  Rule overwrite(Aggregate a, Value v, Value w, IntConst i) {
    return match(insertValue(insertValue(a, v, i), w, i)).to(insertValue(a, w, i));
  }
}
