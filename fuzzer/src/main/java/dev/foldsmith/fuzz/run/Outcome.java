package dev.foldsmith.fuzz.run;

import dev.foldsmith.runtime.number.Bits;
import java.nio.ByteBuffer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What a run leaves in the buffer, and the floating-point exceptions that it must and may raise.
 */
public final class Outcome {
  private final Memory memory;
  private final int required;
  private final int allowed;

  Outcome(Memory memory, int required, int allowed) {
    this.memory = memory;
    this.required = required;
    this.allowed = allowed;
  }

  /** How one run of a rewritten program goes beyond this outcome; null if it does not. */
  public @Nullable String objectionTo(Outcome actual) {
    return objectionTo(actual.memory::bufferByte, actual.required, actual.allowed);
  }

  /** The same for a run of real code. */
  public @Nullable String objectionTo(ByteBuffer buffer, int raised) {
    return objectionTo(
        offset -> Possible.of(Bits.of(Byte.SIZE, buffer.get(offset))), raised, raised);
  }

  private @Nullable String objectionTo(IntFunction<Possible> bytes, int surely, int maybe) {
    for (int offset = 0; offset < memory.bufferSize(); offset++) {
      Possible expected = memory.bufferByte(offset);
      Bits mask = memory.meaningfulBits(offset);
      Possible actual = bytes.apply(offset).map(mask::and);
      if (actual != Possible.ANY && !expected.allows(actual)) {
        return "wrong result: the byte at +%d is %s, not %s".formatted(offset, actual, expected);
      }
    }
    if ((required & ~maybe) != 0 || (surely & ~allowed) != 0) {
      return "wrong exceptions: it raises %#x, but must raise %#x and may raise %#x"
          .formatted(surely, required, allowed);
    }
    return null;
  }
}
