package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Attribute;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The types of the common intrinsics that have no operation, which steps and lowering rely on. */
final class IntrinsicSignatures {
  /**
   * A name, then the types that it has or once had: a letter for the result and for each parameter.
   * {@link #fits(char, Type, Type)} has the letters. A {@code #} marks a constant argument.
   */
  private static final String[] TABLE = {
    "memcpy", "vppn#b vppnw#b",
    "memmove", "vppn#b vppnw#b",
    "memset", "vpcn#b vpcnw#b",
    "memcpy.inline", "vppn#b",
    "memset.inline", "vpcn#b",
    "lifetime.start", "vp vlp",
    "lifetime.end", "vp vlp",
    "assume", "vb",
    "expect", "I==",
    "is.constant", "b*",
    "objectsize", "np#b#b#b np#b#b np#b",
    "ptrmask", "P=I",
    "threadlocal.address", "p=",
    "prefetch", "vp#w#w#w",
    "va_start", "vp",
    "va_end", "vp",
    "va_copy", "vpp",
    "stacksave", "p",
    "stackrestore", "vp",
    "returnaddress", "p#w",
    "frameaddress", "p#w",
    "addressofreturnaddress", "p",
    "readcyclecounter", "l",
    "trap", "v",
    "debugtrap", "v",
    "ubsantrap", "v#c",
    "eh.typeid.for", "wp",
    "get.rounding", "w",
    "set.rounding", "vw",
    "get.fpenv", "n",
    "set.fpenv", "vn",
    "reset.fpenv", "v",
    "powi", "F=I",
    "ldexp", "F=I",
    "atan2", "F==",
    "lround", "IF",
    "llround", "IF",
    "lrint", "IF",
    "llrint", "IF",
  };

  /** The first word of every intrinsic's name. */
  private static final String FAMILIES =
      " aarch64 abs acos addressofreturnaddress adjust alloc allow amdgcn annotation arithmetic "
          + "arm asan asin assume atan atan2 bitreverse bpf bswap call callbr canonicalize ceil "
          + "clear_cache clmul codeview cond convert copysign coro cos cosh ctlz ctpop cttz dbg "
          + "debugtrap donothing dx eh exp exp10 exp2 expect experimental fabs fake floor fma "
          + "fmuladd fptosi fptoui fptrunc frameaddress frexp fshl fshr gcread gcroot gcwrite get "
          + "hexagon hwasan icall init instrprof invariant is launder ldexp lifetime llrint llround "
          + "load localaddress localescape localrecover log log10 log2 loongarch loop looptrap lrint "
          + "lround masked matrix maximum maximumnum maxnum memcpy memmove memset minimum minimumnum "
          + "minnum mips modf nearbyint nvvm objc objectsize pcmarker pdep pext pow powi ppc prefetch "
          + "preserve protected pseudoprobe ptr ptrauth ptrmask public r600 read_register "
          + "read_volatile_register readcyclecounter readsteadycounter reloc reset returnaddress "
          + "rint riscv round roundeven s390 sadd scmp sdiv seh set sideeffect sin sincos sincospi "
          + "sinh smax smin smul sponentry spv sqrt ssa sshl ssub stackaddress stackguard "
          + "stackprotector stackrestore stacksave start stepvector strip structured swift tan tanh "
          + "test thread threadlocal trap trunc type uadd ubsantrap ucmp udiv umax umin umul ushl "
          + "usub va_copy va_end va_start var ve vector vp vscale wasm write_register x86 xcore xray ";

  /**
   * What else may follow {@code experimental.constrained}, and what may follow {@code
   * experimental}.
   */
  private static final String INSTRUCTIONS =
      "fadd fcmp fcmps fdiv fmul fpext frem fsub sitofp uitofp ";

  private static final String EXPERIMENTS =
      " convergence cttz deoptimize gc get guard memset noalias patchpoint stackmap stepvector vector vp widenable ";

  private static final int PREFIX = "llvm.".length();

  private IntrinsicSignatures() {}

  /** Whether an intrinsic of this name may exist, so that a call needs no declaration. */
  static boolean mayExist(String name) {
    String[] words = name.split("\\.", -1);
    if (!words[1].equals("experimental")) {
      return isAmong(FAMILIES, words, 1);
    }
    return isAmong(" constrained ", words, 2)
        ? isAmong(FAMILIES + INSTRUCTIONS, words, 3)
        : isAmong(EXPERIMENTS, words, 2);
  }

  private static boolean isAmong(String choices, String[] words, int index) {
    return index < words.length && choices.contains(" " + words[index] + " ");
  }

  /** Checks the type of an intrinsic, and marks the parameters that take constants. */
  static void check(Global intrinsic, Lexer in, int position) {
    String forms = formsOf(intrinsic.name());
    if (forms == null) {
      return;
    }
    Type type = intrinsic.valueType();
    for (String form : forms.split(" ", -1)) {
      if (fits(form.replace("#", ""), type)) {
        markConstants(intrinsic, form);
        return;
      }
    }
    throw in.error(position, intrinsic + " cannot have type " + type);
  }

  private static @Nullable String formsOf(String name) {
    for (int i = 0; i < TABLE.length; i += 2) {
      if (name.startsWith(TABLE[i], PREFIX)
          && areTypes(name.substring(PREFIX + TABLE[i].length()))) {
        return TABLE[i + 1];
      }
    }
    return null;
  }

  /** Whether the rest of a name is only type suffixes, such as {@code .p0.i64}. */
  private static boolean areTypes(String rest) {
    int end = rest.indexOf('.', 1);
    return rest.isEmpty()
        || (rest.charAt(0) == '.'
            && Characters.isDigit(rest.charAt((end < 0 ? rest.length() : end) - 1)));
  }

  private static boolean fits(String form, Type type) {
    boolean fits = !type.isVariadic() && type.parameterCount() == form.length() - 1;
    for (int i = 0; fits && i < form.length(); i++) {
      fits = fits(form.charAt(i), i == 0 ? type.result() : type.parameter(i - 1), type.result());
    }
    return fits;
  }

  private static boolean fits(char letter, Type type, Type result) {
    return switch (letter) {
      case 'v' -> type == Type.VOID;
      case 'b' -> type == Type.I1;
      case 'c' -> type == Type.I8;
      case 'w' -> type == Type.I32;
      case 'l' -> type == Type.I64;
      case 'n' -> type.isInteger();
      case 'p' -> type.isPointer();
      case 'I' -> TypeRules.isInteger(type);
      case 'F' -> TypeRules.isFloat(type);
      case 'P' -> TypeRules.isPointer(type);
      case '=' -> type == result;
      default -> true;
    };
  }

  private static void markConstants(Global intrinsic, String form) {
    List<Attributes> parameters = new ArrayList<>();
    for (int at = 1; at < form.length(); at++) {
      Attributes written = intrinsic.parameterAttributes(parameters.size());
      if (form.charAt(at - 1) == '#' && !written.has("immarg")) {
        List<Attribute> all = new ArrayList<>(written.all());
        all.add(new Attribute("immarg", "", null));
        parameters.add(new Attributes(written.toString(), all));
      } else if (form.charAt(at) != '#') {
        parameters.add(written);
      }
    }
    intrinsic.setSignatureAttributes(intrinsic.returnAttributes(), parameters);
  }
}
