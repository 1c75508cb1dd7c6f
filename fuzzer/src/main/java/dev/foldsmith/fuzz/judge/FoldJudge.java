package dev.foldsmith.fuzz.judge;

import dev.foldsmith.api.Optimizer;
import dev.foldsmith.fuzz.generate.Program;
import dev.foldsmith.fuzz.run.Code;
import dev.foldsmith.fuzz.run.Execution;
import dev.foldsmith.fuzz.run.Input;
import dev.foldsmith.fuzz.run.Outcome;
import dev.foldsmith.fuzz.run.Undefined;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Folds each program. The result must be valid, must stay as it is, and must refine the program.
 */
public class FoldJudge extends Judge {
  private final Optimizer optimizer;

  public FoldJudge(Optimizer optimizer) {
    this.optimizer = optimizer;
  }

  @Override
  public Map<Integer, Fault> judge(List<Program> programs) {
    Map<Integer, Fault> faults = new TreeMap<>();
    for (int i = 0; i < programs.size(); i++) {
      Program program = programs.get(i);
      Fault fault;
      String folded = "";
      try {
        folded = optimizer.fold(program.text());
        fault = compare(program, folded);
      } catch (RuntimeException | AssertionError | StackOverflowError e) {
        fault = Fault.of(e);
      }
      if (fault != null) {
        faults.put(i, new Fault(fault.kind(), fault.detail() + "\nfolded:\n" + folded));
      }
    }
    return faults;
  }

  @Nullable Fault compare(Program program, String folded) {
    Code before = new Code(program.text());
    Code after = new Code(folded);
    for (Input input : program.inputs()) {
      String objection = objection(before, after, input, new Random(program.seed()));
      if (objection != null) {
        return Fault.of(objection, input);
      }
    }
    String again = optimizer.fold(folded);
    return again.equals(folded) ? null : new Fault("no fixed point", "folded again:\n" + again);
  }

  private @Nullable String objection(Code before, Code after, Input input, Random random) {
    Outcome allowed;
    try {
      allowed = Execution.allowed(before, input);
    } catch (Undefined e) {
      return null;
    }
    countCheck();
    try {
      return allowed.objectionTo(Execution.sample(after, input, random));
    } catch (Undefined e) {
      return e.isSure() ? "undefined: " + e.getMessage() : null;
    }
  }
}
