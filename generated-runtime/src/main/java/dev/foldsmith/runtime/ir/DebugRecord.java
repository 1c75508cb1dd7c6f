package dev.foldsmith.runtime.ir;

/**
 * The text of a debug record or {@code llvm.dbg.*} call, with the values that it names. They are
 * not uses: the writer follows {@link Node#current()} to see what became of each.
 */
public final class DebugRecord {
  private final int start;
  private final int end;
  private final Node[] values;
  private final int[] spans;
  private final boolean isCall;

  /** {@code spans} holds the start and the end in the text of each value, less its type. */
  public DebugRecord(int start, int end, Node[] values, int[] spans, boolean isCall) {
    this.start = start;
    this.end = end;
    this.values = values;
    this.spans = spans;
    this.isCall = isCall;
  }

  public int start() {
    return start;
  }

  public int end() {
    return end;
  }

  /** Whether it is in the older form of a call. */
  public boolean isCall() {
    return isCall;
  }

  public int valueCount() {
    return values.length;
  }

  /** The value as it was read. */
  public Node value(int index) {
    return values[index];
  }

  public void setValue(int index, Node value) {
    values[index] = value;
  }

  public int valueStart(int index) {
    return spans[2 * index];
  }

  public int valueEnd(int index) {
    return spans[2 * index + 1];
  }
}
