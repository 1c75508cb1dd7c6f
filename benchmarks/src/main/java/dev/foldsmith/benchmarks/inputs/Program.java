package dev.foldsmith.benchmarks.inputs;

import dev.foldsmith.benchmarks.tools.Command;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * A driver in {@code programs}, which puts one library to work and prints the results. In C and C++
 * the macro {@code WORK} says how much work, in percent.
 */
public enum Program {
  ALGEBRA("cpp", "libeigen3-dev"),
  FORMATTING("cpp", "libfmt-dev"),
  GEOMETRY("cpp", "libglm-dev"),
  HASHES("c", "libxxhash-dev"),
  IMAGES("c", "libstb-dev"),
  JAVASCRIPT("c", "duktape-dev"),
  JSON("cpp", "nlohmann-json3-dev"),
  LANES("c", "libsimde-dev"),
  SETTINGS("cpp", "libtomlplusplus-dev"),
  TABLES("c", "uthash-dev"),
  WORDS("rs", "");

  private final String extension;
  private final String debianPackage;

  Program(String extension, String debianPackage) {
    this.extension = extension;
    this.debianPackage = debianPackage;
  }

  /** The packages that hold these programs' libraries. */
  public static List<String> packages(List<Program> programs) {
    return programs.stream()
        .filter(each -> !each.isRust())
        .map(each -> each.debianPackage)
        .toList();
  }

  public boolean isRust() {
    return extension.equals("rs");
  }

  Path source() {
    return Command.ROOT.resolve("benchmarks/programs/" + this + "." + extension);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
