package dev.foldsmith.prover.claim;

import dev.foldsmith.runtime.ir.Flags;
import java.util.List;
import java.util.Optional;

/**
 * No meaning reads a fast-math licence, so no proof can see one that is made up. A new node may
 * have one only where the matched node that it stands for does.
 */
public final class Licences {
  /** A licence that a new node may have without it being given. */
  public record Taken(Expr.Operation node, int flag) {}

  private Licences() {}

  public static Optional<Taken> firstTaken(List<Expr.Operation> newNodes, Expr.Operation giver) {
    for (Expr.Operation node : newNodes) {
      for (Expr.FlagSetting setting : node.flags()) {
        if ((setting.flag() & Flags.LICENCES) != 0 && !isGiven(setting, giver)) {
          return Optional.of(new Taken(node, setting.flag()));
        }
      }
    }
    return Optional.empty();
  }

  private static boolean isGiven(Expr.FlagSetting setting, Expr.Operation giver) {
    Expr.Static when = setting.when();
    return giver.flags().contains(new Expr.FlagSetting(setting.flag(), null))
        || (when != null && when.conjuncts().contains(new Expr.HasFlag(giver, setting.flag())));
  }
}
