package dev.foldsmith.x86.emit;

import dev.foldsmith.runtime.ir.Opcode;
import org.jspecify.annotations.Nullable;

/** The opposites of conditional jumps. */
final class Branches {
  /** Each is followed or preceded by its opposite. */
  private static final String[] CONDITIONS = {
    "je ", "jne ", "jb ", "jae ", "ja ", "jbe ", "jl ", "jge ", "jg ", "jle ", "js ", "jns ", "jo ",
    "jno ", "jp ", "jnp ", "jz ", "jnz ", "jc ", "jnc "
  };

  private Branches() {}

  /** The opposite of a single jump, with a space after it; null for anything else. */
  static @Nullable String opposite(Opcode branch) {
    String form = branch.form();
    for (int i = 0; i < CONDITIONS.length; i++) {
      if (form.length() == CONDITIONS[i].length() + 3 && form.startsWith(CONDITIONS[i])) {
        return CONDITIONS[i ^ 1];
      }
    }
    return null;
  }
}
