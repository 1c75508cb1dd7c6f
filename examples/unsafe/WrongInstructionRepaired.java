import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** The instruction for a logical shift. */
@Patterns
final class WrongInstructionRepaired {
  @Instruction("shr{x:z} {by}, {x}")
  static Int shiftRight(@Tied @Widths(32) Int x, IntConst by) {
    return lshr(x, by.and(lit(31)));
  }

  @Select
  Rule byConstant(Int x, IntConst by) {
    return match(lshr(x, by)).to(shiftRight(x, by));
  }
}
