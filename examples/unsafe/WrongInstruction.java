import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;

/** The instruction fills with the sign, where the operation fills with zeros. */
@Patterns
final class WrongInstruction {
  @Instruction("sar{x:z} {by}, {x}")
  static Int shiftRight(@Tied @Widths(32) Int x, IntConst by) {
    return ashr(x, by.and(lit(31)));
  }

  @Select
  Rule byConstant(Int x, IntConst by) {
    return match(lshr(x, by)).to(shiftRight(x, by));
  }
}
