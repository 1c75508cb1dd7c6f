package dev.foldsmith.cli;

import dev.foldsmith.api.InputFile;
import dev.foldsmith.runtime.text.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.cli.CommandLine;
import org.jspecify.annotations.Nullable;

/** One input and where its result goes. Null stands for the standard stream. */
record Job(@Nullable Path input, @Nullable Path output) {
  private static final String STANDARD_STREAM = "-";
  private static final int SMALL_BYTES = 1 << 20;

  /**
   * The jobs that the files, {@code -o} and {@code --out-dir} ask for. It makes that folder.
   *
   * @param suffix unless it is empty, a file's output is by default its name with this ending
   */
  static List<Job> plan(CommandLine line, String suffix) throws Failure {
    List<String> inputs = line.getArgList();
    String output = Arguments.single(line, "o");
    String folder = Arguments.single(line, "out-dir");
    if (folder != null) {
      if (output != null) {
        throw Failure.usage("-o and --out-dir cannot be used together");
      }
      return intoFolder(inputs, Arguments.path(folder), suffix);
    }
    if (inputs.size() > 1) {
      throw Failure.usage("several inputs need --out-dir FOLDER");
    }
    if (output != null && output.endsWith("/")) {
      throw Failure.usage("-o names a file; for a folder, use --out-dir " + output);
    }
    Path input = inputs.isEmpty() ? null : file(inputs.get(0));
    boolean isBeside = output == null && input != null && !suffix.isEmpty();
    return List.of(new Job(input, isBeside ? renamed(input, suffix) : file(output)));
  }

  private static Path renamed(@Nullable Path input, String suffix) throws Failure {
    String name = String.valueOf(input);
    boolean hasEnding = !suffix.isEmpty() && name.endsWith(".ll");
    return Arguments.path((hasEnding ? name.substring(0, name.lastIndexOf('.')) : name) + suffix);
  }

  static @Nullable Path file(@Nullable String name) throws Failure {
    return name == null || name.equals(STANDARD_STREAM) ? null : Arguments.path(name);
  }

  private static List<Job> intoFolder(List<String> inputs, Path folder, String suffix)
      throws Failure {
    if (inputs.isEmpty() || inputs.contains(STANDARD_STREAM)) {
      throw Failure.usage("--out-dir needs input files, to name the outputs after");
    }
    List<Job> jobs = new ArrayList<>();
    Map<Path, String> writers = new HashMap<>();
    for (String name : inputs) {
      Path input = Arguments.path(name);
      Path output =
          input.getFileName() == null
              ? folder
              : folder.resolve(renamed(input.getFileName(), suffix));
      String rival = writers.put(output, name);
      if (rival != null) {
        throw Failure.usage(rival + " and " + name + " would both be written to " + output);
      }
      jobs.add(new Job(input, output));
    }
    try {
      if (!Files.isDirectory(folder)) {
        Files.createDirectories(folder);
      }
    } catch (IOException e) {
      throw Failure.cannot("create the folder " + folder, e);
    }
    return jobs;
  }

  boolean isSmall() {
    return input != null && Files.isRegularFile(input) && input.toFile().length() <= SMALL_BYTES;
  }

  String inputName() {
    return input == null ? "<stdin>" : input.toString();
  }

  String shortName() {
    return input == null ? inputName() : String.valueOf(input.getFileName());
  }

  Source read(Terminal terminal) throws Failure {
    try {
      if (input == null) {
        return InputFile.read(inputName(), terminal.in());
      }
      return InputFile.read(input);
    } catch (IOException e) {
      throw Failure.cannot("read " + inputName(), e);
    }
  }
}
