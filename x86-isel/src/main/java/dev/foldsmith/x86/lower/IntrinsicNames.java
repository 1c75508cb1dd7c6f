package dev.foldsmith.x86.lower;

/** Tells intrinsics apart by name. */
public final class IntrinsicNames {
  private static final String PREFIX = "llvm.";

  private IntrinsicNames() {}

  /** A name without {@code llvm.} and the types that it is overloaded on. */
  public static String stem(String name) {
    int end = name.length();
    for (int dot = name.lastIndexOf('.'); dot >= PREFIX.length(); ) {
      if (!isType(name, dot + 1, end)) {
        break;
      }
      end = dot;
      dot = name.lastIndexOf('.', dot - 1);
    }
    return name.substring(PREFIX.length(), end);
  }

  private static boolean isType(String name, int start, int end) {
    int digit = name.startsWith("bf", start) ? start + 2 : start + 1;
    return digit < end
        && "ifpvb".indexOf(name.charAt(start)) >= 0
        && Character.isDigit(name.charAt(digit));
  }
}
