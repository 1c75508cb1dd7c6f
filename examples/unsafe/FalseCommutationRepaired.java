import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** Its operands stay in their order. */
@Patterns
final class FalseCommutationRepaired {
  @Instruction("sub{x:z} {y}, {x}")
  static Int subtract(@Tied @Widths(32) Int x, Int y) {
    return sub(x, y);
  }

  @Select
  Rule inRegisters(Int x, Int y) {
    return match(sub(x, y)).to(subtract(x, y));
  }
}
