package dev.foldsmith.x86.machine;

import org.jspecify.annotations.Nullable;

/** The conditional jumps, each beside its opposite. */
public enum Jump {
  E("je "),
  NE("jne "),
  B("jb "),
  AE("jae "),
  A("ja "),
  BE("jbe "),
  L("jl "),
  GE("jge "),
  G("jg "),
  LE("jle "),
  S("js "),
  NS("jns "),
  O("jo "),
  NO("jno "),
  P("jp "),
  NP("jnp ");

  private static final Jump[] ALL = values();

  private final String start;

  Jump(String start) {
    this.start = start;
  }

  /** The jump that is all of an opcode's form, if any is. */
  static @Nullable Jump of(String form) {
    for (Jump jump : ALL) {
      if (form.equals(jump.start + "{r}")) {
        return jump;
      }
    }
    return null;
  }

  /** Its mnemonic and a space. */
  public String start() {
    return start;
  }

  @SuppressWarnings("EnumOrdinal") // The constants are listed in pairs.
  public Jump opposite() {
    return ALL[ordinal() ^ 1];
  }
}
