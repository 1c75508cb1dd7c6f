package dev.foldsmith.x86.machine;

import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Phis, then instructions, of which the last ends the block: a return, a tail call, {@link
 * Instruction#unreachable}, or what one of the {@code endWith} methods adds. Critical edges and
 * unreachable blocks are fine, and the order of blocks is only a hint.
 */
public final class MachineBlock {
  /** In place of a probability: estimate it from the shape of the code. */
  public static final float UNKNOWN = -1;

  /** Whether a block runs before the frame is set up, begins by setting it up, or runs in it. */
  public enum Framing {
    OUTSIDE,
    ENTERS,
    INSIDE
  }

  private static final int[] NO_TABLE = {};

  private final MachineFunction function;
  private final int id;
  private final ArrayList<Phi> phis = new ArrayList<>();
  private final ArrayList<Edge> successors = new ArrayList<>(2);
  private ArrayList<Instruction> instructions = new ArrayList<>();
  private @Nullable LandingPad landingPad;
  private @Nullable Symbol addressLabel;
  private @Nullable Instruction invoke;
  private @Nullable Edge unwindEdge;
  private @Nullable Symbol tableLabel;
  private int[] table = NO_TABLE;
  private Framing framing = Framing.INSIDE;
  private boolean cold;
  private int alignment = 1;
  private float frequency;

  MachineBlock(MachineFunction function, int id) {
    this.function = function;
    this.id = id;
  }

  public Instruction add(Instruction instruction) {
    instructions.add(instruction);
    return instruction;
  }

  public Phi addPhi(Virtual result) {
    Phi phi = new Phi(result);
    phis.add(phi);
    return phi;
  }

  /**
   * Adds a call that unwinds to a landing pad. A block has at most one. More instructions may
   * follow, but the inputs that the pad's phis take from this block must be defined before it.
   */
  public Instruction addInvoke(Instruction call, MachineBlock pad) {
    invoke = call;
    unwindEdge = new Edge(this, pad, 0);
    return add(call);
  }

  public void endWithJump(MachineBlock target) {
    successors.add(new Edge(this, target, 1));
    end(new Instruction(Instruction.Kind.JUMP));
  }

  /**
   * Ends it with an opcode whose result is a branch.
   *
   * @param probability of going to {@code taken}, or {@link #UNKNOWN}
   */
  public void endWithBranch(
      Instruction jump, MachineBlock taken, MachineBlock notTaken, float probability) {
    if (taken == notTaken) {
      endWithJump(taken);
      return;
    }
    successors.add(new Edge(this, taken, probability));
    successors.add(new Edge(this, notTaken, probability < 0 ? UNKNOWN : 1 - probability));
    end(jump);
  }

  /** Jumps to {@code targets[index]}. All 64 bits of the index count, and it is within bounds. */
  public void endWithTable(Virtual index, List<MachineBlock> targets) {
    Symbol label = function.label("table", id);
    tableLabel = label;
    table = addDistinct(targets);
    Virtual base = function.addressOf(Address.at(label, 0));
    Virtual offset = function.newVirtual(Type.I64);
    Virtual target = function.newVirtual(Type.I64);
    add(Instruction.of(BasicOpcodes.LOAD_OFFSET, offset, Address.of(base, index, 4, 0)));
    add(Instruction.of(BasicOpcodes.ADD, target, offset, base));
    end(new Instruction(Instruction.Kind.TABLE_JUMP).read(target, Constraint.ANY));
  }

  /** A computed goto. Each of the targets needs {@link #setAddressLabel}. */
  public void endWithIndirectJump(Virtual address, List<MachineBlock> targets) {
    addDistinct(targets);
    end(new Instruction(Instruction.Kind.INDIRECT_JUMP).read(address, Constraint.ANY));
  }

  /** An {@code asm goto}, which goes on to {@code next} or to one of its {@link Target}s. */
  public void endWithAssembly(Instruction assembly, MachineBlock next) {
    List<MachineBlock> targets = new ArrayList<>(List.of(next));
    for (int i = 0; i < assembly.operandCount(); i++) {
      if (assembly.operand(i) instanceof Target target) {
        targets.add(target.block());
      }
    }
    table = addDistinct(targets);
    end(assembly);
  }

  private int[] addDistinct(List<MachineBlock> targets) {
    IdentityHashMap<MachineBlock, Integer> seen = new IdentityHashMap<>();
    int[] edges = new int[targets.size()];
    for (int i = 0; i < edges.length; i++) {
      Integer known = seen.putIfAbsent(targets.get(i), successors.size());
      edges[i] = known == null ? successors.size() : known;
      if (known == null) {
        successors.add(new Edge(this, targets.get(i), UNKNOWN));
      }
    }
    return edges;
  }

  private void end(Instruction last) {
    if (unwindEdge != null) {
      successors.add(unwindEdge);
    }
    for (int i = 0; i < successors.size(); i++) {
      successors.get(i).setIndex(i);
    }
    add(last);
  }

  /** Makes it a landing pad, which only invokes lead to. */
  public LandingPad makeLandingPad(boolean cleanup) {
    LandingPad pad = new LandingPad(cleanup);
    landingPad = pad;
    return pad;
  }

  /** Gives it its {@link Symbols#blockAddress}. */
  public void setAddressLabel(@Nullable Symbol label) {
    addressLabel = label;
  }

  /** Says that it hardly ever runs, as when it calls a {@code cold} function. */
  public void markCold() {
    cold = true;
  }

  /** Puts a new block, which only jumps, on one of its edges. */
  public MachineBlock split(Edge edge) {
    MachineBlock target = edge.to();
    MachineBlock between = function.newBlock();
    between.endWithJump(target);
    between.frequency = edge.frequency();
    between.landingPad = target.landingPad;
    if (last().kind() == Instruction.Kind.INDIRECT_JUMP) {
      between.addressLabel = target.addressLabel;
      target.addressLabel = null;
    }
    edge.redirect(between);
    return between;
  }

  /** Replaces its final jump with a copy of the block that it jumps to, after allocation. */
  public void absorb(MachineBlock next) {
    instructions.remove(instructions.size() - 1);
    instructions.addAll(next.instructions);
    successors.clear();
    // An indirect jump's targets stay reachable by their labels, so its many edges are left out.
    if (next.last().kind() != Instruction.Kind.INDIRECT_JUMP) {
      for (Edge edge : next.successors) {
        successors.add(new Edge(this, edge.to(), edge.probability()));
      }
    }
    if (unwindEdge != null) {
      successors.add(unwindEdge);
    }
  }

  public MachineFunction function() {
    return function;
  }

  /** Its number, below {@link MachineFunction#blockCount}. */
  public int id() {
    return id;
  }

  @SuppressWarnings("NonApiType") // C1 inlines calls on a class, but not on an interface.
  public ArrayList<Phi> phis() {
    return phis;
  }

  @SuppressWarnings("NonApiType")
  public ArrayList<Instruction> instructions() {
    return instructions;
  }

  @SuppressWarnings("NonApiType")
  public void setInstructions(ArrayList<Instruction> instructions) {
    this.instructions = instructions;
  }

  public Instruction last() {
    return instructions.get(instructions.size() - 1);
  }

  /** A branch's taken edge comes first, and an invoke's edge to its pad last. */
  @SuppressWarnings("NonApiType")
  public ArrayList<Edge> successors() {
    return successors;
  }

  public @Nullable LandingPad landingPad() {
    return landingPad;
  }

  public @Nullable Symbol addressLabel() {
    return addressLabel;
  }

  public @Nullable Instruction invoke() {
    return invoke;
  }

  public @Nullable Edge unwindEdge() {
    return unwindEdge;
  }

  public @Nullable Symbol tableLabel() {
    return tableLabel;
  }

  /** Which successor each entry of its jump table is; or each label of its assembly, from 1. */
  public int[] table() {
    return table;
  }

  public boolean isCold() {
    return cold;
  }

  /** How often it is expected to run for each call of the function. */
  public float frequency() {
    return frequency;
  }

  public void setFrequency(float frequency) {
    this.frequency = frequency;
  }

  /** In bytes. */
  public int alignment() {
    return alignment;
  }

  public void setAlignment(int bytes) {
    alignment = bytes;
  }

  public Framing framing() {
    return framing;
  }

  public void setFraming(Framing framing) {
    this.framing = framing;
  }
}
