package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Builtin;

/** A 64-bit pointer in the default address space, or a vector of them. */
public interface Ptr extends Value {
  @Override
  @Builtin(Builtin.Kind.WITH)
  Ptr with(Flag... flags);

  @Override
  @Builtin(Builtin.Kind.WITH_IF)
  Ptr with(Flag flag, Guard when);

  @Override
  @Builtin(Builtin.Kind.WITH_FLAGS_OF)
  Ptr withFlagsOf(Value... matched);

  @Override
  @Builtin(Builtin.Kind.WITHOUT)
  Ptr without(Flag... flags);
}
