package dev.foldsmith.patterns;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.dsl.FpPred.*;

import dev.foldsmith.dsl.*;

/** Floating-point values that are whole numbers. */
@Patterns
final class FpWholeNumbers {

  /** x converted p 0.0 → x p 0, unsigned. */
  @Fold
  Rule compareUnsignedWithZero(FpPred p, Int x, FpType to) {
    return match(fcmp(p, uitofp(x, to), lit(0.0)))
        .when(p.holdsIfEqual(), p.holdsIfGreater().not())
        .to(icmp(Pred.EQ, x, lit(0)))
        .orWhen(p.holdsIfGreater(), p.holdsIfEqual().not())
        .to(icmp(Pred.NE, x, lit(0)));
  }

  /** x converted p 0.0 → x p 0, signed. */
  @Fold
  Rule compareSignedWithZero(FpPred p, Int x, FpType to) {
    Pred order =
        p.holdsIfLess()
            .pick(
                p.holdsIfGreater().pick(Pred.NE, Pred.SLT),
                p.holdsIfGreater().pick(Pred.SGT, Pred.EQ));
    Condition isMixed =
        p.holdsIfLess()
            .and(p.holdsIfGreater())
            .xor(p.holdsIfEqual())
            .or(p.holdsIfLess().xor(p.holdsIfGreater()));
    return match(fcmp(p, sitofp(x, to), lit(0.0)))
        .when(isMixed)
        .to(icmp(p.holdsIfEqual().pick(order.nonStrict(), order), x, lit(0)));
  }

  /** floor(x) is never above x. */
  @Fold
  Rule floorIsNotAbove(FpPred p, Fp x) {
    return match(fcmp(p, floor(x), x))
        .when(neverFlushes(x), p.is(F_OGT))
        .to(FALSE)
        .orWhen(neverFlushes(x), p.is(F_ULE))
        .to(TRUE)
        .orWhen(neverFlushes(x), p.is(F_OLE))
        .to(fcmp(F_ORD, x, lit(0.0)))
        .orWhen(neverFlushes(x), p.is(F_UGT))
        .to(fcmp(F_UNO, x, lit(0.0)));
  }

  /** ceil(x) is never below x. */
  @Fold
  Rule ceilIsNotBelow(FpPred p, Fp x) {
    return match(fcmp(p, ceil(x), x))
        .when(neverFlushes(x), p.is(F_OLT))
        .to(FALSE)
        .orWhen(neverFlushes(x), p.is(F_UGE))
        .to(TRUE)
        .orWhen(neverFlushes(x), p.is(F_OGE))
        .to(fcmp(F_ORD, x, lit(0.0)))
        .orWhen(neverFlushes(x), p.is(F_ULT))
        .to(fcmp(F_UNO, x, lit(0.0)));
  }
}
