package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Attribute;
import dev.foldsmith.runtime.ir.Attributes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which attributes exclude each other, and the values of those that folds rely on. */
final class AttributeRules {
  /** A function may have only one of each set. */
  private static final String[][] RIVALS_ON_FUNCTIONS = {
    {"noinline", "alwaysinline"}, {"optnone", "optsize"}, {"optnone", "minsize"}
  };

  private static final String[][] RIVALS_ON_VALUES = {
    {"zeroext", "signext"},
    {"readnone", "readonly", "writeonly"},
    {"readnone", "readonly", "writable"},
    {"byval", "byref", "inalloca", "preallocated", "nest", "sret"}
  };

  private static final List<String> DENORMAL_MODES =
      List.of("", "ieee", "preserve-sign", "positive-zero", "dynamic");
  private static final List<String> FRAME_POINTERS =
      List.of("all", "non-leaf", "non-leaf-no-reserve", "none", "reserved");
  private static final List<String> ALLOCATION_KINDS =
      List.of("alloc", "realloc", "free", "uninitialized", "zeroed", "aligned");

  private AttributeRules() {}

  /** What is wrong with attributes that stand together, or null. */
  static @Nullable String conflict(Attributes attributes, boolean onFunction) {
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
    return attributes.has("optnone") && !attributes.has("noinline")
        ? "'optnone' needs 'noinline'"
        : null;
  }

  /** What is wrong with an attribute's value, or null. */
  static @Nullable String misspelling(Attribute attribute) {
    String words = attribute.value();
    List<String> choices;
    if (attribute.name().startsWith("\"denormal-fp-math")) {
      choices = DENORMAL_MODES;
    } else if (attribute.name().equals("\"frame-pointer\"")) {
      choices = FRAME_POINTERS;
    } else if (attribute.name().equals("allockind")) {
      choices = ALLOCATION_KINDS;
      words = words.replace("\"", "");
    } else {
      return null;
    }
    for (String word : words.split(",", -1)) {
      if (!choices.contains(word)) {
        return "'" + word + "' is not a value of " + attribute.name();
      }
    }
    return null;
  }
}
