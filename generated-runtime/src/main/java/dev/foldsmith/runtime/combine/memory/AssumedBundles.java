package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.combine.step.Calls;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.number.Bits;

/** Reads the operand bundles of an {@code llvm.assume}. */
final class AssumedBundles {
  private AssumedBundles() {}

  /** Whether they say only what is known without them. */
  static boolean areIdle(Node assumption, Facts facts) {
    int at = assumption.argumentCount();
    for (CallSite.Bundle bundle : Calls.site(assumption).bundles()) {
      if (!isKnown(bundle, assumption, at, facts)) {
        return false;
      }
      at += bundle.inputs();
    }
    return Node.same(assumption.operand(0), Constants.TRUE);
  }

  /** Whether a bundle says that this operand of an assumption is not null. */
  static boolean saysNotNull(Node assumption, int operand) {
    int at = assumption.argumentCount();
    for (CallSite.Bundle bundle : Calls.site(assumption).bundles()) {
      if (at == operand && bundle.inputs() > 0) {
        Bits bytes = bundle.inputs() == 2 ? assumption.operand(at + 1).splat() : null;
        return bundle.tag().equals("\"nonnull\"")
            || (bundle.tag().equals("\"dereferenceable\"") && bytes != null && bytes.isTrue());
      }
      at += bundle.inputs();
    }
    return false;
  }

  private static boolean isKnown(CallSite.Bundle bundle, Node call, int first, Facts facts) {
    if (bundle.inputs() == 0 || !call.operand(first).type().isPointer()) {
      return bundle.tag().equals("\"ignore\"");
    }
    Node pointer = call.operand(first);
    Bits amount = bundle.inputs() == 2 ? call.operand(first + 1).splat() : null;
    return switch (bundle.tag()) {
      case "\"ignore\"" -> true;
      case "\"nonnull\"" -> facts.answer(Analysis.NON_ZERO, pointer).isTrue();
      case "\"dereferenceable\"" -> amount != null && !amount.isTrue();
      case "\"align\"" ->
          amount != null
              && ((amount.unsignedLong() - 1)
                      & ~facts.answer(Analysis.ZEROS, pointer).unsignedLong())
                  == 0;
      default -> false;
    };
  }
}
