package dev.foldsmith.runtime.ir;

/** The treatments of denormals, and the attributes that choose among them. */
public final class DenormalModes {
  public static final int IEEE = 0;
  public static final int PRESERVE_SIGN = 1;
  public static final int POSITIVE_ZERO = 2;

  /** Any of the other three, and not known until the program runs. */
  public static final int DYNAMIC = 3;

  private static final String FLOAT_PREFIX = "float:";

  private DenormalModes() {}

  /** The output and input modes of {@code float}, or of the other formats. */
  static int of(Attributes attributes, boolean isFloat) {
    String environment = attributes.value("denormal_fpenv");
    if (environment != null) {
      int modes = IEEE;
      for (String part : environment.split(",", -1)) {
        if (!part.startsWith(FLOAT_PREFIX)) {
          modes = pair(part, '|');
        } else if (isFloat) {
          return pair(part.substring(FLOAT_PREFIX.length()), '|');
        }
      }
      return modes;
    }
    String modes = isFloat ? attributes.value("\"denormal-fp-math-f32\"") : null;
    if (modes == null || modes.isEmpty()) {
      modes = attributes.value("\"denormal-fp-math\"");
    }
    return modes == null ? IEEE : pair(modes, ',');
  }

  private static int pair(String text, char separator) {
    int split = text.indexOf(separator);
    String output = split < 0 ? text : text.substring(0, split);
    String input = text.substring(split + 1);
    return mode(output) << 2 | mode(input.isEmpty() ? output : input);
  }

  /** A spelling that is not known may mean anything. */
  private static int mode(String name) {
    return switch (name) {
      case "", "ieee" -> IEEE;
      case "preservesign", "preserve-sign" -> PRESERVE_SIGN;
      case "positivezero", "positive-zero" -> POSITIVE_ZERO;
      default -> DYNAMIC;
    };
  }
}
