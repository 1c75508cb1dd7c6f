import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** The load is moved before a store, which may write the bytes that it reads. */
@Patterns
final class MovedLoad {
  @Fold(on = Stage.DAG)
  Rule loadFirst(Chain in, @Widths(8) Int x, Address to, Address from, Address copy) {
    Chain stored = store(in, x, to);
    Int late = load(stored, from, I8), early = load(in, from, I8);
    return match(store(after(late), oneUse(late), copy))
        .when(independentOf(from, stored), independentOf(copy, stored))
        .to(store(store(after(early), x, to), early, copy));
  }
}
