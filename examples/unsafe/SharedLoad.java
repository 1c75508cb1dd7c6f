import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** The load is folded away while something else may still need its value. */
@Patterns
final class SharedLoad {
  @Instruction("add{x:z} {at}, {x}")
  static Int addMemory(Chain in, @Tied @Widths(32) Int x, Address at) {
    return add(x, load(in, at));
  }

  @Select
  Rule fromMemory(Chain in, Int x, Address at) {
    Int y = load(in, at);
    return match(add(x, y)).when(independentOf(x, y)).to(addMemory(in, x, at));
  }
}
