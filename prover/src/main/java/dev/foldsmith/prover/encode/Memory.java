package dev.foldsmith.prover.encode;

import dev.foldsmith.prover.claim.Chains;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.term.Width;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.Word;
import dev.foldsmith.runtime.semantics.Machine;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Memory and the floating-point environment, as one side of a claim sees them.
 *
 * <p>Memory is unknown bytes under the writes that a run of effects has made. A stack slot that
 * only the match uses is a memory of its own, which starts out different on each side.
 */
public final class Memory<W extends Word<W>> {
  private static final Width ENVIRONMENT = Width.of(256);
  private static final Width ADDRESS = Width.of(Long.SIZE);
  private static final Width BYTE = Width.of(Byte.SIZE);

  private final Run<W> run;
  private final World<W> world;
  private final String side;
  private final Function<Expr, Value<W>> values;

  Memory(Run<W> run, String side, Function<Expr, Value<W>> values) {
    this.run = run;
    this.world = run.world();
    this.side = side;
    this.values = values;
  }

  static boolean isAccess(Expr.Operation node) {
    return node.op().isChained() && !node.op().isStrict();
  }

  /** The value of an access, which is undefined unless the match has touched those bytes too. */
  Value<W> step(Expr.Operation access, Effects<W> effects) {
    effects.undefinedIf(Values.anyPoison(values.apply(addressOf(access)), world.truth(false)));
    if (!run.anatomy().isMatched(access)) {
      effects.undefinedIf(isCovered(access).not());
    }
    if (access.op() == Op.SET_FPENV) {
      effects.undefinedIf(load(access).poison());
    }
    return access.op() == Op.PLAIN_LOAD ? load(access) : run.shapes().zero(Chains.TYPE);
  }

  private W isCovered(Expr.Operation access) {
    W covered = world.truth(false);
    for (Expr.Operation known : Chains.within(run.anatomy().claim().match())) {
      if (isAccess(known) && (writes(known) || !writes(access))) {
        W offset = address(access).minus(Values.bits(run.pick(addressOf(known))));
        W fits = size(access).ule(size(known)).and(offset.ule(size(known).minus(size(access))));
        covered = covered.or(fits);
      }
    }
    return covered;
  }

  private Value.Number<W> load(Expr.Operation access) {
    List<Expr.Operation> run = Chains.upTo(access);
    List<Expr.Operation> earlier = run.subList(0, run.size() - 1);
    Width width = widthOf(access);
    int bytes = (width.max() + Byte.SIZE - 1) / Byte.SIZE;
    W bits = null;
    W poison = world.truth(false);
    for (int i = 0; i < bytes; i++) {
      W offset = number(i);
      Value.Number<W> next = byteAt(earlier, slotOf(access), address(access).plus(offset));
      bits = bits == null ? next.bits() : next.bits().concat(bits);
      poison = poison.or(offset.ult(size(access)).and(next.poison()));
    }
    W like = world.zero(width);
    return new Value.Number<>(bits == null ? like : bits.zextOrTrunc(like), poison);
  }

  /** A byte of a private slot or, without one, of shared memory, after some effects. */
  public Value.Number<W> byteAt(List<Expr.Operation> effects, @Nullable Expr slot, W address) {
    Machine<W> machine = world.machine(run.effects("memory"));
    String space =
        slot == null ? "memory" : "memory of " + side + " slot " + run.anatomy().numberOf(slot);
    W bits = machine.unknown(space, world.zero(BYTE), List.of(address));
    W poison = machine.unknown(space + " poison", world.truth(false), List.of(address));
    for (Expr.Operation effect : effects) {
      if (writes(effect) && Objects.equals(slot, slotOf(effect))) {
        Value<W> stored =
            effect.op() == Op.PLAIN_STORE
                ? values.apply(effect.operands().get(0))
                : environment(Chains.upTo(effect));
        W offset = address.minus(address(effect));
        W isHit = offset.ult(size(effect));
        W wide =
            Values.bits(stored)
                .zextOrTrunc(world.zero(Width.of(Math.max(Long.SIZE, widthOf(effect).max()))));
        W shift = offset.shl(number(3)).zextOrTrunc(wide);
        bits = isHit.pick(wide.lshr(shift).extract(Byte.SIZE - 1, 0), bits);
        poison = isHit.pick(Values.anyPoison(stored, poison), poison);
      }
    }
    return new Value.Number<>(bits, poison);
  }

  /** The floating-point environment after some effects. */
  public Value<W> environment(List<Expr.Operation> effects) {
    W bits = world.input("environment", ENVIRONMENT);
    for (Expr.Operation effect : effects) {
      bits = effect.op() == Op.SET_FPENV ? load(effect).bits() : bits;
    }
    return new Value.Number<>(bits, world.truth(false));
  }

  /** The one address at which the two sides' memories are compared, which may be any. */
  public W probe() {
    return world.input("probe", ADDRESS);
  }

  private @Nullable Expr slotOf(Expr.Operation access) {
    Expr address = addressOf(access);
    Expr.Hint isPrivate = new Expr.Hint(Expr.Hint.Kind.ONLY_USED_HERE, address);
    return run.anatomy().claim().guards().contains(isPrivate) ? address : null;
  }

  private static boolean writes(Expr.Operation effect) {
    return effect.op() == Op.PLAIN_STORE || effect.op() == Op.GET_FPENV;
  }

  private static Expr addressOf(Expr.Operation access) {
    return access.operands().get(access.op() == Op.PLAIN_STORE ? 1 : 0);
  }

  private W address(Expr.Operation access) {
    return Values.bits(values.apply(addressOf(access)));
  }

  private Width widthOf(Expr.Operation access) {
    return switch (access.op()) {
      case PLAIN_LOAD -> run.typing().widthOf(access.type());
      case PLAIN_STORE -> run.typing().widthOf(access.operands().get(0).type());
      default -> ENVIRONMENT;
    };
  }

  /** In bytes. */
  private W size(Expr.Operation access) {
    W bits = world.sizeOf(widthOf(access)).zextOrTrunc(number(0));
    return bits.plus(number(Byte.SIZE - 1)).lshr(number(3));
  }

  private W number(int value) {
    return world.constant(Bits.of(Long.SIZE, value), ADDRESS);
  }
}
