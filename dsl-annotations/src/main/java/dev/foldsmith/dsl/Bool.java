package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Builtin;

/** An {@code i1}, or a vector of them. */
public interface Bool extends Int {
  @Override
  @Builtin(Builtin.Kind.WITH)
  Bool with(Flag... flags);

  @Override
  @Builtin(Builtin.Kind.WITH_IF)
  Bool with(Flag flag, Guard when);

  @Override
  @Builtin(Builtin.Kind.WITH_FLAGS_OF)
  Bool withFlagsOf(Value... matched);

  @Override
  @Builtin(Builtin.Kind.WITHOUT)
  Bool without(Flag... flags);
}
