package dev.foldsmith.runtime.validity;

import dev.foldsmith.runtime.ir.Attribute;
import dev.foldsmith.runtime.ir.Attributes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which attributes exclude each other, and the values that they may have. */
public final class AttributeRules {
  /** What a pointer may give away. */
  public static final List<String> CAPTURES =
      List.of("none", "address", "address_is_null", "provenance", "read_provenance");

  /** A function may have only one of each set. */
  private static final String[][] RIVALS_ON_FUNCTIONS = {
    {"noinline", "alwaysinline"},
    {"optnone", "optsize", "optdebug"},
    {"optnone", "minsize", "optdebug"},
    {"sanitize_realtime", "sanitize_realtime_blocking"}
  };

  private static final String[][] RIVALS_ON_VALUES = {
    {"zeroext", "signext", "noext"},
    {"readnone", "readonly", "writeonly"},
    {"readnone", "readonly", "writable"},
    {"byval", "byref", "inalloca", "preallocated", "nest", "sret"},
    {"byval", "byref", "inalloca", "preallocated", "nest", "inreg"},
    {"inalloca", "readonly"},
    {"sret", "returned"}
  };

  private static final List<String> DENORMAL_MODES =
      List.of("", "ieee", "preserve-sign", "positive-zero", "dynamic");

  private AttributeRules() {}

  /** What is wrong with attributes that stand together, or null. */
  public static @Nullable String fault(Attributes attributes, boolean onFunction) {
    for (String[] rivals : onFunction ? RIVALS_ON_FUNCTIONS : RIVALS_ON_VALUES) {
      String first = null;
      for (String name : rivals) {
        if (attributes.has(name)) {
          if (first != null) {
            return "'" + first + "' and '" + name + "' exclude each other";
          }
          first = name;
        }
      }
    }
    if (!onFunction) {
      return null;
    }
    for (Attribute attribute : attributes.all()) {
      // Of two with one name, the last counts.
      if ((attribute.name().charAt(0) == '"' || !attribute.value().isEmpty())
          && !isValid(attribute.name(), attribute.value())
          && attribute.equals(attributes.get(attribute.name()))) {
        return "'" + attribute.value() + "' is not a value of " + attribute.name();
      }
    }
    return attributes.has("optnone") && !attributes.has("noinline")
        ? "'optnone' needs 'noinline'"
        : null;
  }

  private static boolean isValid(String name, String value) {
    return switch (name) {
      case "\"target-features\"" -> areFeatures(value);
      case "\"frame-pointer\"" ->
          List.of("all", "non-leaf", "non-leaf-no-reserve", "none", "reserved").contains(value);
      case "\"denormal-fp-math\"", "\"denormal-fp-math-f32\"" -> {
        int comma = value.indexOf(',');
        yield DENORMAL_MODES.contains(value.substring(0, Math.max(0, comma)))
            && DENORMAL_MODES.contains(value.substring(comma + 1));
      }
      case "\"less-precise-fpmad\"",
          "\"no-infs-fp-math\"",
          "\"no-nans-fp-math\"",
          "\"no-signed-zeros-fp-math\"",
          "\"no-jump-tables\"",
          "\"no-inline-line-tables\"",
          "\"profile-sample-accurate\"",
          "\"use-sample-profile\"",
          "\"loader-replaceable\"" ->
          value.isEmpty() || value.equals("true") || value.equals("false");
      case "\"patchable-function-prefix\"", "\"patchable-function-entry\"", "\"warn-stack-size\"" ->
          value.matches("0*\\d{1,10}") && Long.parseLong(value) >>> Integer.SIZE == 0;
      case "\"sign-return-address\"" -> List.of("none", "all", "non-leaf").contains(value);
      case "\"sign-return-address-key\"" -> value.equals("a_key") || value.equals("b_key");
      case "\"alloc-variant-zeroed\"" -> !value.isEmpty();
      case "allockind" -> isAllocationKind(value.replace('"', ','));
      case "vscale_range" -> isScaleRange(value);
      default -> true;
    };
  }

  private static boolean areFeatures(String list) {
    int at = 0;
    while (list.startsWith("+", at) || list.startsWith("-", at)) {
      at = list.indexOf(',', at) + 1;
      if (at == 0) {
        return true;
      }
    }
    return list.isEmpty();
  }

  /** One thing that it does, and for new memory at most one way in which that starts. */
  private static boolean isAllocationKind(String kinds) {
    boolean allocates = kinds.contains(",alloc,");
    boolean reallocates = kinds.contains(",realloc,");
    boolean zeroed = kinds.contains(",zeroed,");
    boolean uninitialized = kinds.contains(",uninitialized,");
    return kinds.contains(",free,")
        ? !(allocates || reallocates || zeroed || uninitialized || kinds.contains(",aligned,"))
        : allocates != reallocates && !(zeroed && uninitialized);
  }

  private static boolean isScaleRange(String range) {
    int comma = range.indexOf(',');
    long least = Long.parseLong(comma < 0 ? range : range.substring(0, comma));
    long most = Long.parseLong(range.substring(comma + 1));
    return most == 0
        ? Long.bitCount(least) <= 1
        : Long.bitCount(least) == 1 && Long.bitCount(most) == 1 && least <= most;
  }
}
