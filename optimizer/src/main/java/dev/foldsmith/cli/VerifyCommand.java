package dev.foldsmith.cli;

import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.text.IrException;
import dev.foldsmith.runtime.text.IrReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;
import org.jspecify.annotations.Nullable;

/** {@code foldsmith verify}: says whether one function refines another. */
final class VerifyCommand implements Command {
  @Override
  public String name() {
    return "verify";
  }

  @Override
  public String summary() {
    return "Prove that @tgt refines @src, or that one module's functions refine another's.";
  }

  @Override
  public String operands() {
    return "PAIR.ll | BEFORE.ll AFTER.ll | BEFORE/ AFTER/";
  }

  @Override
  public Options options() {
    return new Options()
        .addOption(
            Arguments.flag("changed", "leave out the functions whose text is the same in both"))
        .addOption(
            Arguments.valued(
                "effort", "N", "give up a query after N million solver steps (default 200)"));
  }

  @Override
  public int run(CommandLine line, Terminal terminal) throws Failure {
    List<String> names = line.getArgList().isEmpty() ? List.of("-") : line.getArgList();
    if (names.size() > 2) {
      throw Failure.usage("verify takes one or two files (see 'foldsmith verify --help')");
    }
    long effort = Arguments.count(line, "effort", 1);
    boolean onlyChanged = line.hasOption("changed");
    try (Verification verification = new Verification(terminal, effort)) {
      boolean areFolders = names.size() == 2 && Files.isDirectory(Arguments.path(names.get(0)));
      boolean isWhole = true;
      int found = 0;
      for (Inputs inputs : areFolders ? inFolders(names) : List.of(new Inputs("", names))) {
        List<FunctionPair> pairs = inputs.pairsOrComplain(terminal);
        isWhole &= pairs != null;
        for (FunctionPair pair : pairs == null ? List.<FunctionPair>of() : pairs) {
          found++;
          if (!onlyChanged || pair.isChanged()) {
            verification.add(inputs.prefix + pair.title(), pair);
          }
        }
      }
      if (found == 0 && isWhole) {
        throw Failure.input(
            names.size() == 1
                ? "found no @src and @tgt to compare"
                : "the two "
                    + (areFolders ? "folders" : "modules")
                    + " define no function of the same name");
      }
      int status = found == 0 ? Verification.BAD_INPUT : verification.finish();
      return isWhole || status == Verification.WRONG ? status : Verification.BAD_INPUT;
    } catch (Failure e) {
      terminal.error(e);
      return Verification.BAD_INPUT;
    }
  }

  /** One module or two, and what goes before the names of their functions. */
  private record Inputs(String prefix, List<String> files) {
    /** Null once it has reported what is wrong with them. */
    @Nullable List<FunctionPair> pairsOrComplain(Terminal terminal) {
      try {
        List<Module> modules = new ArrayList<>();
        for (String name : files) {
          modules.add(IrReader.read(new Job(Job.file(name), null).read(terminal)));
        }
        return modules.size() == 1
            ? FunctionPair.within(modules.get(0))
            : FunctionPair.namesakes(modules.get(0), modules.get(1));
      } catch (IrException e) {
        terminal.report(String.valueOf(e.getMessage()));
      } catch (Failure e) {
        terminal.error(e);
      }
      return null;
    }
  }

  /** Each module under the second folder, with the one at the same place under the first. */
  private static List<Inputs> inFolders(List<String> names) throws Failure {
    Path before = Arguments.path(names.get(0));
    Path after = Arguments.path(names.get(1));
    try (Stream<Path> files = Files.walk(after, FileVisitOption.FOLLOW_LINKS)) {
      return files
          .filter(file -> file.toString().endsWith(".ll") && Files.isRegularFile(file))
          .sorted()
          .map(after::relativize)
          .map(
              file ->
                  new Inputs(
                      file + ": ",
                      List.of(before.resolve(file).toString(), after.resolve(file).toString())))
          .toList();
    } catch (IOException | UncheckedIOException e) {
      throw Failure.cannot("read " + after, e);
    }
  }
}
