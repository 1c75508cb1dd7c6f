package dev.foldsmith.runtime.combine.step;

import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** Says which calls are of the C or C++ library, by their attributes, prototype and target. */
public final class Builtins {
  /** Functions beyond ISO C, which only a POSIX system is sure to have. */
  private static final String POSIX =
      " bcmp bcopy bzero ffs isascii toascii memccpy mempcpy memrchr stpcpy stpncpy"
          + " strlcpy strndup valloc ";

  /** Starts of triples whose ABI has the caller sign-extend 32 bits to a whole register. */
  private static final String[] EXTENDING = {
    "powerpc64",
    "ppc64",
    "ppu",
    "s390x",
    "systemz",
    "sparcv9",
    "sparc64",
    "riscv64",
    "loongarch64",
    "mips",
    "ve"
  };

  private Builtins() {}

  /** The name of a callee that the module leaves to others to define; else empty. */
  public static String declaredName(@Nullable Global callee) {
    return callee != null && callee.isFunction() && callee.isDeclaration() ? callee.name() : "";
  }

  /** The name of the callee, unless something says that it may not be the library's; else empty. */
  public static String nameOf(Node call, Function caller) {
    Global callee = call.callee();
    CallSite site = call.callSite();
    if (callee == null
        || site == null
        || declaredName(callee).isEmpty()
        || (site.has("nobuiltin") && !site.attributes().has("builtin"))
        || !site.convention().isEmpty()
        || !callee.convention().isEmpty()
        || !site.bundles().isEmpty()
        || site.tail() == CallSite.Tail.MUST_TAIL
        || !isAllowed(callee.name(), caller)) {
      return "";
    }
    return callee.name();
  }

  private static boolean isAllowed(String name, Function caller) {
    Attributes attributes = caller.attributes();
    return !attributes.has("\"no-builtins\"") && !attributes.has("\"no-builtin-" + name + "\"");
  }

  /** Whether the target's library has a function, and the caller may rely on that. */
  public static boolean isAvailable(String name, Function caller) {
    String triple = caller.module().triple();
    if (!isAllowed(name, caller)
        || name.equals(caller.name())
        || triple.startsWith("nvptx")
        || triple.startsWith("amdgcn")
        || triple.startsWith("r600")
        || triple.startsWith("spir")
        || triple.startsWith("dxil")) {
      return false;
    } else if (name.startsWith("fls")) {
      return triple.contains("freebsd") || triple.contains("apple");
    } else if (name.startsWith("ffsl")) {
      return triple.contains("linux") || triple.contains("freebsd") || triple.contains("apple");
    }
    return !(triple.contains("windows") || triple.contains("win32"))
        || !POSIX.contains(" " + name + " ");
  }

  public static Type intType(Module module) {
    String triple = module.triple();
    return triple.startsWith("avr") || triple.startsWith("msp430") ? Type.I16 : Type.I32;
  }

  /**
   * Whether only a declaration can tell how arguments are passed: some go {@code inreg}, or an
   * {@code int} and a {@code size_t} of one width are extended differently.
   */
  static boolean needsDeclarations(Module module) {
    String triple = module.triple();
    return module.number("NumRegisterParameters", 0) != 0
        || triple.startsWith("arc")
        || triple.startsWith("lanai")
        || (extendsInts(module) && sizeType(module) == Type.I32 && !triple.startsWith("mips"));
  }

  static boolean extendsInts(Module module) {
    for (String architecture : EXTENDING) {
      if (module.triple().startsWith(architecture)) {
        return true;
      }
    }
    return false;
  }

  public static Type sizeType(Module module) {
    return Type.integer(module.dataLayout().indexWidth(Type.PTR));
  }

  /**
   * Whether a call has a prototype, written as its result and then its parameters: {@code v}oid,
   * {@code i}nt, {@code l}ong or longer, si{@code z}e_t, {@code p}ointer, {@code f}loating point,
   * and a dot for the rest.
   */
  public static boolean hasPrototype(Node call, String prototype, Module module) {
    Type type = Calls.site(call).functionType();
    boolean isVariadic = prototype.endsWith(".");
    int count = prototype.length() - (isVariadic ? 2 : 1);
    boolean fits = type.isVariadic() == isVariadic && type.parameterCount() == count;
    for (int i = 0; fits && i <= count; i++) {
      Type given = i == 0 ? type.result() : type.parameter(i - 1);
      fits =
          switch (prototype.charAt(i)) {
            case 'v' -> given == Type.VOID;
            case 'i' -> given == intType(module);
            case 'l' -> given == Type.I32 || given == Type.I64;
            case 'z' -> given == sizeType(module);
            case 'f' -> given.isFloat();
            default -> given.isPointer();
          };
    }
    return fits;
  }
}
