package dev.foldsmith.runtime.ir;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A metadata node. The members of a plain tuple are read when they are first asked for; a
 * specialised node, such as {@code !DILocation(...)}, has none.
 */
public final class Metadata {
  private final @Nullable Module module;
  private final int number;
  private int start = -1;
  private int end;
  private volatile @Nullable Object @Nullable [] members;

  /** A node in a module's text, with its number, or -1 if it is written in place. */
  public Metadata(@Nullable Module module, int number) {
    this.module = module;
    this.number = number;
  }

  /** A new tuple of strings, constants, other nodes and nulls. */
  public static Metadata tuple(@Nullable Object... members) {
    Metadata tuple = new Metadata(null, -1);
    tuple.members = members.clone();
    return tuple;
  }

  /** A new {@code !prof} node, with a weight for each successor. */
  public static Metadata branchWeights(long... weights) {
    @Nullable Object[] members = new Object[weights.length + 1];
    members[0] = "branch_weights";
    for (int i = 0; i < weights.length; i++) {
      members[i + 1] = Constants.of(Type.I32, weights[i]);
    }
    return tuple(members);
  }

  /** This {@code !prof} node with its last two members, the weights of two arms, swapped. */
  public Metadata withSwappedWeights() {
    int size = size();
    if (size < 3 || !"branch_weights".equals(string(0))) {
      return this;
    }
    @Nullable Object[] swapped = members().clone();
    swapped[size - 1] = member(size - 2);
    swapped[size - 2] = member(size - 1);
    return tuple(swapped);
  }

  public int number() {
    return number;
  }

  /** Where its body starts in the module's text; -1 for a new tuple. */
  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  public void setText(int start, int end) {
    this.start = start;
    this.end = end;
  }

  public int size() {
    return members().length;
  }

  public @Nullable String string(int index) {
    return member(index) instanceof String string ? string : null;
  }

  public @Nullable Node value(int index) {
    return member(index) instanceof Node value ? value : null;
  }

  public @Nullable Metadata node(int index) {
    return member(index) instanceof Metadata node ? node : null;
  }

  private @Nullable Object member(int index) {
    return members()[index];
  }

  private @Nullable Object[] members() {
    @Nullable Object[] known = members;
    if (known == null) {
      known = Objects.requireNonNull(module).contents().members(this);
      members = known;
    }
    return known;
  }
}
