package dev.foldsmith.benchmarks.inputs;

import dev.foldsmith.benchmarks.tools.Command;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Makes a program's assembly or object file into something that runs. */
public final class Linker {
  private Linker() {}

  /** Links beside the file, and returns the command that runs the result. */
  public static Command link(Program program, Build build, Path file) throws IOException {
    Path executable = Path.of(file + ".run").toAbsolutePath();
    Command linker = Command.of("g++", "-Wl,--fatal-warnings");
    Path code = file;
    if (build.equals(Build.SHARED)) {
      code = Path.of(executable + ".so");
      linker.with("-shared", file, "-o", code).run();
    }
    linker.with(code, program.isRust() ? rustLibrary() : List.of(), "-o", executable).run();
    return Command.of(executable);
  }

  private static List<String> rustLibrary() throws IOException {
    Path folder = Path.of(Command.of("rustc", "--print=target-libdir").run().strip());
    List<String> words = new ArrayList<>(List.of("-Wl,-rpath," + folder));
    try (DirectoryStream<Path> libraries = Files.newDirectoryStream(folder, "libstd-*.so")) {
      libraries.forEach(library -> words.add(library.toString()));
    }
    return words;
  }
}
