package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.number.Word;
import java.util.List;

/** One read of an IR value. */
public sealed interface Value<W extends Word<W>> {
  /** An integer, or a floating-point number's bits. */
  @SuppressWarnings("JavaLangClash") // It is always written Value.Number.
  record Number<W extends Word<W>>(W bits, W poison) implements Value<W> {}

  /** An address, and the allocation from which it was derived. Null's allocation is zero. */
  record Pointer<W extends Word<W>>(W address, W allocation, W poison) implements Value<W> {
    public static final int ADDRESS_WIDTH = 64;
    public static final int ALLOCATION_WIDTH = 8;
  }

  /** A vector, array or struct. */
  record Group<W extends Word<W>>(List<Value<W>> members) implements Value<W> {}
}
