package dev.foldsmith.dsl;

import dev.foldsmith.dsl.meta.Builtin;

/** A floating-point number, or a vector of them. */
public interface Fp extends Value {
  @Override
  @Builtin(Builtin.Kind.WITH)
  Fp with(Flag... flags);

  @Override
  @Builtin(Builtin.Kind.WITH_IF)
  Fp with(Flag flag, Guard when);

  @Override
  @Builtin(Builtin.Kind.WITH_FLAGS_OF)
  Fp withFlagsOf(Value... matched);

  @Override
  @Builtin(Builtin.Kind.WITHOUT)
  Fp without(Flag... flags);
}
