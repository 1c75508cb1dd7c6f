package dev.foldsmith.benchmarks.inputs;

import java.util.List;

/**
 * A way to turn a program into IR.
 *
 * @param flags for clang or rustc
 * @param isRaw whether the compiler's passes give way to those that only bring it into SSA form,
 *     which leave all folding to be done
 */
public record Build(String name, List<String> flags, boolean isRaw) {
  private static final String SCALAR = "-O2 -fno-vectorize -fno-slp-vectorize";

  /** What {@code opt} is timed on. */
  public static final Build RAW = of("raw", SCALAR, true);

  /** What {@code llc} is timed on. */
  public static final Build OPTIMISED = of("scalar", SCALAR, false);

  public static final Build SHARED = of("shared", "-O2 -fPIC", false);

  private static final List<Build> OF_CLANG =
      List.of(
          of("O0", "-O0 -Xclang -disable-O0-optnone", false),
          of("O2", "-O2", false),
          of("O3", "-O3", false),
          of("Os", "-Os", false),
          of("debug", "-O2 -g", false),
          of("raw-debug", "-O2 -g", true),
          of("fast-math", "-O2 -ffast-math", false),
          of("rounding-math", "-O2 -frounding-math", false),
          SHARED);

  private static final List<Build> OF_RUSTC =
      List.of(of("O0", "-g", false), of("debug", "-O -g", false), of("raw-debug", "-O -g", true));

  private static Build of(String name, String flags, boolean isRaw) {
    return new Build(name, List.of(flags.split(" ")), isRaw);
  }

  /** The builds in which a program is checked. */
  public static List<Build> all(Program program) {
    if (program == Program.JAVASCRIPT) {
      // Duktape refuses to be built with it.
      return OF_CLANG.stream().filter(build -> !build.flags.contains("-ffast-math")).toList();
    }
    return program.isRust() ? OF_RUSTC : OF_CLANG;
  }
}
