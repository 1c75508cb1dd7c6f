package dev.foldsmith.x86.emit;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.x86.machine.Symbols;
import dev.foldsmith.x86.machine.UnsupportedException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Chooses the section of each variable. */
final class Sections {
  private final Symbols symbols;
  private final Declarations declarations;

  /** The flags of the sections that variables name, which all of their members must agree on. */
  private final Map<String, String> namedFlags = new HashMap<>();

  /** The named sections with a member that must survive the linker's garbage collection. */
  private final Set<String> retained = new HashSet<>();

  /** The sections that functions name. */
  private final Set<String> code = new HashSet<>();

  Sections(Symbols symbols, Declarations declarations) {
    this.symbols = symbols;
    this.declarations = declarations;
  }

  /** Call for every function that is defined, before the first variable is entered. */
  void noteCode(Global function) {
    String name = function.section();
    if (name != null) {
      code.add(name);
    }
  }

  /** Call for every variable, before the first is entered. */
  void note(Global variable) {
    String name = named(variable);
    if (name == null) {
      return;
    }
    if (symbols.options().isRetained(variable)) {
      retained.add(name);
    }
    if (isExcluded(variable)) {
      return;
    }
    String flags = flags(usual(variable));
    String others = namedFlags.getOrDefault(name, flags);
    if (flags.endsWith("T") != others.endsWith("T")) {
      throw new UnsupportedException(variable, "a section that is only partly thread-local");
    }
    namedFlags.put(name, flags.length() > others.length() ? flags : others);
  }

  private static boolean isExcluded(Global variable) {
    return variable.metadata("exclude") != null;
  }

  /** Switches to a variable's section. */
  void enter(Global variable) {
    String name = named(variable);
    if (name != null) {
      enterNamed(variable, name);
      return;
    }
    String usual = usual(variable);
    boolean isFar = symbols.of(variable).isFar();
    name = declarations.ownSection(variable, isFar ? ".l" + usual.substring(1) : usual);
    declarations.section(variable, name, flags(usual) + (isFar ? "l" : ""), typeOf(name));
  }

  private void enterNamed(Global variable, String name) {
    String flags = isExcluded(variable) ? "e" : namedFlags.getOrDefault(name, "a");
    if (flags.equals("a")) {
      flags = requireNonNullElse(usualFlags(name), flags);
    }
    boolean isApart =
        conflictsWithUsual(name, flags)
            || (code.contains(name) && !flags.equals("ax"))
            || (isExcluded(variable) && namedFlags.containsKey(name));
    flags += retained.contains(name) ? "R" : "";
    declarations.section(variable, name, flags, typeOf(name), companion(variable), isApart);
  }

  /** What {@code !associated} ties it to, if that is defined here. */
  private @Nullable String companion(Global variable) {
    Metadata associated = variable.metadata("associated");
    Node other = associated == null ? null : associated.value(0);
    if (other == null
        || other.op() != Op.GLOBAL
        || other.global().isDeclaration()
        || other.global().linkage() == Global.Linkage.AVAILABLE_EXTERNALLY
        || other.global().linkage() == Global.Linkage.COMMON) {
      return null;
    }
    return symbols.of(other.global()).name();
  }

  /** Whether the assembler, or other parts of the module, may give this section other flags. */
  static boolean conflictsWithUsual(String name, String flags) {
    String usual = usualFlags(name);
    return name.startsWith(".rodata.cst") || (usual != null && !usual.equals(flags));
  }

  private static @Nullable String usualFlags(String name) {
    return switch (name) {
      case ".text" -> "ax";
      case ".rodata", ".gcc_except_table" -> "a";
      case ".data", ".data.rel.ro", ".bss" -> "aw";
      default -> null;
    };
  }

  /** The section that it names, or that an attribute names for variables of its kind. */
  static @Nullable String named(Global variable) {
    if (variable.section() != null || variable.attributes().isEmpty()) {
      return variable.section();
    }
    String kind = usual(variable).substring(1).replace("data.rel.ro", "relro");
    return variable.attributes().value("\"" + kind + "-section\"");
  }

  private static String usual(Global variable) {
    Node initializer = requireNonNull(variable.initializer());
    if (variable.property("thread_local") != null) {
      return ConstantWriter.isBlank(initializer) ? ".tbss" : ".tdata";
    } else if (variable.isConstant()) {
      return ConstantWriter.holdsAddresses(initializer) ? ".data.rel.ro" : ".rodata";
    }
    return ConstantWriter.isBlank(initializer) ? ".bss" : ".data";
  }

  private static String flags(String usual) {
    return switch (usual) {
      case ".tbss", ".tdata" -> "awT";
      case ".rodata" -> "a";
      default -> "aw";
    };
  }

  private static String typeOf(String section) {
    int dot = section.indexOf('.', 1);
    return switch (dot < 0 ? section : section.substring(0, dot)) {
      case ".bss", ".tbss", ".lbss" -> "nobits";
      case ".init_array" -> "init_array";
      case ".fini_array" -> "fini_array";
      case ".preinit_array" -> "preinit_array";
      case ".note" -> "note";
      default -> "progbits";
    };
  }
}
