package dev.foldsmith.runtime.combine;

import dev.foldsmith.runtime.analysis.Conditions;
import dev.foldsmith.runtime.analysis.Definedness;
import dev.foldsmith.runtime.combine.calls.CallSteps;
import dev.foldsmith.runtime.combine.calls.LibraryCalls;
import dev.foldsmith.runtime.combine.control.Branches;
import dev.foldsmith.runtime.combine.control.DeadBlocks;
import dev.foldsmith.runtime.combine.control.Switches;
import dev.foldsmith.runtime.combine.memory.Addresses;
import dev.foldsmith.runtime.combine.memory.Atomics;
import dev.foldsmith.runtime.combine.memory.CopiedConstants;
import dev.foldsmith.runtime.combine.memory.IdleIntrinsics;
import dev.foldsmith.runtime.combine.memory.InsertionChains;
import dev.foldsmith.runtime.combine.memory.MemorySteps;
import dev.foldsmith.runtime.combine.memory.PointerComparisons;
import dev.foldsmith.runtime.combine.memory.ScopeDeclarations;
import dev.foldsmith.runtime.combine.memory.UnseenObjects;
import dev.foldsmith.runtime.combine.phis.ConstantPhis;
import dev.foldsmith.runtime.combine.phis.DependentCounters;
import dev.foldsmith.runtime.combine.phis.JoinedStores;
import dev.foldsmith.runtime.combine.phis.PhiInputs;
import dev.foldsmith.runtime.combine.phis.PhiLoads;
import dev.foldsmith.runtime.combine.phis.PhiOperations;
import dev.foldsmith.runtime.combine.phis.PhiUsers;
import dev.foldsmith.runtime.combine.phis.Phis;
import dev.foldsmith.runtime.combine.phis.RebuiltAggregates;
import dev.foldsmith.runtime.combine.step.AnnotatedCalls;
import dev.foldsmith.runtime.combine.values.BitPermutations;
import dev.foldsmith.runtime.combine.values.DemandedBits;
import dev.foldsmith.runtime.combine.values.DemandedClasses;
import dev.foldsmith.runtime.combine.values.KnownOrders;
import dev.foldsmith.runtime.combine.values.OperandOrder;
import dev.foldsmith.runtime.combine.values.Resizing;
import dev.foldsmith.runtime.combine.values.SelectArms;
import dev.foldsmith.runtime.combine.vectors.VectorSteps;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.rules.Rewriter;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.semantics.ConstantFolder;

/** Offers one instruction to the constant folder, the rules and the steps that may concern it. */
final class Visitor {
  private final boolean mayBuild;
  private final boolean isStrictFp;
  private final Editor editor;
  private final Settled settled;
  private final Rewriter rewriter;
  private final DeadBlocks deadBlocks;
  private final ScopeDeclarations scopes;
  private final Conditions conditions;
  private final DemandedBits demandedBits;
  private final PhiInputs phiInputs;
  private final SelectArms selectArms;
  private boolean hasAnnotatedCalls;

  Visitor(Editor editor, RuleSet rules, Rewriter rewriter, DeadBlocks deadBlocks) {
    this.mayBuild = rewriter.mayBuild();
    this.isStrictFp = editor.function().attributes().has("strictfp");
    this.editor = editor;
    this.settled = editor.settled();
    this.rewriter = rewriter;
    this.deadBlocks = deadBlocks;
    this.scopes = new ScopeDeclarations(editor.function());
    this.conditions = new Conditions(editor.dominators());
    this.demandedBits = new DemandedBits(editor);
    this.phiInputs = new PhiInputs(editor, rules);
    this.selectArms = new SelectArms(editor);
    editor.facts().setConditions(conditions);
  }

  void startSweep() {
    scopes.forget();
    conditions.dropAssumptions();
  }

  /** Call for each instruction that is written as a call, from the last to the first. */
  void survey(Node call) {
    if (Conditions.isAssumption(call)) {
      conditions.addAssumption(call);
    }
    // A call of the math library becomes an operation later in the sweep.
    if (!hasAnnotatedCalls && (call.op() != Op.CALL || call.type().isFloat())) {
      hasAnnotatedCalls = Definedness.hasPoisonAnnotations(call);
    }
  }

  /** The steps for these look at users, their own or a pointer's, so they are never settled. */
  static boolean restsOnUses(Node node) {
    return isAboutLanes(node) || (node.op() == Op.ICMP && node.operand(1).op() == Op.NULL);
  }

  private static boolean isAboutLanes(Node node) {
    return node.type().isVector() || node.op() == Op.EXTRACT_ELEMENT || node.op() == Op.BITCAST;
  }

  void visit(Node node) {
    editor.facts().moveTo(node, null);
    Op op = node.op();
    if (op == Op.LOAD) {
      if (!stopsAtFault(node)) {
        MemorySteps.foldLoad(node, mayBuild, editor);
      }
    } else if (op == Op.CALL) {
      visitCall(node);
    } else if (op == Op.BR) {
      visitBranch(node);
    } else if (op == Op.PHI) {
      visitPhi(node);
    } else if (op == Op.ALLOCA || !op.isComputed()) {
      if (mayBuild) {
        visitEffect(node);
      }
    } else if (op != Op.SELECT || !usesDecidedCondition(node)) {
      visitValue(node);
      if (mayBuild && isAboutLanes(node) && !node.isErased()) {
        VectorSteps.fold(node, editor);
      }
    }
  }

