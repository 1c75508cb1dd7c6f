package dev.foldsmith.benchmarks.tools;

import java.io.IOException;
import java.nio.file.Path;

/** LLVM 22's tools. */
public final class Llvm {
  public static final Command CLANG = Command.of("clang-22", "-w");
  public static final Command OPT = Command.of("opt-22", "-S");
  public static final Command INSTCOMBINE = OPT.with("-passes=instcombine<no-verify-fixpoint>");
  public static final Command LLC = Command.of("llc-22", "-relocation-model=pic");
  public static final Command LINK = Command.of("llvm-link-22", "-S");

  private Llvm() {}

  /** Fails unless a module, with its debug information, passes the verifier. */
  public static void verify(Path module) throws IOException {
    OPT.with("-passes=verify", "-disable-output", module).runSilently();
  }
}
