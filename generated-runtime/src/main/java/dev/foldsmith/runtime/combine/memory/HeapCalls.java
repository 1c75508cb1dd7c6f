package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.combine.step.Builtins;
import dev.foldsmith.runtime.combine.step.Calls;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Knows the calls that allocate and free, by name or by {@code allockind}. */
public final class HeapCalls {
  private static final String MALLOC = "malloc";

  private HeapCalls() {}

  /** Whether a call that is not of an intrinsic is worth asking about. */
  public static boolean mayConcern(Node call) {
    return call.type().isPointer() || (call.argumentCount() > 0 && call.operand(0).op() == Op.NULL);
  }

  private static boolean isKind(Node call, String kind) {
    String kinds = Calls.attribute(call, "allockind");
    CallSite site = Calls.site(call);
    return kinds != null
        && (!site.has("nobuiltin") || site.attributes().has("builtin"))
        && kinds.replace('"', ',').contains("," + kind + ",");
  }

  private static String declaredFamily(Node call) {
    String family = Calls.attribute(call, "\"alloc-family\"");
    String name = family == null ? "" : family.replace("\"", "");
    return name.startsWith("_Zn") ? operatorFamily(name) : name;
  }

  /** The two families of {@code new} and {@code delete}: of arrays, and of single objects. */
  private static String operatorFamily(String name) {
    return name.startsWith("a", 3) ? "new[]" : "new";
  }

  /** Whether it is the operator, followed only by the standard's size, alignment and nothrow. */
  private static boolean isOperator(String name, String single, String array) {
    if (!name.startsWith(single) && !name.startsWith(array)) {
      return false;
    }
    String rest =
        name.substring(single.length())
            .replace("St11align_val_t", "")
            .replace("RKSt9nothrow_t", "");
    return rest.equals("m") || rest.equals("j") || (rest.isEmpty() && name.charAt(2) == 'd');
  }

  /** The prototype of a function of the library that allocates; else empty. */
  private static String prototypeOf(String name) {
    return switch (name) {
      case "malloc", "valloc" -> "pz";
      case "calloc", "aligned_alloc" -> "pzz";
      case "strdup", "__strdup" -> "pp";
      case "strndup", "__strndup", "realloc" -> "ppz";
      default -> "";
    };
  }

  /** The name of the library's function that a call allocates with; else empty. */
  private static String allocator(Node call, Function caller) {
    String name = call.type().isPointer() ? Builtins.declaredName(call.callee()) : "";
    boolean fits =
        isOperator(name, "_Znw", "_Zna")
            ? call.argumentCount() > 0 && call.operand(0).type().isInteger()
            : !prototypeOf(name).isEmpty()
                && Builtins.hasPrototype(call, prototypeOf(name), caller.module());
    return fits && Builtins.isAvailable(name, caller) ? Builtins.nameOf(call, caller) : "";
  }

  /** The family of a call that makes a new object and does nothing else; else null. */
  static @Nullable String allocates(Node call, Function caller) {
    String name = allocator(call, caller);
    if (name.isEmpty()) {
      return call.type().isPointer() && isKind(call, "alloc") ? declaredFamily(call) : null;
    }
    return name.equals("realloc") ? null : name.startsWith("_Z") ? operatorFamily(name) : MALLOC;
  }

  /** The family of a call that frees or reallocates this argument; else null. */
  static @Nullable String releases(Node call, int argument, Function caller) {
    if (isKind(call, call.type() == Type.VOID ? "free" : "realloc")
        && (call.type() == Type.VOID || call.type().isPointer())
        && Calls.argumentHas(call, argument, "allocptr")) {
      return declaredFamily(call);
    }
    String name = argument == 0 ? Builtins.nameOf(call, caller) : "";
    if (isOperator(name, "_ZdlPv", "_ZdaPv")) {
      return call.type() == Type.VOID ? operatorFamily(name) : null;
    }
    boolean isFree =
        name.equals("free")
            && Builtins.hasPrototype(call, "vp", caller.module())
            && Builtins.isAvailable(name, caller);
    return isFree || (argument == 0 && allocator(call, caller).equals("realloc")) ? MALLOC : null;
  }

