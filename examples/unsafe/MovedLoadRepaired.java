import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** The load reads the byte after the one that is stored. */
@Patterns
final class MovedLoadRepaired {
  @Fold(on = Stage.DAG)
  Rule loadFirst(Chain in, @Widths(8) Int x, Address to, Address copy) {
    Int from = add(to, lit(1));
    Chain stored = store(in, x, to);
    Int late = load(stored, from, I8), early = load(in, from, I8);
    return match(store(after(late), oneUse(late), copy))
        .when(independentOf(copy, stored))
        .to(store(store(after(early), x, to), early, copy));
  }
}
