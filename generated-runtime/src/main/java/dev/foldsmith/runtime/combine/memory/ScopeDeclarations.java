package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells which declared alias scopes separate any two accesses of a function. */
public final class ScopeDeclarations {
  private final Function function;

  /** The scopes that some access is in and another is outside, and more; null until asked for. */
  private @Nullable Set<Metadata> separating;

  public ScopeDeclarations(Function function) {
    this.function = function;
  }

  /** Accesses only disappear, so until this is called the answers err on the safe side. */
  public void forget() {
    separating = null;
  }

  boolean isUseful(Node declaration) {
    Node argument = declaration.operand(0);
    Metadata list = argument.op() == Op.OPAQUE ? argument.opaque().metadata() : null;
    if (list == null || list.size() != 1) {
      return true;
    }
    if (separating == null) {
      separating = scopesUnder("alias.scope");
      separating.retainAll(scopesUnder("noalias"));
    }
    return separating.contains(list.node(0));
  }

  /** The lists of scopes are in the result too, so that each is opened once. */
  private Set<Metadata> scopesUnder(String kind) {
    Set<Metadata> found = new HashSet<>();
    for (Block block : function.blocks()) {
      for (Node node = block.first(); node != null; node = node.next()) {
        Metadata list = node.metadata(kind);
        if (list != null && found.add(list)) {
          for (int i = 0; i < list.size(); i++) {
            Metadata scope = list.node(i);
            if (scope != null) {
              found.add(scope);
            }
          }
        }
      }
    }
    return found;
  }
}
