package dev.foldsmith.x86.emit;

import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.x86.machine.Features;
import dev.foldsmith.x86.machine.MachineFunction;
import dev.foldsmith.x86.machine.UnsupportedException;
import org.jspecify.annotations.Nullable;

/** Writes a function's label, and the data and padding that its attributes put around that. */
final class Preamble {
  private static final int ALIGNMENT = 16;

  private final MachineFunction function;
  private final Global global;
  private final AssemblyBuffer out;
  private final int nopsBefore;
  private final int nopsAfter;

  Preamble(MachineFunction function, AssemblyBuffer out) {
    this.function = function;
    this.global = function.global();
    this.out = out;
    nopsBefore = Features.number(global, "\"patchable-function-prefix\"", 0);
    nopsAfter = Features.number(global, "\"patchable-function-entry\"", 0);
  }

  /** Up to the label. It is the start of all this that is aligned. */
  void begin(Declarations declarations) {
    String section = global.section();
    declarations.section(
        global,
        section == null ? declarations.ownSection(global, ".text") : section,
        "ax",
        "progbits",
        null,
        section != null && Sections.conflictsWithUsual(section, "ax"));
    declarations.describe(global, "function");
    declarations.align(Math.max(ALIGNMENT, global.alignment()));
    data(global.prefix());
    if (nopsBefore != 0) {
      pad(nopsBefore, true);
    }
    Metadata signature = global.metadata("func_sanitize");
    for (int i = 0; signature != null && i < signature.size(); i++) {
      data(signature.value(i));
    }
    declarations.label(global);
  }

  /** From the label to the prologue. */
  void enter() {
    data(global.prologue());
    Attributes attributes = global.attributes();
    if (nopsAfter != 0) {
      pad(nopsAfter, nopsBefore == 0);
    } else if (attributes.has("\"patchable-function\"")) {
      out.line("xchgw %ax, %ax");
    }
    if ("true".equals(attributes.value("\"fentry-call\""))) {
      out.line("call *__fentry__@GOTPCREL(%rip)");
    }
  }

  /** After the function: tells a patcher where its padding is. */
  void end(Declarations declarations) {
    if (nopsBefore != 0 || nopsAfter != 0) {
      declarations.section(
          global, "__patchable_function_entries", "aw", "progbits", padding(), false);
      declarations.align(Long.BYTES);
      out.line(".quad ", padding());
    }
  }

  private void pad(int nops, boolean isFirst) {
    out.put(isFirst ? padding() + ":\n" : "");
    out.line(".skip " + Integer.toUnsignedString(nops) + ", 0x90");
  }

  private String padding() {
    return function.label("padding", 0).spelling();
  }

  private void data(@Nullable Node constant) {
    if (constant == null) {
      return;
    }
    DataLayout layout = global.module().dataLayout();
    if (!layout.hasFixedSize(constant.type())) {
      throw new UnsupportedException(global, "data of type " + constant.type());
    }
    if (layout.allocationSize(constant.type()) != 0) {
      ConstantWriter.write(constant, function.symbols(), global, out);
    }
  }
}
