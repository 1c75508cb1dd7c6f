package dev.foldsmith.runtime.validity;

import dev.foldsmith.runtime.ir.Attribute;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Checks the type of an intrinsic that has no operation against its {@link IntrinsicForms}. */
public final class IntrinsicSignatures {
  /** The letters that leave a type open. A name whose forms have none takes no suffix. */
  private static final String OVERLOADED = "*nfpIFPVJGM";

  private static final int PREFIX = "llvm.".length();

  private IntrinsicSignatures() {}

  /** Whether this is the name of one of these intrinsics, with any suffixes that it may take. */
  static boolean covers(String name) {
    return stemOf(name) != null;
  }

  private static @Nullable String stemOf(String name) {
    for (int end = name.length(); end > PREFIX; end = name.lastIndexOf('.', end - 1)) {
      String stem = name.substring(PREFIX, end);
      String forms = IntrinsicForms.of(stem);
      if (forms != null) {
        return end == name.length() || isOverloaded(forms) ? stem : null;
      }
    }
    return null;
  }

  private static boolean isOverloaded(String forms) {
    for (int i = 0; i < forms.length(); i++) {
      if (OVERLOADED.indexOf(forms.charAt(i)) >= 0) {
        return true;
      }
    }
    return false;
  }

  /**
   * Whether an intrinsic may have its type. If that is known to be right, gives it its stem and
   * marks the parameters that take constants.
   */
  public static boolean admit(Global intrinsic, boolean isDeclared) {
    Op op = intrinsic.intrinsic();
    if (op != null) {
      // IntrinsicCalls checks each call.
      intrinsic.setStem(op.spelling().substring(PREFIX));
      return true;
    }
    String stem = stemOf(intrinsic.name());
    if (stem == null) {
      return true;
    }
    for (String form : Objects.requireNonNull(IntrinsicForms.of(stem)).split(" ", -1)) {
      if (fits(form.replace("#", ""), intrinsic.valueType())) {
        markConstants(intrinsic, form);
        intrinsic.setStem(stem);
        return true;
      }
    }
    // Other words may be those of a newer intrinsic.
    return isDeclared && !areTypes(intrinsic.name().substring(PREFIX + stem.length()));
  }

  /** Whether the rest of a name is only type suffixes, such as {@code .p0.i64}. */
  private static boolean areTypes(String rest) {
    int end = rest.indexOf('.', 1);
    return rest.isEmpty()
        || (rest.charAt(0) == '.'
            && "0123456789".indexOf(rest.charAt((end < 0 ? rest.length() : end) - 1)) >= 0);
  }

  private static boolean fits(String form, Type type) {
    int count = form.length() - (type.isVariadic() ? 2 : 1);
    boolean fits = type.isVariadic() == form.endsWith(".") && type.parameterCount() == count;
    for (int i = 0; fits && i <= count; i++) {
      fits = fits(form.charAt(i), i == 0 ? type.result() : type.parameter(i - 1), type);
    }
    return fits;
  }

  private static boolean fits(char letter, Type type, Type function) {
    Type result = function.result();
    return switch (letter) {
      case 'v' -> type == Type.VOID;
      case 'b' -> type == Type.I1;
      case 'c' -> type == Type.I8;
      case 'w' -> type == Type.I32;
      case 'l' -> type == Type.I64;
      case 'n' -> type.isInteger();
      case 'f' -> type.isFloat();
      case 'p' -> type.isPointer();
      case 'I' -> TypeRules.isInteger(type);
      case 'F' -> TypeRules.isFloat(type);
      case 'P' -> TypeRules.isPointer(type);
      case 'd' -> type == Type.DOUBLE;
      case 'q' -> type == Type.PTR;
      case 'm' -> type == Type.METADATA;
      case 'V' -> type.isVector();
      case 'J' -> type.isVector() && TypeRules.isInteger(type);
      case 'G' -> type.isVector() && TypeRules.isFloat(type);
      case 'M' -> type.isVector() && type == firstVector(function).withScalar(Type.I1);
      case 'Q' ->
          type.isVector()
              && TypeRules.isPointer(type)
              && TypeRules.sameShape(type, firstVector(function));
      case 'e' -> type == firstVector(function).scalar();
      case 'S' -> type == Type.struct(false, function.parameter(0), function.parameter(0));
      case 'X' ->
          type.kind() == Type.Kind.STRUCT
              && type.length() == 2
              && type.member(0) == function.parameter(0)
              && TypeRules.isInteger(type.member(1))
              && TypeRules.sameShape(type.member(0), type.member(1));
      case 'B' -> type == Type.vector(16, Type.I8);
      case 'H' -> type == Type.vector(8, Type.I16);
      case 'W' -> type == Type.vector(4, Type.I32);
      case 'L' -> type == Type.vector(2, Type.I64);
      case 's' -> type == Type.vector(4, Type.FLOAT);
      case 't' -> type == Type.vector(2, Type.DOUBLE);
      case 'C' -> type == Type.struct(false, Type.I8, function.parameter(1));
      case 'T' -> type == Type.struct(false, Type.I64, Type.I32);
      case '=' -> type == result;
      case '1' -> type == function.parameter(0);
      default -> true;
    };
  }

  private static Type firstVector(Type function) {
    Type type = function.result();
    for (int i = 0; i < function.parameterCount() && !type.isVector(); i++) {
      type = function.parameter(i);
    }
    return type;
  }

  private static void markConstants(Global intrinsic, String form) {
    List<Attributes> parameters = new ArrayList<>();
    for (int at = 1; at < form.length(); at++) {
      Attributes written = intrinsic.parameterAttributes(parameters.size());
      boolean isConstant = form.charAt(at - 1) == '#';
      if (form.charAt(at) != '#' && form.charAt(at) != '.') {
        parameters.add(isConstant == written.has("immarg") ? written : toggleConstant(written));
      }
    }
    intrinsic.setSignatureAttributes(intrinsic.returnAttributes(), parameters);
  }

  private static Attributes toggleConstant(Attributes written) {
    List<Attribute> all = new ArrayList<>();
    for (Attribute attribute : written.all()) {
      if (!attribute.name().equals("immarg")) {
        all.add(attribute);
      }
    }
    if (!written.has("immarg")) {
      all.add(new Attribute("immarg", "", null));
    }
    return new Attributes(written.toString(), all);
  }
}
