package dev.foldsmith.runtime.combine.phis;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Removes phis that have one value, that repeat a neighbour, or that only feed themselves. */
public final class Phis {
  /** The most nodes in a cycle that is searched. */
  private static final int MAX_WEB = 16;

  private static final int GLANCE = 2;
  private static final int MAX_GLANCE_STEPS = 6;

  private static final int MAX_NEIGHBOURS = 32;

  /** Inputs that are listed in another order are matched up only in phis this narrow. */
  private static final int MAX_REORDERED = 8;

  private Phis() {}

  public static boolean simplify(Node phi, Edits editor) {
    Node value = onlyValue(phi, phi, editor);
    // In a nest of loops, going from phi to phi would move the same uses again each time.
    for (Node next = value; next != null && next.op() == Op.PHI; ) {
      next = onlyValue(next, phi, editor);
      value = next == null ? value : next;
    }
    if (value == null) {
      value = onlyValueOfWeb(phi, editor);
    }
    if (value == null) {
      value = twin(phi);
    }
    if (value != null) {
      editor.replace(phi, value);
    }
    return value != null || eraseIfIdle(phi, editor);
  }

  /** {@code alias} is known to be the same value as the phi. */
  private static @Nullable Node onlyValue(Node phi, Node alias, Edits editor) {
    Node common = null;
    boolean hasUndef = false;
    for (int i = 0; i < phi.operandCount(); i++) {
      Node input = phi.operand(i);
      if (input.op() == Op.UNDEF) {
        hasUndef = true;
      } else if (input != phi && input != alias && input.op() != Op.POISON) {
        if (common != null && !Node.same(common, input)) {
          return null;
        }
        common = input;
      }
    }
    if (common == null) {
      return hasUndef ? Constants.undef(phi.type()) : Constants.poison(phi.type());
    }
    boolean refinesUndef = !hasUndef || editor.facts().answer(Analysis.NOT_POISON, common).isTrue();
    return refinesUndef && isAvailable(common, phi, editor) ? common : null;
  }

  /** A value from the phi's own block is the one of the last time round. */
  static boolean isAvailable(Node value, Node phi, Edits editor) {
    return value.block() != phi.block() && editor.dominators().dominates(value, phi);
  }

  /** The one value that enters a group of phis which otherwise only read each other. */
  private static @Nullable Node onlyValueOfWeb(Node phi, Edits editor) {
    Node common = null;
    List<Node> web = null;
    for (int next = 0; next == 0 || (web != null && next < web.size()); next++) {
      Node member = web == null ? phi : web.get(next);
      for (int i = 0; i < member.operandCount(); i++) {
        Node input = member.operand(i);
        if (input.op() == Op.PHI) {
          web = web == null ? new ArrayList<>(List.of(phi)) : web;
          if (!join(web, input)) {
            return null;
          }
        } else if (common != null && !Node.same(common, input)) {
          return null;
        } else {
          common = input;
        }
      }
    }
    return common != null && isAvailable(common, phi, editor) ? common : null;
  }

  /** Adds a node unless it is there already. False if the web is full. */
  private static boolean join(List<Node> web, Node node) {
    return web.contains(node) || (web.size() < MAX_WEB && web.add(node));
  }

  private static @Nullable Node twin(Node phi) {
    Node other = phi.previous();
    for (int seen = 0; other != null && seen < MAX_NEIGHBOURS; seen++, other = other.previous()) {
      if (other.type() == phi.type() && other.flags() == phi.flags() && sameInputs(phi, other)) {
        return other;
      }
    }
    return null;
  }

  private static boolean sameInputs(Node phi, Node other) {
    for (int i = 0; i < phi.operandCount(); i++) {
      Node input = inputAlongside(other, phi, i);
      if (input == null || !Node.same(input, phi.operand(i))) {
        return false;
      }
    }
    return true;
  }

  /** What {@code phi} takes from the block that its neighbour's input {@code index} comes from. */
  static @Nullable Node inputAlongside(Node phi, Node neighbour, int index) {
    Block from = neighbour.incomingBlock(index);
    if (index < phi.operandCount() && phi.incomingBlock(index) == from) {
      return phi.operand(index);
    }
    for (int i = 0; phi.operandCount() <= MAX_REORDERED && i < phi.operandCount(); i++) {
      if (phi.incomingBlock(i) == from) {
        return phi.operand(i);
      }
    }
    return null;
  }

  /**
   * Erases a phi that only feeds itself, with all on the way: a load must not stay to read poison.
   */
  private static boolean eraseIfIdle(Node phi, Edits editor) {
    if (leadsToEffect(phi, phi, MAX_GLANCE_STEPS)) {
      return false;
    }
    List<Node> web = new ArrayList<>();
    web.add(phi);
    for (int next = 0; next < web.size(); next++) {
      int uses = 0;
      for (Use use = web.get(next).firstUse(); use != null; use = use.next()) {
        if (++uses > MAX_WEB || use.user().hasSideEffects() || !join(web, use.user())) {
          return false;
        }
      }
    }
    for (Node member : web) {
      editor.discard(member);
    }
    return true;
  }

  /** Looks at the first few uses at each step, which nearly always shows that a phi matters. */
  private static boolean leadsToEffect(Node value, Node phi, int steps) {
    int uses = 0;
    for (Use use = value.firstUse(); use != null && uses++ < GLANCE; use = use.next()) {
      Node user = use.user();
      if (user.hasSideEffects()
          || (steps > 1 && user != phi && leadsToEffect(user, phi, steps - 1))) {
        return true;
      }
    }
    return false;
  }

  /** Some {@code target(...)} types are like tokens, and only the target knows which. */
  static boolean mayHaveType(Type type) {
    return type.kind() != Type.Kind.TARGET || type.width() > 0;
  }

  /** A new phi beside {@code neighbour}, with a value for each of its incoming blocks. */
  public static Node buildBeside(Node neighbour, Node[] values, Edits editor) {
    Block[] from = new Block[values.length];
    for (int i = 0; i < from.length; i++) {
      from[i] = neighbour.incomingBlock(i);
    }
    Node phi = editor.function().createPhi(values[0].type(), values, from);
    return editor.builder().insert(phi, neighbour);
  }
}
