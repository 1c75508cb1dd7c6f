package dev.foldsmith.cli;

import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.text.IrException;
import dev.foldsmith.runtime.text.IrReader;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.Options;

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
    return "PAIR.ll | BEFORE.ll AFTER.ll";
  }

  @Override
  public Options options() {
    return new Options()
        .addOption(
            Arguments.flag("changed", "leave out the functions whose text is the same in both"));
  }

  @Override
  public int run(CommandLine line, Terminal terminal) throws Failure {
    List<String> names = line.getArgList().isEmpty() ? List.of("-") : line.getArgList();
    if (names.size() > 2) {
      throw Failure.usage("verify takes one or two files (see 'foldsmith verify --help')");
    }
    try {
      List<Module> modules = new ArrayList<>();
      for (String name : names) {
        modules.add(IrReader.read(new Job(Job.file(name), null).read(terminal)));
      }
      return Verification.of(modules, line.hasOption("changed")).run(terminal);
    } catch (IrException e) {
      terminal.report(String.valueOf(e.getMessage()));
    } catch (Failure e) {
      terminal.error(e);
    }
    return Verification.BAD_INPUT;
  }
}
