package dev.foldsmith.prover.encode;

import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.term.Width;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.Word;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The words that are known when a rule fires: constants, answers, predicates and flags. */
public final class Statics<W extends Word<W>> {
  private final Anatomy anatomy;
  private final Typing typing;
  private final World<W> world;
  private final Environment<W> environment;
  private final Map<Integer, W> words = new HashMap<>();
  private final Map<Integer, W> flagWords = new HashMap<>();

  Statics(Anatomy anatomy, Typing typing, World<W> world, Environment<W> environment) {
    this.anatomy = anatomy;
    this.typing = typing;
    this.world = world;
    this.environment = environment;
  }

  public W valueOf(Expr.Static expr) {
    W word = words.get(anatomy.numberOf(expr));
    if (word == null) {
      word = compute(expr);
      words.put(anatomy.numberOf(expr), word);
    }
    return word;
  }

  private W compute(Expr.Static expr) {
    Width width = typing.widthOf(expr.type());
    if (expr instanceof Expr.IntLiteral literal) {
      return world.constant(Bits.of(width.max(), literal.value()), width);
    } else if (expr instanceof Expr.FloatLiteral literal) {
      return world.constant(typing.typeOf(expr.type()).format().fromDouble(literal.value()), width);
    } else if (expr instanceof Expr.PredicateLiteral literal) {
      return world.constant(literal.predicate().code(), width);
    } else if (expr instanceof Expr.Computed computed) {
      List<W> arguments = computed.arguments().stream().map(this::valueOf).toList();
      return computed.computation().needsFormat()
          ? computed.computation().apply(typeOf(computed.arguments().get(0)).format(), arguments)
          : computed.computation().apply(null, arguments);
    } else if (expr instanceof Expr.DeclaredModes modes) {
      Type type = typing.typeOf(modes.of());
      return environment.declared((type.isFloat() ? type : Type.DOUBLE).format());
    } else if (expr instanceof Expr.HasFlag test) {
      W flags = flagsOf(test.subject());
      return flags.intersects(flags.constant(test.flag()));
    }
    return world.input("static " + anatomy.numberOf(expr), width);
  }

  private Type typeOf(Expr expr) {
    return typing.typeOf(expr.type());
  }

  /** The flags of a node; of a tree, those that any of its nodes may have. */
  public W flagsOf(Expr subject) {
    int number = anatomy.numberOf(subject);
    W flags = flagWords.get(number);
    if (flags == null) {
      flags = world.zero(Width.of(Integer.SIZE));
      if (subject instanceof Expr.Operation node) {
        flags = anatomy.isMatched(node) ? optional("flags " + number, node.op(), subject) : flags;
        flags = withSettings(node, flags);
      } else if (subject instanceof Expr.Nested tree) {
        flags = optional("flags " + number, tree.op(), subject);
      } else {
        throw new IllegalArgumentException("only a node has flags");
      }
      flagWords.put(number, flags);
    }
    return flags;
  }

  /** Any flags that such a node may have. */
  W optional(String name, Op op, Expr node) {
    int allowed = op.allowedFlags();
    if (op == Op.SELECT && !typeOf(node).isFloat()) {
      allowed &= ~Flags.FAST_MATH;
    }
    W flags = world.truth(false);
    for (int bit = Integer.SIZE - 2; bit >= 0; bit--) {
      boolean mayBeSet = (allowed >> bit & 1) != 0;
      flags =
          flags.concat(mayBeSet ? world.input(name + "." + bit, Width.TRUTH) : world.truth(false));
    }
    return flags;
  }

  private W withSettings(Expr.Operation node, W optional) {
    W flags = world.truth(false);
    for (int bit = Integer.SIZE - 2; bit >= 0; bit--) {
      W isSet = isSet(node, optional, bit);
      if (1 << bit == Flags.NUSW) {
        isSet = isSet.or(isSet(node, optional, Integer.numberOfTrailingZeros(Flags.INBOUNDS)));
      }
      flags = flags.concat(isSet);
    }
    return flags;
  }

  private W isSet(Expr.Operation node, W optional, int bit) {
    W isSet = optional.bit(bit);
    for (Expr.FlagSetting setting : node.flags()) {
      if ((setting.flag() >> bit & 1) != 0) {
        isSet = isSet.or(setting.when() == null ? world.truth(true) : valueOf(setting.when()));
      }
    }
    return isSet;
  }

  /** The flags of a matched node that its pattern does not ask for. */
  public W optionalFlagsOf(Expr.Operation node) {
    return optional("flags " + anatomy.numberOf(node), node.op(), node);
  }
}
