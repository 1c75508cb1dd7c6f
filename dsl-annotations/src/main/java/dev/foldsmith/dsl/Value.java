package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Builtin;

/** Any value. As a variable it stands for integers, floating-point numbers and pointers alike. */
public interface Value {
  /**
   * Names flags. A match requires them, and lets others be set or not. A replacement has only those
   * that it names.
   */
  @Builtin(Builtin.Kind.WITH)
  Value with(Flag... flags);

  /** In a replacement: sets a flag where a condition holds. */
  @Builtin(Builtin.Kind.WITH_IF)
  Value with(Flag flag, Guard when);

  /**
   * In a replacement: takes the flags that all of these matched nodes have, as far as this
   * operation can carry them.
   */
  @Builtin(Builtin.Kind.WITH_FLAGS_OF)
  Value withFlagsOf(Value... matched);

  /** In a replacement: takes back flags that were named before. */
  @Builtin(Builtin.Kind.WITHOUT)
  Value without(Flag... flags);

  /** Whether this matched node has the flag. */
  @Builtin(Builtin.Kind.HAS)
  Condition has(Flag flag);
}