  /** Whether the library must refuse some arguments, which these may be. */
  static boolean mayHaveToFail(Node call, Edits editor) {
    String name = allocator(call, editor.function());
    if (name.equals("realloc") && Constants.isZero(call.operand(1))) {
      return true;
    } else if (isTooLarge(sizeFactors(call, editor), editor.layout().indexWidth(call.type()))) {
      return true;
    } else if (!name.equals("calloc") && !name.equals("aligned_alloc")) {
      return mayBeMisaligned(call);
    }
    Bits first = call.operand(0).splat();
    Bits second = call.operand(1).splat();
    if (first == null || second == null) {
      Bits known = first == null ? second : first;
      return !name.equals("calloc") || known == null || known.atMost(2) > 1;
    }
    return name.equals("aligned_alloc")
        && (!first.isPowerOfTwo().isTrue() || second.urem(first).isTrue());
  }

  /** Whether the constants among the factors of a size are more than any object can have. */
  private static boolean isTooLarge(List<Node> factors, int indexWidth) {
    BigInteger size = BigInteger.ONE;
    for (Node factor : factors) {
      size = factor.op() == Op.CONSTANT ? size.multiply(factor.bits().unsignedValue()) : size;
    }
    return size.bitLength() >= indexWidth;
  }

  /** An allocator gives null for an alignment that is no power of two. */
  private static boolean mayBeMisaligned(Node call) {
    for (int i = 0; i < call.argumentCount(); i++) {
      Bits bytes = call.operand(i).splat();
      if (Calls.argumentHas(call, i, "allocalign")
          && (bytes == null || !bytes.isPowerOfTwo().isTrue())) {
        return true;
      }
    }
    return false;
  }

  /** What a load from the new object gives before anything is written, if that is known. */
  static @Nullable Node initialValue(Node call, Type type, Function caller) {
    String name = allocator(call, caller);
    if (name.equals("calloc") || isKind(call, "zeroed")) {
      return type.kind() == Type.Kind.TARGET ? null : Constants.zero(type);
    }
    boolean isBlank = name.isEmpty() ? isKind(call, "uninitialized") : !name.endsWith("dup");
    return isBlank ? Constants.undef(type) : null;
  }

  /** The values whose product is the size of what a call allocates; none if that is unknown. */
  static List<Node> sizeFactors(Node call, Edits editor) {
    String name = allocator(call, editor.function());
    String positions =
        switch (name) {
          case "" -> Calls.attribute(call, "allocsize");
          case "calloc" -> "0,1";
          case "aligned_alloc", "realloc" -> "1";
          default -> "0";
        };
    if (name.endsWith("dup")) {
      return sizeOfCopy(call, editor);
    }
    List<Node> factors = new ArrayList<>();
    for (String position : positions == null ? new String[0] : positions.split(",", -1)) {
      int at = position.length() == 1 ? Character.digit(position.charAt(0), 10) : -1;
      if (at < 0 || at >= call.argumentCount() || !call.operand(at).type().isInteger()) {
        return List.of();
      }
      factors.add(call.operand(at));
    }
    return factors;
  }

  private static List<Node> sizeOfCopy(Node call, Edits editor) {
    byte[] text = ConstantMemory.bytesFrom(call.operand(0), editor.facts());
    Bits limit = call.argumentCount() == 1 ? Bits.of(Long.SIZE, -1) : call.operand(1).splat();
    for (int i = 0; text != null && limit != null && i < text.length; i++) {
      if (text[i] == 0 || i == limit.atMost(text.length)) {
        return List.of(Constants.of(Type.I64, i + 1L));
      }
    }
    return List.of();
  }
}
