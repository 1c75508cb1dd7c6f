package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.combine.step.Draft;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Effects;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.rules.Offsets;
import java.util.ArrayList;
import java.util.List;

/** Follows the indices of an {@code extractvalue} through insertions, selects and loads. */
public final class FieldPaths {
  private static final int MAX_STEPS = 32;

  private FieldPaths() {}

  public static boolean extract(Node root, Edits editor) {
    Node whole = root.operand(0);
    if (whole.op() != Op.LOAD && whole.op() != Op.SELECT && whole.op() != Op.INSERT_VALUE) {
      return false;
    }
    List<Node> path = indices(root, 1);
    Draft draft = new Draft(root, editor);
    if (whole.op() == Op.LOAD) {
      return Effects.isPlain(whole) && whole.hasOneUse() && loadField(root, whole, path, editor);
    } else if (whole.op() != Op.SELECT) {
      Node field = field(whole, path, root.type(), draft, 0);
      boolean isSame = field.op() == Op.EXTRACT_VALUE && field.operand(0) == whole;
      return draft.commit(isSame ? null : field, Draft.NO_LARGER);
    }
    Node first = field(whole.operand(1), path, root.type(), draft, 0);
    Node second = field(whole.operand(2), path, root.type(), draft, 0);
    return draft.commit(draft.select(whole.operand(0), first, second), Draft.NO_LARGER);
  }

  private static List<Node> indices(Node access, int first) {
    List<Node> path = new ArrayList<>();
    for (int i = first; i < access.operandCount(); i++) {
      path.add(access.operand(i));
    }
    return path;
  }

  private static int sharedLength(List<Node> one, List<Node> other) {
    int length = 0;
    while (length < Math.min(one.size(), other.size())
        && Node.same(one.get(length), other.get(length))) {
      length++;
    }
    return length;
  }

  private static Node field(Node whole, List<Node> path, Type type, Draft draft, int steps) {
    if (path.isEmpty()) {
      return whole;
    } else if (whole.op() == Op.INSERT_VALUE && steps < MAX_STEPS) {
      List<Node> written = indices(whole, 2);
      int shared = sharedLength(path, written);
      if (shared == written.size()) {
        return field(whole.operand(1), path.subList(shared, path.size()), type, draft, steps + 1);
      }
      Node old = field(whole.operand(0), path, type, draft, steps + 1);
      if (shared < path.size()) {
        return old;
      }
      List<Node> operands = new ArrayList<>(List.of(old, whole.operand(1)));
      operands.addAll(written.subList(shared, written.size()));
      return draft.build(Op.INSERT_VALUE, type, 0, operands.toArray(new Node[0]));
    }
    List<Node> operands = new ArrayList<>(List.of(whole));
    operands.addAll(path);
    return draft.build(Op.EXTRACT_VALUE, type, 0, operands.toArray(new Node[0]));
  }

  private static boolean loadField(Node root, Node load, List<Node> path, Edits editor) {
    DataLayout layout = editor.layout();
    if (!layout.hasFixedSize(load.type()) || load.alignment() == 0) {
      return false;
    }
    long offset = 0;
    Type outer = load.type();
    for (Node index : path) {
      Type inner = Offsets.member(outer, index);
      offset += Offsets.part(outer, inner, index, layout);
      outer = inner;
    }
    Node pointer = Addresses.plus(load.operand(0), offset, Addresses.WITHIN, load, editor);
    long alignment = Long.lowestOneBit(load.alignment() | offset);
    Node field = editor.function().createLoad(root.type(), pointer, alignment);
    editor.replace(root, editor.builder().insert(field, load));
    return true;
  }

  /**
   * Bypasses an insertion of poison or of what is there, or one that a later one of its chain
   * overwrites.
   */
  public static boolean insert(Node root, Edits editor) {
    Node whole = root.operand(0);
    if (root.operand(1).op() == Op.POISON) {
      editor.replace(root, whole);
      return true;
    }
    Node field = root.operand(1);
    if (field.op() == Op.EXTRACT_VALUE
        && field.operand(0).type() == root.type()
        && (whole.op() == Op.POISON || whole == field.operand(0))
        && field.operandCount() + 1 == root.operandCount()
        && sharedLength(indices(field, 1), indices(root, 2)) == field.operandCount() - 1) {
      editor.replace(root, field.operand(0));
      return true;
    }
    Node later = root;
    for (int steps = 0;
        steps < MAX_STEPS && whole.op() == Op.INSERT_VALUE && whole.hasOneUse();
        steps++) {
      if (overwrites(root, whole)) {
        editor.setOperand(later, 0, whole.operand(0));
        return true;
      }
      later = whole;
      whole = whole.operand(0);
    }
    return false;
  }

  private static boolean overwrites(Node later, Node earlier) {
    boolean covers = later.operandCount() <= earlier.operandCount();
    for (int i = 2; covers && i < later.operandCount(); i++) {
      covers = Node.same(later.operand(i), earlier.operand(i));
    }
    return covers;
  }
}
