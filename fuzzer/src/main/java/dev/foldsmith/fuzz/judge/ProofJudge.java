package dev.foldsmith.fuzz.judge;

import dev.foldsmith.api.Optimizer;
import dev.foldsmith.fuzz.generate.Program;
import dev.foldsmith.fuzz.run.Code;
import dev.foldsmith.fuzz.run.Scalars;
import dev.foldsmith.prover.Prover;
import dev.foldsmith.prover.Refinement;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.text.IrWriter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Has the solver compare a small program with its folded form, on all inputs and reads of undef.
 */
public final class ProofJudge extends FoldJudge {
  private static final int MOST_INSTRUCTIONS = 8;

  private final Prover prover;

  public ProofJudge(Optimizer optimizer, Prover prover) {
    super(optimizer);
    this.prover = prover;
  }

  @Override
  @Nullable Fault compare(Program program, String folded) {
    Function before = new Code(program.text()).function(Code.SUBJECT);
    Function after = new Code(folded).function(Code.SUBJECT);
    if (!isEasy(before) || IrWriter.toString(before).equals(IrWriter.toString(after))) {
      return null;
    }
    Refinement verdict = prover.verify(before, after);
    if (verdict instanceof Refinement.Holds) {
      countCheck();
    }
    return verdict instanceof Refinement.Fails fails
        ? new Fault("refuted", fails.fault() + "\n" + String.join("\n", fails.counterexample()))
        : null;
  }

  /** One hard query costs as much as thousands of runs. */
  private static boolean isEasy(Function function) {
    List<Node> nodes = Code.instructions(function);
    nodes.removeIf(node -> node.op() == Op.INSERT_VALUE || node.isTerminator());
    return nodes.size() <= MOST_INSTRUCTIONS
        && Stream.concat(nodes.stream(), function.arguments().stream().skip(1))
            .flatMap(node -> Scalars.types(node.type()).stream())
            .allMatch(type -> type.isInteger() && type.width() <= Short.SIZE);
  }
}
