package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;

/** Offers an instruction to the steps of this package that may concern it. */
public final class MemorySteps {
  private MemorySteps() {}

  /** Without {@code mayBuild}, it only reads constants. */
  public static void foldLoad(Node load, boolean mayBuild, Edits editor) {
    Op address = load.operand(0).op();
    Node contents =
        load.has(Flags.VOLATILE)
            ? null
            : ConstantMemory.contentsOf(Accesses.object(load.operand(0)), editor.layout());
    if ((contents != null && ConstantLoads.fold(load, editor)) || !mayBuild) {
      return;
    }
    if (!(contents != null && address == Op.GEP && TableLoads.fold(load, contents, editor))
        && !(address == Op.SELECT
            && (ConstantLoads.foldChoice(load, editor)
                || ChosenPointers.avoidNull(load, editor)))) {
      NearbyAccesses.forwardTo(load, editor);
    }
  }

  public static boolean foldStore(Node store, Edits editor) {
    if (IdleWrites.foldStore(store, editor) || ChosenPointers.avoidNull(store, editor)) {
      return true;
    }
    NearbyAccesses.removeIdleStore(store, editor);
    return store.isErased();
  }

  /** For an operation without effects that the rules have left. */
  public static boolean foldValue(Node node, Edits editor) {
    Node first = node.operand(0);
    Node last = node.operand(node.operandCount() - 1);
    if ((first.op() == Op.OPAQUE || last.op() == Op.OPAQUE || (first.id() < 0 && last.id() < 0))
        && ConstantExpressions.fold(node, editor)) {
      return true;
    }
    return switch (node.op()) {
      case SELECT ->
          (node.type().scalar().isPointer() || node.type().isAggregate())
              && ChosenPointers.fold(node, editor);
      case GEP -> first.op() == Op.SELECT && ChosenPointers.foldOffset(node, editor);
      case ICMP -> foldComparison(node, editor);
      case SUB ->
          AddressArithmetic.isAddress(first)
              && AddressArithmetic.isAddress(last)
              && AddressArithmetic.subtract(node, editor);
      case PTRTOINT, PTRTOADDR, INTTOPTR -> AddressArithmetic.foldCast(node, editor);
      case ADDRSPACECAST -> Addresses.mergeCasts(node, editor);
      case EXTRACT_VALUE -> FieldPaths.extract(node, editor);
      case INSERT_VALUE -> FieldPaths.insert(node, editor);
      default -> false;
    };
  }

  private static boolean foldComparison(Node comparison, Edits editor) {
    Node first = comparison.operand(0);
    if (first.op() == Op.EXTRACT_VALUE && Atomics.foldComparison(comparison, editor)) {
      return true;
    } else if (first.op() == Op.SELECT && comparison.operand(1).op() == Op.NULL) {
      return ChosenPointers.foldNullTest(comparison, editor);
    }
    return first.type().scalar().isPointer()
        ? AddressArithmetic.compare(comparison, editor)
        : AddressArithmetic.isAddress(first)
            && AddressArithmetic.compareAddresses(comparison, editor);
  }
}
