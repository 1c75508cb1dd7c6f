package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Builtin;

/** An integer of any width, or a vector of them. */
public interface Int extends Value {
  @Override
  @Builtin(Builtin.Kind.WITH)
  Int with(Flag... flags);

  @Override
  @Builtin(Builtin.Kind.WITH_IF)
  Int with(Flag flag, Guard when);

  @Override
  @Builtin(Builtin.Kind.WITH_FLAGS_OF)
  Int withFlagsOf(Value... matched);

  @Override
  @Builtin(Builtin.Kind.WITHOUT)
  Int without(Flag... flags);
}
