package dev.foldsmith.benchmarks.tools;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/** Debian's packages, from which the tools and the inputs come. */
public final class Packages {
  private static final List<String> TOOLS = List.of("llvm-22", "clang-22", "g++", "time");

  private Packages() {}

  /** Fails with the command that installs whichever of these, and of the tools, are missing. */
  public static void require(List<String> libraries) throws IOException {
    List<String> installed =
        Command.of("dpkg-query", "-W", "-f=${db:Status-Status} ${Package}\\n")
            .run()
            .lines()
            .toList();
    String missing =
        Stream.concat(TOOLS.stream(), libraries.stream())
            .filter(name -> !installed.contains("installed " + name))
            .collect(joining(" "));
    if (!missing.isEmpty()) {
      throw new Failure("packages are missing. Install them with: apt-get install " + missing);
    }
  }
}
