package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Builtin;

/** The frame of a rule, and ways to shape a match. */
public abstract class Structure {
  Structure() {}

  /**
   * Starts a rule. Commutative operands match either way round, and a comparison matches with its
   * predicate swapped.
   */
  @Builtin(Builtin.Kind.MATCH)
  public static native Match match(Value root);

  /** The node that the rule matches, for a helper that asks about it. */
  @Builtin(Builtin.Kind.ROOT)
  public static native Value root();

  /** Matches a pattern only where the guards hold, so that a helper can carry its own. */
  @Builtin(Builtin.Kind.WHERE)
  public static native <T extends Value> T where(T pattern, Guard... guards);

  /**
   * Matches any of these forms, each of which is proved. A replacement builds the first. This is
   * how a view declares its meaning.
   */
  @SafeVarargs
  @Builtin(Builtin.Kind.EITHER)
  public static native <T extends Value> T either(T first, T... others);

  /**
   * Matches a tree of one operation, of any depth, that has each leaf as an operand. It is proved
   * by induction and searched within a budget. The rest of the match must bind the leaves.
   */
  @SafeVarargs
  @Builtin(Builtin.Kind.NESTED)
  public static native <T extends Value> T nested(Binary<T> operation, T... leaves);

  /** Whether the value has exactly one use, so that it dies with the match. */
  @Builtin(Builtin.Kind.ONE_USE)
  public static native Condition hasOneUse(Value matched);

  /** Matches a pattern only where it has exactly one use. */
  public static <T extends Value> T oneUse(T pattern) {
    return where(pattern, hasOneUse(pattern));
  }

  /** Whether the value is a constant of any kind. */
  @Builtin(Builtin.Kind.IS_CONSTANT)
  public static native Condition isConstant(Value matched);

  /** Whether all of these nodes have the flag. */
  @Builtin(Builtin.Kind.ALL_HAVE)
  public static native Condition allHave(Flag flag, Value... matched);

  /** Whether the root allows a zero's sign to change if any node of a {@link #nested} tree does. */
  public static Condition nszOnlyIfRootHasIt(Fp tree) {
    return tree.has(Flag.NSZ).implies(root().has(Flag.NSZ));
  }
}
