package dev.foldsmith.x86.lower.vector;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Effects;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import dev.foldsmith.x86.lower.Convention;
import dev.foldsmith.x86.lower.Opcodes;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;

/** Takes packed vectors through memory, along edges and across calls. */
final class Crossings {
  /** A frame slot that holds a vector, for the rest of a block. */
  private record Copy(Node slot, Block block) {}

  private final DagBuilder builder;
  private final LaneMoves moves;
  private final PackedValues values;
  private final IdentityHashMap<Node, Copy> copies = new IdentityHashMap<>();
  private final List<Node> phis = new ArrayList<>();

  Crossings(DagBuilder builder, LaneMoves moves, PackedValues values) {
    this.builder = builder;
    this.moves = moves;
    this.values = values;
  }

  static boolean isPackable(Node access, Type type) {
    return Chunks.holdsNumbers(type) && Effects.isPlain(access);
  }

  Chunks load(Node load) {
    Chunks chunks = Chunks.forType(load.type());
    int bits = Chunks.bits(load.type());
    if (bits == Short.SIZE) {
      return Chunks.of(load.type(), moves.fromScalar(builder.load(Type.I16, load.operand(0))));
    }
    Opcode opcode =
        bits >= Chunks.BITS
            ? Opcodes.LOAD_128
            : bits == Long.SIZE ? Opcodes.LOAD_DOUBLE : Opcodes.LOAD_FLOAT;
    for (int i = 0; i < chunks.registers.length; i++) {
      chunks.registers[i] = moves.apply(opcode, place(load.operand(0), i));
    }
    return chunks;
  }

  void store(Node store) {
    Node[] registers = values.of(store.operand(0), store).registers;
    int bits = Chunks.bits(store.operand(0).type());
    Opcode opcode =
        bits >= Chunks.BITS
            ? Opcodes.STORE_128
            : bits == Long.SIZE ? Opcodes.STORE_DOUBLE : Opcodes.STORE_FLOAT;
    for (int i = 0; i < registers.length; i++) {
      if (bits == Short.SIZE) {
        builder.store(moves.lane(registers[i], 0, Type.I16), store.operand(1));
      } else {
        builder.machine(opcode, Type.VOID, registers[i], place(store.operand(1), i));
      }
    }
    store.erase();
  }

  /** Takes a lane that only the run will name from a copy in the frame, made once in a block. */
  Node lookUp(Node extraction) {
    Node vector = extraction.operand(0);
    Chunks chunks = values.of(vector, extraction);
    Copy copy = copies.get(vector);
    if (copy == null || copy.block != extraction.block()) {
      Node slot =
          builder.frameSlot(
              (long) chunks.registers.length * Convention.XMM_BYTES, Convention.XMM_BYTES);
      for (int i = 0; i < chunks.registers.length; i++) {
        builder.machine(Opcodes.STORE_128, Type.VOID, chunks.registers[i], place(slot, i));
      }
      copy = new Copy(slot, requireNonNull(extraction.block()));
      copies.put(vector, copy);
    }
    // An index that is poison or too large must not take the load out of the slot.
    Node index = builder.op(Op.FREEZE, builder.resize(Op.ZEXT, extraction.operand(1), Type.I64));
    Node inRange = builder.op(Op.AND, index, chunks.lanes - 1);
    Node offset = builder.op(Op.SHL, inRange, LaneMoves.level(chunks.width));
    return builder.load(extraction.type(), builder.op(Op.ADD, copy.slot, offset));
  }

  private Node place(Node address, int register) {
    long offset = (long) register * Convention.XMM_BYTES;
    return Opcodes.memory(builder.op(Op.ADD, address, offset), builder);
  }

  /** The inputs are zero until {@link #fillPhis}. */
  Chunks phi(Node phi) {
    Chunks chunks = Chunks.forType(phi.type());
    Node[] zeros = new Node[phi.operandCount()];
    Block[] from = new Block[zeros.length];
    for (int edge = 0; edge < zeros.length; edge++) {
      zeros[edge] = Chunks.ZERO;
      from[edge] = phi.incomingBlock(edge);
    }
    for (int i = 0; i < chunks.registers.length; i++) {
      Node part = builder.function().create(Op.PHI, Chunks.REGISTER, 0, null, zeros);
      part.setBlocks(from.clone());
      chunks.registers[i] = builder.insert(part);
    }
    phis.add(phi);
    return chunks;
  }

  void fillPhis() {
    for (Node phi : phis) {
      Chunks parts = values.of(phi, phi);
      for (int edge = 0; edge < phi.operandCount(); edge++) {
        Node end = phi.incomingBlock(edge).terminator();
        Node[] inputs = values.of(phi.operand(edge), parts.width, end).registers;
        for (int i = 0; i < inputs.length; i++) {
          parts.registers[i].setOperand(edge, inputs[i]);
        }
      }
    }
  }

  /** Passes the vectors of a call or a return as the registers that they are in. */
  void pass(Node node) {
    boolean isAssembly =
        node.op() != Op.RET && node.operand(node.operandCount() - 1).op() == Op.OPAQUE;
    for (int i = 0; i < node.operandCount(); i++) {
      if (travelsWhole(node.operand(i).type(), isAssembly)) {
        node.setOperand(i, values.of(node.operand(i), node).registers[0]);
      }
    }
    if (travelsWhole(node.type(), isAssembly)) {
      receive(node);
    }
  }

  /** Inline assembly may want a short vector in a general register. */
  private static boolean travelsWhole(Type type, boolean isAssembly) {
    return Chunks.isOneRegister(type) && (!isAssembly || Chunks.bits(type) == Chunks.BITS);
  }

  /** Makes an argument or a result its register. Its users see a stand-in of the old type. */
  void receive(Node value) {
    Node standIn = builder.function().create(Op.PART, value.type(), 0, null);
    builder.before(values.after(value)).insert(standIn);
    for (Use use = value.firstUse(); use != null; use = value.firstUse()) {
      use.user().setOperand(use.index(), standIn);
    }
    values.define(standIn, Chunks.of(standIn.type(), value.retype(Chunks.REGISTER)));
  }
}
