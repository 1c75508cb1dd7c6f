package dev.foldsmith.x86.machine;

import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/**
 * A virtual register, seen at some type. It has one definition, which dominates its uses, unless it
 * is a {@linkplain MachineFunction#constant constant}, which has none.
 */
public final class Virtual extends Operand {
  private final int id;

  Virtual(int id, Type type) {
    super(type);
    this.id = id;
  }

  /** Its number, which all views of it share. */
  public int id() {
    return id;
  }

  /** The same register at another type of its class: a free truncation or widening. */
  public Virtual as(Type view) {
    return view == type() ? this : new Virtual(id, view);
  }

  /** Whether an operand is this register, at any type. */
  public boolean is(@Nullable Operand operand) {
    return operand instanceof Virtual other && other.id == id;
  }
}
