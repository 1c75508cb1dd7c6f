import static dev.foldsmith.dsl.Dsl.*;

import dev.foldsmith.dsl.*;
import dev.foldsmith.runtime.ir.Op;

/** Addition is declared legal at two widths, and selected at one. */
@Patterns
@Legal(
    ops = Op.ADD,
    widths = {32, 64})
final class MissingWidth {
  @Instruction("add{x:z} {y}, {x}")
  static Int addRegisters(@Tied @Widths(32) Int x, Int y) {
    return add(x, y);
  }

  @Select
  Rule inRegisters(Int x, Int y) {
    return match(add(x, y)).to(addRegisters(x, y));
  }
}
