package dev.foldsmith.x86.lower;

/**
 * A stretch of an argument or a result that travels in one register or one place on the stack.
 *
 * @param argument which argument it belongs to; 0 in a result
 * @param part the first of that value's {@code Parts} that it holds
 * @param lanes how many parts it holds: more than one only in a vector
 * @param bytes the size of each lane of a vector, or of what is passed {@code byval}
 * @param register one of {@code Registers}, or {@link #ON_STACK}
 * @param offset its place among the stack arguments
 */
public record Piece(
    Piece.Kind kind, int argument, int part, int lanes, long bytes, int register, long offset) {
  /** In place of a register. In a result it means the x87 stack. */
  public static final int ON_STACK = -1;

  /** What a piece holds. */
  public enum Kind {
    SCALAR,
    /** Lanes side by side in 16 bytes. */
    VECTOR,
    /** A copy of the memory that a pointer leads to. */
    BY_VALUE
  }

  public boolean isOnStack() {
    return register == ON_STACK;
  }
}
