package dev.foldsmith.benchmarks.inputs;

import dev.foldsmith.benchmarks.tools.Command;
import dev.foldsmith.benchmarks.tools.Llvm;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;

/** A folder of inputs. Each is made once, and filed under a hash of what it is made from. */
public final class Corpus {
  private static final String INTO_SSA =
      "-passes=always-inline,cgscc(inline),function(sroa,simplifycfg),globaldce";

  /** Writes a file. */
  public interface Recipe {
    void write(Path file) throws IOException;
  }

  private final Path folder;

  public Corpus(Path folder) throws IOException {
    this.folder = Files.createDirectories(folder);
  }

  /** A program's IR, for a percentage of its full work. */
  public Path module(Program program, Build build, int work) throws IOException {
    Command compiler = compiler(program, build, work);
    return file(
        program + "." + build.name() + ".ll",
        compiler + Files.readString(program.source()),
        file -> {
          compiler.with(program.source(), "-o", file).run();
          if (build.isRaw()) {
            Llvm.OPT.with(INTO_SSA, file, "-o", file).run();
          }
        });
  }

  private static Command compiler(Program program, Build build, int work) {
    if (program.isRust()) {
      Command rustc =
          Command.of(
              "rustc", "--emit=llvm-ir", "-Cprefer-dynamic", "-Ccodegen-units=1", build.flags());
      return build.isRaw() ? rustc.with("-Cno-prepopulate-passes") : rustc;
    }
    Command clang = Llvm.CLANG.with("-S", "-emit-llvm", "-DWORK=" + work, build.flags());
    return build.isRaw() ? clang.with("-Xclang", "-disable-llvm-passes") : clang;
  }

  /** One module of at least this size, linked from renamed copies of some others. */
  public Path linked(List<Path> modules, long bytes) throws IOException {
    return file(
        "linked-" + bytes + ".ll",
        modules.stream().map(Path::getFileName).toList().toString(),
        file -> LinkedCopies.write(modules, bytes, file));
  }

  /** The file of this name and origin, which the recipe writes unless it is there. */
  public Path file(String name, String origin, Recipe recipe) throws IOException {
    Path file = folder.resolve("%08x-%s".formatted(origin.hashCode(), name));
    if (!Files.exists(file)) {
      Path draft = folder.resolve("draft-" + ProcessHandle.current().pid() + "-" + name);
      try {
        recipe.write(draft);
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Files.deleteIfExists(draft);
      }
    }
    return file;
  }
}
