import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;
import dev.foldsmith.runtime.ir.Op;

/** The instruction serves both widths. */
@Patterns
@Legal(
    ops = Op.ADD,
    widths = {32, 64})
final class MissingWidthRepaired {
  @Instruction("add{x:z} {y}, {x}")
  static Int addRegisters(@Tied @Widths({32, 64}) Int x, Int y) {
    return add(x, y);
  }

  @Select
  Rule inRegisters(Int x, Int y) {
    return match(add(x, y)).to(addRegisters(x, y));
  }
}
