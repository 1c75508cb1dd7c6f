package dev.foldsmith.x86.emit;

import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.x86.machine.Symbols;
import org.jspecify.annotations.Nullable;

/** The directives that put a global in its section, and say how it links. */
final class Declarations {
  private final Symbols symbols;
  private final AssemblyBuffer out;

  Declarations(Symbols symbols, AssemblyBuffer out) {
    this.symbols = symbols;
    this.out = out;
  }

  /** Switches to a section, which is in the owner's comdat if it has one. */
  void section(Global owner, String name, String flags, String type) {
    section(owner, name, flags, type, null, false);
  }

  /**
   * Switches to a section.
   *
   * @param companion a label; the linker keeps the section just as long as it keeps that
   * @param isApart whether it must not be joined to a section that has its name but other flags
   */
  void section(
      Global owner,
      String name,
      String flags,
      String type,
      @Nullable String companion,
      boolean isApart) {
    String comdat = owner.property("comdat");
    String group = comdat != null && comdat.isEmpty() ? owner.name() : comdat;
    boolean isRetained = symbols.options().isRetained(owner) && !flags.endsWith("R");
    if (group == null && name.equals(".text") && !isRetained && !isApart) {
      out.put("\t.text\n");
      return;
    }
    out.put("\t.section ").put(Symbols.quote(owner, name)).put(",\"").put(flags);
    out.put(isRetained ? "R" : "").put(companion == null ? "" : "o");
    out.put(group == null ? "\",@" : "G\",@").put(type);
    if (companion != null) {
      out.put(',').put(companion);
    }
    if (group != null) {
      // Most groups have their owner's name, which may be long, and has been checked.
      String own = symbols.of(owner).name();
      out.put(',').put(group.equals(own) ? own : Symbols.quote(owner, group));
      out.put(symbols.module().contents().isDeduplicated(group) ? ",comdat" : "");
    }
    // The assembler reads this only after a group's linkage, and a group is apart anyway.
    out.put(isApart && group == null ? ",unique,1\n" : "\n");
  }

  /** A usual section; or for what must be retained a part of it, which then keeps nothing else. */
  String ownSection(Global global, String usual) {
    return symbols.options().isRetained(global) ? usual + ".retained" : usual;
  }

  void align(long alignment) {
    if (alignment > 1) {
      out.line(".p2align ", Long.numberOfTrailingZeros(alignment));
    }
  }

  void label(Global global) {
    out.put(symbols.of(global).name()).put(":\n");
  }

  void describe(Global global, String type) {
    String name = symbols.of(global).name();
    Global.Linkage linkage = global.linkage();
    if (linkage == Global.Linkage.EXTERNAL || linkage == Global.Linkage.APPENDING) {
      out.line(".globl ", name);
    } else if (linkage != Global.Linkage.PRIVATE && linkage != Global.Linkage.INTERNAL) {
      out.line(".weak ", name);
    }
    visibility(global);
    if (linkage != Global.Linkage.PRIVATE || !type.equals("object")) {
      out.put("\t.type ").put(name).put(",@").put(type).put('\n');
    }
  }

  void visibility(Global global) {
    if (global.property("hidden") != null) {
      out.line(".hidden ", symbols.of(global).name());
    } else if (global.property("protected") != null) {
      out.line(".protected ", symbols.of(global).name());
    }
  }
}
