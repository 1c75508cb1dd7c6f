package dev.foldsmith.x86.rules.select;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.x86.rules.instructions.X87.extendDouble;
import static dev.foldsmith.x86.rules.instructions.X87.extendFloat;
import static dev.foldsmith.x86.rules.instructions.X87.extendInteger;
import static dev.foldsmith.x86.rules.instructions.X87.readDouble;
import static dev.foldsmith.x86.rules.instructions.X87.readFloat;
import static dev.foldsmith.x86.rules.instructions.X87.roundToDouble;
import static dev.foldsmith.x86.rules.instructions.X87.roundToFloat;
import static dev.foldsmith.x86.rules.instructions.X87.truncateToInteger;

import dev.foldsmith.dsl.Address;
import dev.foldsmith.dsl.Chain;
import dev.foldsmith.dsl.Fp;
import dev.foldsmith.dsl.FpType;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Select;
import dev.foldsmith.x86.rules.instructions.X87.OnTop;
import dev.foldsmith.x86.rules.instructions.X87.Stacked;

/** Arithmetic and conversions on {@code x86_fp80}. */
@Patterns
final class X87Selection {
  /** x op y */
  @Select
  Rule binary(Stacked i, Fp x, Fp y) {
    return match(i.op.of(x, y)).to(i.of(x, y));
  }

  /** op x */
  @Select
  Rule unary(OnTop i, Fp x) {
    return match(i.op.of(x)).to(i.of(x));
  }

  /** float → x86_fp80 */
  @Select
  Rule fromFloat(Fp x, FpType to) {
    return match(fpext(x, to)).to(extendFloat(x, to));
  }

  /** double → x86_fp80 */
  @Select
  Rule fromDouble(Fp x, FpType to) {
    return match(fpext(x, to)).to(extendDouble(x, to));
  }

  /** [at], a float → x86_fp80 */
  @Select
  Rule fromStoredFloat(Chain in, Address at, FpType to) {
    return match(fpext(oneUse(loadFp(in, at, FLOAT)), to)).to(readFloat(in, at, to));
  }

  /** [at], a double → x86_fp80 */
  @Select
  Rule fromStoredDouble(Chain in, Address at, FpType to) {
    return match(fpext(oneUse(loadFp(in, at, DOUBLE)), to)).to(readDouble(in, at, to));
  }

  /** x86_fp80 → float */
  @Select
  Rule toFloat(Fp x) {
    return match(fptrunc(x, FLOAT)).to(roundToFloat(x));
  }

  /** x86_fp80 → double */
  @Select
  Rule toDouble(Fp x) {
    return match(fptrunc(x, DOUBLE)).to(roundToDouble(x));
  }

  /** sitofp x */
  @Select
  Rule ofInteger(Int x, FpType to) {
    return match(sitofp(x, to)).to(extendInteger(x, to));
  }

  /** fptosi x */
  @Select
  Rule truncation(Fp x) {
    return match(fptosi(x, I64)).to(truncateToInteger(x));
  }
}