  private void visitCall(Node call) {
    call.adoptCallee();
    Global callee = call.callee();
    if (callee != null && !callee.isIntrinsic()) {
      if (!(call.type().isFloat() && LibraryCalls.recognise(call, mayBuild, editor)) && mayBuild) {
        CallSteps.fold(call, editor);
      }
      return;
    }
    boolean isDone =
        (Conditions.isAssumption(call) && usesDecidedCondition(call)) || stopsAtFault(call);
    if (!isDone && mayBuild && !CallSteps.fold(call, editor)) {
      IdleIntrinsics.remove(call, scopes, editor);
    }
  }

  private void visitBranch(Node branch) {
    if (branch.operandCount() == 0
        || (mayBuild && (usesDecidedCondition(branch) || Branches.canonicalise(branch, editor)))) {
      return;
    }
    settled.pass(branch);
    if (mayBuild) {
      deadBlocks.followConstant(branch);
    }
  }

  private void visitPhi(Node phi) {
    boolean isDone = (mayBuild && deadBlocks.poisonDeadInputs(phi)) || Phis.simplify(phi, editor);
    if (!isDone
        && mayBuild
        && !ConstantPhis.recoverCondition(phi, editor)
        && !DependentCounters.fold(phi, editor)
        && !PhiUsers.foldMirrored(phi, editor)
        && !PhiUsers.foldTested(phi, editor)
        && !ConstantPhis.narrow(phi, editor)
        && !PhiLoads.sink(phi, editor)) {
      PhiOperations.sinkCommonOperation(phi, editor);
    }
  }

  private void visitEffect(Node node) {
    switch (node.op()) {
      case STORE -> {
        if (!stopsAtFault(node) && !MemorySteps.foldStore(node, editor)) {
          JoinedStores.sink(node, editor);
        }
      }
      case SWITCH -> {
        if (!Switches.canonicalise(node, editor)) {
          deadBlocks.followConstant(node);
        }
      }
      case ALLOCA -> {
        if (!UnseenObjects.foldAlloca(node, editor)) {
          CopiedConstants.replace(node, editor);
        }
      }
      case RET -> DemandedClasses.simplify(node, editor);
      case UNREACHABLE -> deadBlocks.eraseBefore(node);
      case FENCE -> Atomics.removeFence(node, editor);
      default -> {}
    }
  }

  private boolean stopsAtFault(Node node) {
    return mayBuild && deadBlocks.stopAtFault(node);
  }

  /** Puts a constant in place of a condition that a dominating branch or assumption decides. */
  private boolean usesDecidedCondition(Node node) {
    if (node.op() == Op.CALL) {
      settled.pass(node);
    }
    Node decided = mayBuild ? conditions.decide(node.operand(0)) : null;
    if (decided != null) {
      editor.setOperand(node, 0, decided);
    }
    return decided != null;
  }

  private void visitValue(Node node) {
    Op op = node.op();
    boolean isCall = op.isWrittenAsCall();
    if ((isStrictFp || isCall) && Combiner.dependsOnFpEnvironment(node, isStrictFp)) {
      return;
    }
    settled.add(node);
    Node known = ConstantFolder.fold(editor.function(), node);
    if (known == null && mayBuild && op.isCommutative()) {
      OperandOrder.canonicalise(node, editor);
    }
    if (known == null && op == Op.ICMP) {
      known = conditions.decide(node);
      known = known == null ? PointerComparisons.decide(node, editor) : known;
    } else if (known == null && isCall) {
      known = KnownOrders.decide(node, conditions);
    }
    if (known != null) {
      editor.replace(node, known);
    } else if (!(mayBuild && foldsBeforeRules(node)) && !foldsByRule(node) && mayBuild) {
      foldAfterRules(node);
    }
  }

  private boolean foldsBeforeRules(Node node) {
    return switch (node.op()) {
      case GEP -> Addresses.takeApart(node, editor);
      case ICMP -> Branches.invertsFirst(node) && Branches.invertForUsers(node, editor);
      case TRUNC, ZEXT, SEXT -> Resizing.absorb(node, editor);
      case EXTRACT_VALUE -> InsertionChains.shorten(node, editor);
      case INSERT_VALUE -> RebuiltAggregates.reuse(node, editor);
      default -> false;
    };
  }

  private boolean foldsByRule(Node node) {
    Node replacement = rewriter.fold(node);
    if (replacement == null || replacement == node) {
      // The loss of a use unsettles only a value's users.
      if (rewriter.countedUses()) {
        settled.remove(node);
      }
      return false;
    }
    if (hasAnnotatedCalls && AnnotatedCalls.stripIfExposed(node, replacement, editor)) {
      // The rule may have relied on what was stripped, so it must match afresh.
      editor.edited(node);
    } else {
      editor.replace(node, replacement);
    }
    return true;
  }

  private void foldAfterRules(Node node) {
    Op op = node.op();
    boolean isDone =
        MemorySteps.foldValue(node, editor)
            || switch (op) {
              case GEP, ICMP -> false;
              case TRUNC, SHL, LSHR, ASHR -> demandedBits.simplify(node);
              case AND -> demandedBits.simplify(node) || selectArms.simplify(node);
              case OR ->
                  demandedBits.simplify(node)
                      || BitPermutations.recognise(node, editor)
                      || selectArms.simplify(node);
              case SELECT -> selectArms.simplify(node);
              case FSHL, BSWAP -> BitPermutations.recognise(node, editor);
              default -> false;
            }
            || phiInputs.absorb(node);
    if (!isDone && (op == Op.ICMP || op == Op.XOR || op == Op.FCMP)) {
      Branches.invertForUsers(node, editor);
    }
  }
}
