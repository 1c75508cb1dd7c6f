package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.combine.step.Draft;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** Reads the initializer of a constant global in the place of a load from it. */
public final class ConstantLoads {
  private ConstantLoads() {}

  /** For a load that is not volatile. */
  static boolean fold(Node load, Edits editor) {
    Node value = read(load.operand(0), load.type(), editor);
    if (value != null) {
      editor.replace(load, value);
    }
    return value != null;
  }

  /** load(c ? p : q) becomes a choice between two constants. */
  public static boolean foldChoice(Node load, Edits editor) {
    Node choice = load.operand(0);
    Node first = load.has(Flags.VOLATILE) ? null : read(choice.operand(1), load.type(), editor);
    Node second = first == null ? null : read(choice.operand(2), load.type(), editor);
    if (first == null || second == null) {
      return false;
    }
    Draft draft = new Draft(load, editor);
    return draft.commit(draft.select(choice.operand(0), first, second), Draft.ANY_SIZE);
  }

  private static @Nullable Node read(Node pointer, Type type, Edits editor) {
    DataLayout layout = editor.layout();
    Node object = Accesses.object(pointer);
    Node whole = ConstantMemory.contentsOf(object, layout);
    if (whole == null) {
      return null;
    }
    Accesses.Place place = Accesses.place(pointer, editor.facts());
    long size = Accesses.size(type, layout);
    if (place.base() != object || size <= 0) {
      return ConstantMemory.readUniform(whole, type, layout);
    } else if (place.offset() >= layout.allocationSize(whole.type()) || place.offset() <= -size) {
      return Constants.poison(type);
    }
    return ConstantMemory.read(whole, place.offset(), type, layout);
  }
}
