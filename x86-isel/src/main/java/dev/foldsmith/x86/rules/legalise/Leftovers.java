package dev.foldsmith.x86.rules.legalise;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.Stage.DAG;
import static dev.foldsmith.dsl.Stage.LEGALISE;
import static dev.foldsmith.runtime.ir.Op.ANYEXT;
import static dev.foldsmith.runtime.ir.Op.SEXT;
import static dev.foldsmith.runtime.ir.Op.ZEXT;

import dev.foldsmith.dsl.AnyOf;
import dev.foldsmith.dsl.Cast;
import dev.foldsmith.dsl.Fold;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntType;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Widths;

/** Cleans up the free conversions that promotion leaves between operations. */
@Patterns
final class Leftovers {
  /** anyext (trunc x) → x, at whatever width is wanted */
  @Fold(on = {DAG, LEGALISE})
  Rule widenNarrowed(@Widths(max = 64) Int x, IntType mid, @Widths(max = 64) IntType to) {
    return match(anyext(trunc(x, mid), to))
        .when(to.is(typeOf(x)))
        .to(x)
        .orWhen(to.isWiderThan(typeOf(x)))
        .to(anyext(x, to))
        .otherwise(trunc(x, to));
  }

  /** trunc (anyext x) → x, at whatever width is wanted */
  @Fold(on = {DAG, LEGALISE})
  Rule narrowWidened(Int x, @Widths(max = 64) IntType mid, IntType to) {
    return match(trunc(anyext(x, mid), to))
        .when(to.is(typeOf(x)))
        .to(x)
        .orWhen(to.isWiderThan(typeOf(x)))
        .to(anyext(x, to))
        .otherwise(trunc(x, to));
  }

  /** anyext (ext x) → ext x */
  @Fold(on = DAG)
  Rule widenTwice(
      @AnyOf({ANYEXT, ZEXT, SEXT}) Cast extend, Int x, IntType mid, @Widths(max = 64) IntType to) {
    return match(anyext(oneUse(extend.of(x, mid)), to)).to(extend.of(x, to));
  }
}
