package dev.foldsmith.x86.lower.prepare;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;

/** Does inline the common case of two C functions, as long as the call is known to be of them. */
final class LibraryShortcuts {
  private static final int MOST_COMPARED_BYTES = 32;

  private LibraryShortcuts() {}

  /** Shortens a call where it can. True if that is left to {@link #inlineSquareRoot}. */
  static boolean shorten(Node call, Global callee, DagBuilder builder) {
    return switch (callee.name()) {
      case "sqrt" -> isSquareRoot(call, Type.DOUBLE, builder.function());
      case "sqrtf" -> isSquareRoot(call, Type.FLOAT, builder.function());
      case "bcmp" -> {
        inlineComparison(call, builder);
        yield false;
      }
      case "memcmp" -> {
        if (isOnlyTestedForZero(call)) {
          inlineComparison(call, builder);
        }
        yield false;
      }
      default -> false;
    };
  }

  /** Whether it is a {@code sqrt} that is still a call only because it may set {@code errno}. */
  private static boolean isSquareRoot(Node call, Type type, Function function) {
    return call.type() == type
        && call.argumentCount() == 1
        && call.operand(0).type() == type
        && isBuiltIn(call, function);
  }

  /** Leaves the call to a negative argument or a NaN. */
  static void inlineSquareRoot(Node call, Splits splits, DagBuilder builder) {
    Function function = builder.function();
    Node argument = call.operand(0);
    Node root = builder.before(call).op(Op.SQRT, argument);
    Node isPlain = builder.compare(Predicate.F_OGE, argument, Constants.zero(call.type()));
    Block head = requireNonNull(call.block());
    Block tail = splits.before(call);
    Block slow = function.add(function.createBlock());
    Node branch = head.append(function.createBranch(isPlain, tail, slow));
    branch.setMetadata("prof", Metadata.branchWeights(Short.MAX_VALUE, 1));
    Node result = function.createPhi(call.type(), new Node[] {root}, new Block[] {head});
    call.replaceAllUsesWith(result.insertBefore(call));
    result.addIncoming(slow.append(call), slow);
    slow.append(function.createBranch(tail));
  }

  /** Replaces a comparison of a few bytes of which only equality is asked. */
  private static void inlineComparison(Node call, DagBuilder builder) {
    if (call.type() != Type.I32
        || call.argumentCount() != 3
        || call.operand(0).type() != Type.PTR
        || call.operand(1).type() != Type.PTR
        || call.operand(2).op() != Op.CONSTANT
        || !call.operand(2).type().isInteger()) {
      return;
    }
    int bytes = call.operand(2).bits().atMost(MOST_COMPARED_BYTES + 1);
    if (bytes > MOST_COMPARED_BYTES || !isBuiltIn(call, builder.function())) {
      return;
    }
    int size = Math.min(Long.BYTES, Integer.highestOneBit(Math.max(1, bytes)));
    Type word = Type.integer(size * Byte.SIZE);
    Node differences = Constants.zero(word);
    for (int done = 0; done < bytes; done += size) {
      int at = Math.min(done, bytes - size);
      Node left = builder.load(word, Code.offset(call.operand(0), at, builder));
      Node right = builder.load(word, Code.offset(call.operand(1), at, builder));
      differences = builder.op(Op.OR, differences, builder.op(Op.XOR, left, right));
    }
    Node differs = builder.compare(Predicate.NE, differences, 0);
    Code.replace(call, builder.cast(Op.ZEXT, differs, Type.I32));
  }

  private static boolean isOnlyTestedForZero(Node value) {
    for (Use use = value.firstUse(); use != null; use = use.next()) {
      Node user = use.user();
      if (user.op() != Op.ICMP
          || (user.predicate() != Predicate.EQ && user.predicate() != Predicate.NE)
          || !Constants.isZero(user.operand(1))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isBuiltIn(Node call, Function function) {
    Global callee = call.callee();
    CallSite site = requireNonNull(call.callSite());
    return call.op() == Op.CALL
        && callee != null
        && callee.isDeclaration()
        && site.tail() != CallSite.Tail.MUST_TAIL
        && !site.has("nobuiltin")
        && !function.attributes().has("strictfp")
        && !function.attributes().has("\"no-builtins\"")
        && !function.attributes().has("\"no-builtin-" + callee.name() + "\"");
  }
}
