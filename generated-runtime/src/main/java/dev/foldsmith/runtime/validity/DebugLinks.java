package dev.foldsmith.runtime.validity;

import dev.foldsmith.runtime.ir.Metadata;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The faults in how debug nodes refer to each other that LLVM does not recover from. For any other,
 * it warns and drops the debug information, so those are carried through.
 */
public final class DebugLinks {
  private DebugLinks() {}

  /** The field of a kind of node that is its {@link Metadata#link()}; empty if it has none. */
  public static String linkOf(String kind) {
    return switch (kind) {
      case "DILocation" -> "inlinedAt";
      case "DILexicalBlock", "DILexicalBlockFile" -> "scope";
      case "DIGlobalVariableExpression" -> "var";
      case "DIDerivedType" -> "baseType";
      default -> "";
    };
  }

  /** Checks the fields that LLVM follows before it has verified them. */
  static void check(List<Metadata> linked) {
    for (int i = 0, count = linked.size(); i < count; i++) {
      Metadata node = linked.get(i);
      String fault = fault(node);
      if (fault != null) {
        throw new Violation(node.start(), fault);
      }
    }
  }

  private static @Nullable String fault(Metadata node) {
    Metadata link = node.link();
    String kind = link == null ? "" : link.kind();
    if (node.kind().equals("DILocation") && !kind.equals("DILocation")) {
      return "'inlinedAt' must be a !DILocation";
    }
    if (node.kind().equals("DIGlobalVariableExpression") && !kind.equals("DIGlobalVariable")) {
      return "'var' must be a !DIGlobalVariable";
    }
    Metadata end = node;
    for (; end != null && !end.hasPassed(MetadataRules.FOLLOWED); end = end.link()) {
      end.pass(MetadataRules.FOLLOWED);
    }
    if (end != null && !end.hasPassed(MetadataRules.ENDS)) {
      return "the chain of '" + linkOf(node.kind()) + "' from here never ends";
    }
    for (Metadata at = node; at != null && at != end; at = at.link()) {
      at.pass(MetadataRules.ENDS);
    }
    return null;
  }

  /** Whether an attachment leads to a location, which only those of debug info and loops may. */
  static boolean holdsLocation(Metadata attached) {
    if (attached.hasPassed(MetadataRules.NO_LOCATION)) {
      return false;
    }
    if (isLocation(attached)) {
      return attached.link() != null;
    }
    Set<Metadata> seen = new HashSet<>();
    ArrayDeque<Metadata> waiting = new ArrayDeque<>();
    for (Metadata node = attached; node != null; node = waiting.poll()) {
      if (isLocation(node)) {
        return true;
      }
      if (!node.hasPassed(MetadataRules.NO_LOCATION) && seen.add(node)) {
        for (int i = 0; i < node.size(); i++) {
          Metadata member = node.node(i);
          if (member != null) {
            waiting.add(member);
          }
        }
      }
    }
    for (Metadata node : seen) {
      node.pass(MetadataRules.NO_LOCATION);
    }
    return false;
  }

  private static boolean isLocation(Metadata node) {
    return node.kind().equals("DILocation");
  }
}
