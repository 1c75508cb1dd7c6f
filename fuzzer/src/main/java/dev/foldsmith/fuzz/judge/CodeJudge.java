package dev.foldsmith.fuzz.judge;

import dev.foldsmith.fuzz.generate.Program;
import dev.foldsmith.fuzz.run.Code;
import dev.foldsmith.fuzz.run.Execution;
import dev.foldsmith.fuzz.run.Input;
import dev.foldsmith.fuzz.run.Outcome;
import dev.foldsmith.fuzz.run.Undefined;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Compiles programs, many to a module, and runs them. Each must do what the interpreter allows. */
public final class CodeJudge extends Judge {
  /** Turns a module into assembly. */
  public interface Compiler {
    String compile(String module) throws IOException;
  }

  private record Run(int program, Input input, Outcome allowed) {}

  private final Compiler compiler;
  private final Processor processor;

  public CodeJudge(Compiler compiler, Processor processor) {
    this.compiler = compiler;
    this.processor = processor;
  }

  @Override
  public Map<Integer, Fault> judge(List<Program> programs) throws IOException {
    Map<Integer, Fault> faults = new TreeMap<>();
    try {
      run(programs, faults);
    } catch (RuntimeException | AssertionError | StackOverflowError e) {
      if (programs.size() == 1) {
        return Map.of(0, Fault.of(e));
      }
      int half = programs.size() / 2;
      faults.putAll(judge(programs.subList(0, half)));
      judge(programs.subList(half, programs.size()))
          .forEach((i, each) -> faults.put(half + i, each));
    }
    return faults;
  }

  private void run(List<Program> programs, Map<Integer, Fault> faults) throws IOException {
    String assembly = compiler.compile(join(programs));
    StringBuilder c = new StringBuilder(Forwarders.PRELUDE);
    List<Run> runs = new ArrayList<>();
    for (int i = 0; i < programs.size(); i++) {
      Code code = new Code(programs.get(i).text());
      c.append(Forwarders.of(code).replace(Code.OWN, prefix(i)));
      for (Input input : programs.get(i).inputs()) {
        try {
          if (input.environment().fitsHardware()) {
            runs.add(new Run(i, input, Execution.allowedOnHardware(code, input)));
          }
        } catch (Undefined e) {
          // Such a run may do anything.
        }
      }
    }
    List<Processor.Request> requests =
        runs.stream()
            .map(
                run ->
                    new Processor.Request(
                        Code.ENTRY.replace(Code.OWN, prefix(run.program())), run.input()))
            .toList();
    List<Processor.Result> results = processor.run(assembly, c.toString(), requests);
    for (int i = 0; i < runs.size(); i++) {
      countCheck();
      Run run = runs.get(i);
      String objection = results.get(i).objection(run.allowed());
      if (objection != null) {
        faults.putIfAbsent(run.program(), Fault.of(objection, run.input()));
      }
    }
  }

  private static String prefix(int program) {
    return "p" + program + "_";
  }

  private static String join(List<Program> programs) {
    Set<String> shared = new LinkedHashSet<>();
    StringBuilder own = new StringBuilder();
    for (int i = 0; i < programs.size(); i++) {
      for (String line : programs.get(i).text().replace(Code.OWN, prefix(i)).lines().toList()) {
        if (line.startsWith("target") || line.startsWith("declare")) {
          shared.add(line + "\n");
        } else {
          own.append(line).append('\n');
        }
      }
    }
    return String.join("", shared) + own;
  }
}
