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

  private final Sections sections;

  public DataEmitter(Symbols symbols, AssemblyBuffer out) {
    this.symbols = symbols;
    this.module = symbols.module();
    this.out = out;
    this.declarations = new Declarations(symbols, out);
    this.sections = new Sections(symbols, declarations);
  }

  /** Writes the module's own assembly, whose macros its functions may use. */
  public void begin() {
    // Without this the linker records the object's name, which is often a temporary one.
    out.line(".file \"module\"");
    out.line(".text");
    for (String line : module.contents().assembly()) {
      out.put(line).put('\n');
    }
  }

  public void emit() {
    for (Global global : module.globals()) {
      if (global.isFunction() && !global.isDeclaration()) {
        sections.noteCode(global);
      } else if (isDefinedHere(global) && isVariable(global) && !isForCompiler(global)) {
        sections.note(global);
      }
    }
    for (Global global : module.globals()) {
      if (!isDefinedHere(global)) {
        continue;
      }
      Node initializer = Objects.requireNonNull(global.initializer());
      if (!isVariable(global)) {
        emitAlias(global, initializer);
      } else if (global.name().equals("llvm.global_ctors")) {
        emitFunctionList(global, initializer, "init_array");
      } else if (global.name().equals("llvm.global_dtors")) {
        emitFunctionList(global, initializer, "fini_array");
      } else if (!isForCompiler(global)) {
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

  private static boolean isVariable(Global global) {
    return global.kind() == Global.Kind.VARIABLE || global.kind() == Global.Kind.CONSTANT;
  }

  private static boolean isForCompiler(Global global) {
    return "llvm.metadata".equals(global.section())
        || (global.isIntrinsic() && global.linkage() == Global.Linkage.APPENDING);
  }

  private void emitVariable(Global variable, Node initializer) {
    DataLayout layout = module.dataLayout();
    if (!fitsInMemory(variable.valueType())) {
      throw new UnsupportedException(variable, "a variable that is larger than the address space");
    }
    long size = layout.allocationSize(variable.valueType());
    String name = symbols.of(variable).name();
    String section = Sections.named(variable);
    long alignment = variable.alignment();
    if (alignment == 0) {
      long wide = section == null && size > 16 ? 16 : 1;
      alignment = Math.max(wide, layout.preferredAlignment(variable.valueType()));
    }
    boolean local = variable.property("thread_local") != null;
    if (variable.linkage() == Global.Linkage.COMMON && section == null && !local) {
      declarations.visibility(variable);
      out.put(symbols.of(variable).isFar() ? "\t.largecomm " : "\t.comm ")
          .put(name)
          .put(',')
          .putNumber(Math.max(1, size));
      out.put(',').putNumber(alignment).put('\n');
      return;
    }
    sections.enter(variable);
    declarations.describe(variable, "object");
    declarations.align(alignment);
    declarations.label(variable);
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
      // Gold collects what only unwind tables refer to, unless its section has this word in its
      // name.
      out.put("\t.section .data.rel.ro.personality,\"aw\",@progbits\n\t.p2align 3\n");
      out.put(pointer.getKey()).put(":\n").line(".quad ", pointer.getValue().spelling());
    }
    for (Map.Entry<String, Symbol> stub : symbols.stubs().entrySet()) {
      out.put("\t.text\n").put(stub.getKey()).put(":\n").line(".cfi_startproc");
      out.line("jmp ", stub.getValue().spelling() + "@PLT\n\t.cfi_endproc");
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
      boolean isElsewhere =
          global.isDeclaration() || global.linkage() == Global.Linkage.AVAILABLE_EXTERNALLY;
      if (isElsewhere) {
        declarations.visibility(global);
      }
      if (!symbol.name().equals(symbol.spelling())) {
        // After .set, the alias of a definition would stay with it when the linker picks another.
        String directive = isElsewhere ? ".set " : ".weakref ";
        out.line(directive + symbol.spelling() + ", ", symbol.name());
      }
    }
  }
}
