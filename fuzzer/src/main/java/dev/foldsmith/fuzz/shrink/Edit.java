package dev.foldsmith.fuzz.shrink;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A way to make an instruction simpler. The program stays valid, but may mean something else. */
enum Edit {
  /**
   * Erases an effect, puts zero in the place of a value, and takes the first way out of a block.
   */
  REMOVE,
  /** Puts an operand in the place of a value, and takes the last way out of a block. */
  BYPASS,
  BYPASS_TO_LAST,
  /** Puts a parameter in the place of a value. */
  PARAMETER,
  DROP_FLAGS;

  void apply(Node node, Function function) {
    if (node.isTerminator()) {
      if (node.successorCount() > 1) {
        jump(node, node.successor(this == REMOVE ? 0 : node.successorCount() - 1), function);
      }
    } else if (this == DROP_FLAGS) {
      node.setFlags(node.flags() & (Flags.STRICT_MODES | Flags.ATOMIC));
    } else if (node.op() == Op.VA_ARG || callsForVariadics(node)) {
      // The arguments that follow would be misread without it.
      node.replaceAllUsesWith(Constants.zero(node.type() == Type.VOID ? Type.I1 : node.type()));
    } else if (node.type() == Type.VOID) {
      node.erase();
    } else {
      replacement(node, function)
          .ifPresent(
              value -> {
                node.replaceAllUsesWith(value);
                node.erase();
              });
    }
  }

  private static boolean callsForVariadics(Node node) {
    Global callee = node.callee();
    return callee != null && callee.name().startsWith("llvm.va_");
  }

  private Optional<Node> replacement(Node node, Function function) {
    Stream<Node> candidates =
        switch (this) {
          case REMOVE -> Stream.of(Constants.zero(node.type()));
          case PARAMETER -> function.arguments().stream();
          default ->
              IntStream.range(0, node.argumentCount())
                  .mapToObj(node::operand)
                  .filter(
                      each ->
                          node.op() != Op.PHI || each.block() == null || node.operandCount() == 1);
        };
    return candidates
        .filter(each -> each.type() == node.type())
        .reduce((first, later) -> this == BYPASS ? first : later);
  }

  private static void jump(Node exit, Block kept, Function function) {
    Block block = requireNonNull(exit.block());
    boolean isKept = false;
    for (int i = 0; i < exit.successorCount(); i++) {
      if (exit.successor(i) == kept && !isKept) {
        isKept = true;
      } else {
        Tidy.removeEdge(block, exit.successor(i));
      }
    }
    exit.erase();
    block.append(function.createBranch(kept));
  }
}
