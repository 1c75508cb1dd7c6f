package dev.foldsmith.x86.rules.select;

import static dev.foldsmith.dsl.Dsl.*;
import static dev.foldsmith.x86.rules.instructions.Moves.readQuad;
import static dev.foldsmith.x86.rules.instructions.Moves.write;
import static dev.foldsmith.x86.rules.instructions.Moves.writeImmediate;
import static dev.foldsmith.x86.rules.instructions.Sse.readScalar;
import static dev.foldsmith.x86.rules.instructions.Sse.restoreEnvironment;
import static dev.foldsmith.x86.rules.instructions.Sse.saveEnvironment;
import static dev.foldsmith.x86.rules.instructions.Sse.writeScalar;
import static dev.foldsmith.x86.rules.instructions.X87.readExtended;
import static dev.foldsmith.x86.rules.instructions.X87.writeExtended;
import static dev.foldsmith.x86.rules.select.Operands.isImmediate;

import dev.foldsmith.dsl.Address;
import dev.foldsmith.dsl.Chain;
import dev.foldsmith.dsl.Fp;
import dev.foldsmith.dsl.FpType;
import dev.foldsmith.dsl.Int;
import dev.foldsmith.dsl.IntConst;
import dev.foldsmith.dsl.IntType;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Select;
import dev.foldsmith.x86.rules.instructions.Moves.Load;
import dev.foldsmith.x86.rules.instructions.Moves.SignedLoad;
import dev.foldsmith.x86.rules.instructions.SseBits.Precision;

/** Plain loads and stores, and the floating-point environment. */
@Patterns
final class MemorySelection {
  /** [at], of up to 32 bits */
  @Select
  Rule narrowLoad(Load i, Chain in, Address at) {
    return match(load(in, at, i.type)).to(i.read(in, at));
  }

  /** [at], of 64 bits */
  @Select
  Rule wideLoad(Chain in, Address at) {
    return match(load(in, at, I64)).to(readQuad(in, at));
  }

  /** zext [at] */
  @Select
  Rule zeroExtendingLoad(Load i, Chain in, Address at, IntType to) {
    return match(zext(oneUse(load(in, at, i.type)), to)).to(i.readZeroExtended(in, at, to));
  }

  /** sext [at] */
  @Select
  Rule signExtendingLoad(SignedLoad i, Chain in, Address at, IntType to) {
    return match(sext(oneUse(load(in, at, i.type)), to)).to(i.readSignExtended(in, at, to));
  }

  /** [at] = c */
  @Select
  Rule storeImmediate(Chain in, IntConst c, Address at) {
    return match(store(in, c, at)).when(isImmediate(c)).to(writeImmediate(in, c, at));
  }

  /** [at] = x */
  @Select
  Rule storeInteger(Chain in, Int x, Address at) {
    return match(store(in, x, at)).to(write(in, x, at));
  }

  /** [at], as a float or double */
  @Select
  Rule loadScalar(Chain in, Address at, FpType type) {
    return match(loadFp(in, at, type)).to(readScalar(in, at, type));
  }

  /** [at] = +0.0, which needs no register */
  @Select
  Rule storeZero(Precision p, Chain in, Address at) {
    return match(store(in, as(p.format, lit(0.0)), at)).to(writeImmediate(in, zero(p.integer), at));
  }

  /** [at] = x, a float or double */
  @Select
  Rule storeScalar(Chain in, Fp x, Address at) {
    return match(store(in, x, at)).to(writeScalar(in, x, at));
  }

  /** [at], as an x86_fp80 */
  @Select
  Rule loadExtended(Chain in, Address at, FpType type) {
    return match(loadFp(in, at, type)).to(readExtended(in, at, type));
  }

  /** [at] = x, an x86_fp80 */
  @Select
  Rule storeExtended(Chain in, Fp x, Address at) {
    return match(store(in, x, at)).to(writeExtended(in, x, at));
  }

  /** [at] = the environment */
  @Select
  Rule save(Chain in, Address at) {
    return match(getFpEnv(in, at)).to(saveEnvironment(in, at));
  }

  /** the environment = [at] */
  @Select
  Rule restore(Chain in, Address at) {
    return match(setFpEnv(in, at)).to(restoreEnvironment(in, at));
  }
}
