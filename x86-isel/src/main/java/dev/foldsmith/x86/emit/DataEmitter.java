package dev.foldsmith.x86.emit;

import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.machine.Symbol;
import dev.foldsmith.x86.machine.Symbols;
import dev.foldsmith.x86.machine.UnsupportedException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Writes all of a module but its functions: {@link #begin} before them, {@link #emit} after. */
public final class DataEmitter {
  private static final int DEFAULT_PRIORITY = 65535;

  private static final long MAX_BYTES = 1L << 47;

  private final Set<Type> measured = new HashSet<>();
  private final Symbols symbols;
  private final Module module;
  private final AssemblyBuffer out;
  private final Declarations declarations;

  /** The flags of the sections that variables name, which all of their members must agree on. */
  private final Map<String, String> sectionFlags = new HashMap<>();

  public DataEmitter(Symbols symbols, AssemblyBuffer out) {
    this.symbols = symbols;
    this.module = symbols.module();
    this.out = out;
    this.declarations = new Declarations(symbols, out);
  }

  /** Writes the module's own assembly, whose macros its functions may use. */
  public void begin() {
    out.line(".text");
    for (String line : module.contents().assembly()) {
      out.put(line).put('\n');
    }
  }

  public void emit() {
    findSectionFlags();
    for (Global global : module.globals()) {
      if (!isDefinedHere(global)) {
        continue;
      }
      Node initializer = Objects.requireNonNull(global.initializer());
      if (global.kind() == Global.Kind.ALIAS || global.kind() == Global.Kind.IFUNC) {
        emitAlias(global, initializer);
      } else if (global.name().equals("llvm.global_ctors")) {
        emitFunctionList(global, initializer, "init_array");
      } else if (global.name().equals("llvm.global_dtors")) {
        emitFunctionList(global, initializer, "fini_array");
      } else if (!global.isIntrinsic() && !"llvm.metadata".equals(global.section())) {
        emitVariable(global, initializer);
      }
    }
    emitReferences();
    out.line(".section .note.GNU-stack,\"\",@progbits");
  }

  private static boolean isDefinedHere(Global global) {
    return !global.isFunction()
        && !global.isDeclaration()
        && global.linkage() != Global.Linkage.AVAILABLE_EXTERNALLY;
  }

  private void findSectionFlags() {
    for (Global global : module.globals()) {
      String section = global.section();
      if (section != null && isDefinedHere(global)) {
        String flags = flags(global, Objects.requireNonNull(global.initializer()));
        if (flags.length() > sectionFlags.getOrDefault(section, "").length()) {
          sectionFlags.put(section, flags);
        }
      }
    }
    // What is in llvm.used must survive the linker's garbage collection.
    Global used = module.global("llvm.used");
    Node list = used == null ? null : used.initializer();
    for (int i = 0; list != null && i < list.operandCount(); i++) {
      String section =
          list.operand(i).op() == Op.GLOBAL ? list.operand(i).global().section() : null;
      String flags = section == null ? null : sectionFlags.get(section);
      if (flags != null && !flags.endsWith("R")) {
        sectionFlags.put(section, flags + "R");
      }
    }
  }

  private static String flags(Global variable, Node initializer) {
    if (variable.property("thread_local") != null) {
      return "awT";
    }
    return variable.isConstant() && !ConstantWriter.holdsAddresses(initializer) ? "a" : "aw";
  }

  private void emitVariable(Global variable, Node initializer) {
    DataLayout layout = module.dataLayout();
    if (!fitsInMemory(variable.valueType())) {
      throw new UnsupportedException(variable, "a variable that is larger than the address space");
    }
    long size = layout.allocationSize(variable.valueType());
    String name = symbols.of(variable).name();
    String section = variable.section();
    long alignment = variable.alignment();
    if (alignment == 0) {
      long wide = section == null && size > 16 ? 16 : 1;
      alignment = Math.max(wide, layout.preferredAlignment(variable.valueType()));
    }
    boolean local = variable.property("thread_local") != null;
    if (variable.linkage() == Global.Linkage.COMMON && section == null && !local) {
      declarations.visibility(variable);
      out.put("\t.comm ").put(name).put(',').putNumber(Math.max(1, size));
      out.put(',').putNumber(alignment).put('\n');
      return;
    }
    String flags = section == null ? flags(variable, initializer) : sectionFlags.get(section);
    if (section == null) {
      boolean blank = ConstantWriter.isBlank(initializer);
      if (local) {
        section = blank ? ".tbss" : ".tdata";
      } else if (variable.isConstant()) {
        section = "a".equals(flags) ? ".rodata" : ".data.rel.ro";
      } else {
        section = blank ? ".bss" : ".data";
      }
    }
    declarations.section(variable, section, Objects.requireNonNull(flags), typeOf(section));
    declarations.define(variable, "object", alignment);
    ConstantWriter.write(initializer, symbols, variable, out);
    emitSize(variable, size);
  }

  /** Sizes wrap around, so each part must be asked. */
  private boolean fitsInMemory(Type type) {
    DataLayout layout = module.dataLayout();
    if (type.kind() == Type.Kind.ARRAY) {
      return fitsInMemory(type.member(0))
          && Long.compareUnsigned(
                  type.length(), MAX_BYTES / Math.max(1, layout.allocationSize(type.member(0))))
              <= 0;
    }
    if (type.kind() == Type.Kind.STRUCT && measured.add(type)) {
      for (int i = 0; i < type.length(); i++) {
        if (!fitsInMemory(type.member(i)) || layout.fieldOffset(type, i) > MAX_BYTES) {
          return false;
        }
      }
    }
    return true;
  }

  private void emitSize(Global global, long size) {
    if (global.linkage() != Global.Linkage.PRIVATE) {
      out.put("\t.size ").put(symbols.of(global).name()).put(", ").putNumber(size).put('\n');
    }
  }

  private static String typeOf(String section) {
    int dot = section.indexOf('.', 1);
    return switch (dot < 0 ? section : section.substring(0, dot)) {
      case ".bss", ".tbss" -> "nobits";
      case ".init_array" -> "init_array";
      case ".fini_array" -> "fini_array";
      case ".preinit_array" -> "preinit_array";
      case ".note" -> "note";
      default -> "progbits";
    };
  }

  private void emitAlias(Global alias, Node aliasee) {
    boolean function = alias.valueType().kind() == Type.Kind.FUNCTION;
    boolean resolved = alias.kind() == Global.Kind.IFUNC;
    declarations.describe(
        alias, resolved ? "gnu_indirect_function" : function ? "function" : "object");
    out.put("\t.set ").put(symbols.of(alias).name()).put(", ");
    LinkExpression.of(aliasee, symbols, alias).writeTo(out);
    out.put('\n');
    if (!function && !resolved && module.dataLayout().hasFixedSize(alias.valueType())) {
      emitSize(alias, module.dataLayout().allocationSize(alias.valueType()));
    }
  }

  /** Each entry has a priority, a function, and perhaps the global whose fate it shares. */
  private void emitFunctionList(Global list, Node entries, String type) {
    for (int i = 0; i < entries.operandCount(); i++) {
      Node entry = entries.operand(i);
      if (ConstantWriter.isBlank(entry)) {
        continue;
      }
      if (entry.operandCount() < 2 || entry.operand(0).op() != Op.CONSTANT) {
        throw new UnsupportedException(list, "an entry of type " + entry.type());
      }
      boolean keyed = entry.operandCount() > 2 && entry.operand(2).op() == Op.GLOBAL;
      Global owner = keyed ? entry.operand(2).global() : list;
      if (ConstantWriter.isBlank(entry.operand(1))
          || owner.isDeclaration()
          || owner.linkage() == Global.Linkage.AVAILABLE_EXTERNALLY) {
        continue;
      }
      long priority = entry.operand(0).bits().unsignedLong();
      String section = "." + type + (priority >= DEFAULT_PRIORITY ? "" : "." + priority);
      declarations.section(owner, section, "aw", type);
      out.line(".p2align 3");
      ConstantWriter.write(entry.operand(1), symbols, list, out);
    }
  }

  /** Writes what the code and the data have turned out to refer to. */
  private void emitReferences() {
    for (Map.Entry<String, Symbol> pointer : symbols.pointers().entrySet()) {
      out.put("\t.section .data.rel.ro,\"aw\",@progbits\n\t.p2align 3\n");
      out.put(pointer.getKey()).put(":\n").line(".quad ", pointer.getValue().spelling());
    }
    // No computed goto leads to a block that has no label, so any address will do for it.
    for (Map.Entry<String, Global> block : symbols.blockAddresses().entrySet()) {
      out.line(".ifndef ", block.getKey());
      out.line(".set " + block.getKey() + ", ", symbols.of(block.getValue()).spelling());
      out.line(".endif");
    }
    for (Global global : module.globals()) {
      if (!symbols.isMentioned(global)) {
        continue;
      }
      Symbol symbol = symbols.of(global);
      if (global.linkage() == Global.Linkage.EXTERN_WEAK) {
        out.line(".weak ", symbol.name());
      }
      if (global.isDeclaration()) {
        declarations.visibility(global);
      }
      if (!symbol.name().equals(symbol.spelling())) {
        out.line(".set " + symbol.spelling() + ", ", symbol.name());
      }
    }
  }
}
