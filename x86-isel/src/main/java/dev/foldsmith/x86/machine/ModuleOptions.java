package dev.foldsmith.x86.machine;

import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;

/** What a module's flags, and its {@code llvm.used}, ask of the code. */
public final class ModuleOptions {
  /** What the ABI aligns the stack to at a call. */
  public static final int STACK_ALIGNMENT = 16;

  private static final int KERNEL_MODEL = 2;
  private static final int MEDIUM_MODEL = 3;
  private static final long MEDIUM_THRESHOLD = 1 << 16;

  private final Module module;
  private final Set<Global> retained = new HashSet<>();
  private final long codeModel;
  private final long stackAlignment;

  public ModuleOptions(Module module) {
    this.module = module;
    Global used = module.global("llvm.used");
    Node list = used == null ? null : used.initializer();
    for (int i = 0; list != null && i < list.operandCount(); i++) {
      if (list.operand(i).op() == Op.GLOBAL) {
        retained.add(list.operand(i).global());
      }
    }
    codeModel = module.number("Code Model", 0);
    stackAlignment = module.number("override-stack-alignment", STACK_ALIGNMENT);
  }

  public boolean has(String flag) {
    return module.flag(flag) != null;
  }

  public String string(String name, String otherwise) {
    Metadata flag = module.flag(name);
    return Objects.requireNonNullElse(flag == null ? null : flag.string(2), otherwise);
  }

  public boolean isForKernel() {
    return codeModel == KERNEL_MODEL;
  }

  /** What the module's functions find the stack aligned to, and may expect of each other. */
  public long stackAlignment() {
    return stackAlignment;
  }

  /** Whether it must survive the linker's garbage collection. */
  public boolean isRetained(Global global) {
    return !retained.isEmpty() && retained.contains(global);
  }

  /** Whether it is a variable that may lie more than 2 GiB from the code. */
  public boolean isFar(Global global) {
    if (global.kind() == Global.Kind.ALIAS) {
      Node base = global.initializer();
      while (base != null && base.op() != Op.GLOBAL && base.operandCount() > 0) {
        base = base.operand(0);
      }
      return base != null && base.op() == Op.GLOBAL && isFar(base.global());
    }
    String own = global.property("code_model");
    if ((own == null && codeModel < MEDIUM_MODEL)
        || global.valueType().kind() == Type.Kind.FUNCTION
        || global.property("thread_local") != null) {
      return false;
    }
    if (own != null) {
      return own.equals("large");
    }
    DataLayout layout = global.module().dataLayout();
    Type type = global.valueType();
    long size = layout.hasFixedSize(type) ? layout.allocationSize(type) : 0;
    long usual = codeModel == MEDIUM_MODEL ? MEDIUM_THRESHOLD : 0;
    return size == 0 || size > module.number("Large Data Threshold", usual);
  }
}
