package dev.foldsmith.prover.program;

import dev.foldsmith.runtime.ir.Attribute;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opaque;
import dev.foldsmith.runtime.semantics.UnsupportedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * What runs when a function hands control to other code. Volatile and atomic accesses do so too.
 */
final class Callees {
  private static final Set<String> ALSO_OF_VALUES =
      Set.of("nofpclass", "dereferenceable", "dereferenceable_or_null");

  private Callees() {}

  static boolean isCall(Node node) {
    return switch (node.op()) {
      case LOAD, STORE -> (node.flags() & (Flags.VOLATILE | Flags.ATOMIC)) != 0;
      case CALL, FENCE, CMPXCHG, ATOMIC_RMW -> true;
      default -> false;
    };
  }

  /** Whether it only computes its result from its arguments. */
  static boolean isPure(Node node) {
    CallSite site = node.callSite();
    return site != null
        && node.callee() != null
        && site.memory() == 0
        && site.alwaysReturns()
        && !site.has("convergent")
        && !site.has("noreturn");
  }

  /** The pointer that an indirect call goes through; it comes after the arguments. */
  static boolean isIndirect(Node node) {
    return node.op() == Op.CALL && node.callee() == null && assemblyOf(node).isEmpty();
  }

  private static String assemblyOf(Node call) {
    Node called = call.operand(call.operandCount() - 1);
    return called.op() == Op.OPAQUE && called.opaque().kind() == Opaque.Kind.INLINE_ASSEMBLY
        ? "asm " + called.opaque().text()
        : "";
  }

  static String nameOf(Node node) {
    Global callee = node.callee();
    return callee != null ? callee.toString() : node.op().spelling();
  }

  /** All that two calls must have in common besides their arguments. */
  static String mannerOf(Node node) {
    List<Object> parts = new ArrayList<>(List.of(nameOf(node), node.type(), node.flags()));
    parts.add(node.atomicity() + " " + node.alignment());
    CallSite site = node.callSite();
    if (site != null) {
      if (!site.bundles().isEmpty() || site.has("returns_twice")) {
        throw new UnsupportedException("an operand bundle, or a call that returns twice");
      }
      Global callee = node.callee();
      parts.add(callee == null ? assemblyOf(node) : callee.attributes().all());
      parts.addAll(
          List.of(site.functionType(), site.convention(), site.tail(), site.attributes().all()));
      parts.add(beyondValues(Promises.of(node)));
    }
    for (int i = 0; i < node.argumentCount(); i++) {
      parts.add(node.operand(i).type());
      parts.add(beyondValues(Promises.ofArgument(node, i)));
    }
    return parts.toString();
  }

  static List<String> beyondValues(Attributes attributes) {
    return attributes.all().stream()
        .filter(
            each ->
                !Promises.OF_VALUES.contains(each.name()) && !ALSO_OF_VALUES.contains(each.name()))
        .map(Attribute::toString)
        .toList();
  }
}
