import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** The allocator would swap the operands of a subtraction. */
@Patterns
final class FalseCommutation {
  @Instruction(value = "sub{x:z} {y}, {x}", commutes = true)
  static Int subtract(@Tied @Widths(32) Int x, Int y) {
    return sub(x, y);
  }

  @Select
  Rule inRegisters(Int x, Int y) {
    return match(sub(x, y)).to(subtract(x, y));
  }
}
