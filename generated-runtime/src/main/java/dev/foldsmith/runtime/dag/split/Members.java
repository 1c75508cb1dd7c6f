package dev.foldsmith.runtime.dag.split;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.dag.Nodes;
import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The fields, lanes or words of split values. A value that has been taken apart is stood for by a
 * node that is in no block, until its users have been taken apart too.
 */
final class Members {
  private final Function function;
  private @Nullable Node[][] byId = new Node[0][];

  /** By id, the results of {@link #with} that are no member of another value. */
  private final BitSet unshared = new BitSet();

  Members(Function function) {
    this.function = function;
  }

  /** A stand-in for the value that has these members; or the only word of a narrow integer. */
  Node join(Type type, Node... members) {
    if (!Parts.isSplit(type)) {
      return members[0];
    }
    Node whole = function.create(Op.PART, type, 0, null);
    define(whole, members);
    return whole;
  }

  void define(Node whole, Node[] members) {
    if (whole.id() >= byId.length) {
      byId = Arrays.copyOf(byId, 2 * function.nodeCount());
    }
    byId[whole.id()] = members;
    for (Node member : members) {
      share(member);
    }
  }

  /**
   * A stand-in for a value with one member replaced. It is called for that value's user; if there
   * is no other, the value changes in place, which keeps a long run of insertions linear.
   */
  Node with(Node value, int index, Node member) {
    boolean inPlace = value.id() >= 0 && unshared.get(value.id()) && value.hasOneUse();
    Node whole = inPlace ? value : join(value.type(), of(value));
    requireNonNull(byId[whole.id()])[index] = member;
    share(member);
    unshared.set(whole.id());
    return whole;
  }

  private void share(Node member) {
    if (member.id() >= 0 && Parts.isSplit(member.type())) {
      unshared.clear(member.id());
    }
  }

  /** The members of a value, in a new array. A value that is not split is its only member. */
  Node[] of(Node value) {
    Node[] members = new Node[Parts.isSplit(value.type()) ? Parts.memberCount(value.type()) : 1];
    for (int i = 0; i < members.length; i++) {
      members[i] = Parts.isSplit(value.type()) ? at(value, i) : value;
    }
    return members;
  }

  Node at(Node value, int index) {
    Type type = Parts.memberType(value.type(), index);
    if (value.id() < 0) {
      return ofConstant(value, type, index);
    }
    if (value.op().signature() == Signature.INT_CHECKED) {
      // The target has the pair, and selects its fields.
      Node field = Constants.of(Type.I32, index);
      return function
          .create(Op.EXTRACT_VALUE, type, 0, null, value, field)
          .insertBefore(requireNonNull(value.next()));
    }
    return Nodes.defined(requireNonNull(byId[value.id()])[index].current());
  }

  private static Node ofConstant(Node constant, Type type, int index) {
    if (constant.type().isInteger() && constant.op() == Op.CONSTANT) {
      int low = index * Parts.WORD;
      return Constants.of(type, constant.bits().extract(low + type.width() - 1, low));
    }
    Node member = constant.type().isInteger() ? null : Constants.member(constant, index);
    return member == null ? Constants.zero(type) : Nodes.defined(member);
  }

  /** Adds the scalars of a value, in the order of {@link Parts#of}. */
  void flatten(Node value, List<Node> parts) {
    if (Parts.isSplit(value.type())) {
      for (Node member : of(value)) {
        flatten(member, parts);
      }
    } else {
      parts.add(value);
    }
  }

  /** The members of a split type, made of the next scalars. */
  Node[] unflatten(Type type, Iterator<Node> parts) {
    Node[] members = new Node[Parts.memberCount(type)];
    for (int i = 0; i < members.length; i++) {
      Type member = Parts.memberType(type, i);
      members[i] = Parts.isSplit(member) ? join(member, unflatten(member, parts)) : parts.next();
    }
    return members;
  }
}
