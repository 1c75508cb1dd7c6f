package dev.foldsmith.x86.lower.prepare;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.lower.Convention;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Finds the calls that can be jumps. Each becomes {@code musttail}, before a bare {@code ret}. */
final class TailCalls {
  private TailCalls() {}

  static void mark(Function function) {
    String disabled = function.attributes().value("\"disable-tail-calls\"");
    if (disabled != null && disabled.contains("true")) {
      return;
    }
    // By the block that they branch to, and then by their own.
    Map<Block, Map<Block, Node>> candidates = new LinkedHashMap<>();
    for (Block block : function.blocks()) {
      Node end = block.terminator();
      Node call = end.previous();
      if (call == null || call.op() != Op.CALL || !mayJump(call, function)) {
        continue;
      }
      if (end.op() == Op.RET && (end.operandCount() == 0 || end.operand(0) == call)) {
        convert(call, function);
      } else if (end.op() == Op.BR && end.successorCount() == 1) {
        candidates.putIfAbsent(end.successor(0), new LinkedHashMap<>());
        requireNonNull(candidates.get(end.successor(0))).put(block, call);
      }
    }
    for (Map.Entry<Block, Map<Block, Node>> entry : candidates.entrySet()) {
      convertBefore(entry.getKey(), entry.getValue(), function);
    }
  }

  /** Converts the calls that are followed by a branch to a block that only returns their value. */
  private static void convertBefore(Block exit, Map<Block, Node> calls, Function function) {
    Node end = exit.terminator();
    Node first = requireNonNull(exit.first());
    if (end.op() != Op.RET) {
      return;
    }
    if (first == end && end.operandCount() == 0) {
      for (Node call : calls.values()) {
        convert(call, function);
      }
    } else if (first.op() == Op.PHI && first.next() == end && first.hasOneUse()) {
      List<Node> values = new ArrayList<>();
      List<Block> sources = new ArrayList<>();
      for (int i = 0; i < first.operandCount(); i++) {
        if (calls.get(first.incomingBlock(i)) == first.operand(i)) {
          convert(first.operand(i), function);
        } else {
          values.add(first.operand(i));
          sources.add(first.incomingBlock(i));
        }
      }
      first.setOperands(values.toArray(new Node[0]));
      first.setBlocks(sources.toArray(new Block[0]));
    }
  }

  private static boolean mayJump(Node call, Function function) {
    CallSite site = requireNonNull(call.callSite());
    Global callee = site.callee();
    if (site.tail() != CallSite.Tail.TAIL
        || call.operand(call.operandCount() - 1).op() == Op.OPAQUE
        || (callee != null && callee.isIntrinsic())
        || returnsItsPointer(function)
        || Convention.jumpForwardsUnnamed(function.global(), site)) {
      return false;
    }
    Type returned = function.returnType();
    Op widening = Signatures.widening(returned, function.global().returnAttributes());
    if (widening != null && widening != Signatures.widening(returned, site.returnAttributes())) {
      return false;
    }
    // A result that is dropped might have to be popped off the x87 stack.
    if (call.type() != returned && (call.type().scalar().isFloat() || call.type().isAggregate())) {
      return false;
    }
    Convention result = Convention.ofResult(call.type());
    return !result.needsMemory()
        && !Convention.ofArguments(call, result, function.module()).needsMemory();
  }

  private static boolean returnsItsPointer(Function function) {
    Global global = function.global();
    return global.parameterAttributes(0).has("sret") || global.parameterAttributes(1).has("sret");
  }

  private static void convert(Node call, Function function) {
    setMarker(call, CallSite.Tail.MUST_TAIL);
    Block block = requireNonNull(call.block());
    block.terminator().erase();
    block.append(function.create(Op.RET, Type.VOID, 0, null));
  }

  static void setMarker(Node call, CallSite.Tail marker) {
    CallSite site = requireNonNull(call.callSite());
    Attributes[] parameters = new Attributes[site.argumentCount()];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = site.parameterAttributes(i);
    }
    call.setCallSite(
        new CallSite(
            site.callee(),
            site.functionType(),
            site.convention(),
            marker,
            site.attributes(),
            site.returnAttributes(),
            parameters,
            site.bundles()));
  }
}
