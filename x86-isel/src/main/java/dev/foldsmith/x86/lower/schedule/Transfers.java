package dev.foldsmith.x86.lower.schedule;

import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.lower.Convention;
import dev.foldsmith.x86.lower.Opcodes;
import dev.foldsmith.x86.lower.Piece;
import dev.foldsmith.x86.machine.Constraint;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.Virtual;
import org.jspecify.annotations.Nullable;

/** Hands over and takes up the pieces of arguments and results, for callers and callees alike. */
final class Transfers {
  private Transfers() {}

  /** The register that holds a piece of a value, whose first part is {@code values[first]}. */
  static Virtual pack(Piece piece, Virtual[] values, int first, Emission out) {
    return piece.kind() == Piece.Kind.VECTOR && values[first].type() != Type.FP128
        ? Moves.pack(values, first, piece.lanes(), (int) piece.bytes(), out)
        : values[first];
  }

  /** The register for a piece to arrive in; null if none of its parts is wanted. */
  static @Nullable Virtual receiver(Piece piece, @Nullable Virtual[] parts, Emission out) {
    return isInLanes(piece, parts) ? out.temporary(Type.FP128) : parts[piece.part()];
  }

  /** Defines the parts in a piece that has arrived. */
  static void unpack(Piece piece, Virtual receiver, @Nullable Virtual[] parts, Emission out) {
    if (isInLanes(piece, parts)) {
      Moves.unpack(receiver, parts, piece.part(), piece.lanes(), (int) piece.bytes(), out);
    }
  }

  /** A vector that stays packed in its register has just one part. */
  private static boolean isInLanes(Piece piece, @Nullable Virtual[] parts) {
    return piece.kind() == Piece.Kind.VECTOR && parts.length > 1;
  }

  /** Makes a return read a result from its registers. */
  static void giveResult(Convention result, Virtual[] values, Instruction ret, Emission out) {
    for (int i = result.pieceCount() - 1; i >= 0; i--) {
      Piece piece = result.piece(i);
      Virtual value = pack(piece, values, piece.part(), out);
      if (piece.isOnStack()) {
        out.perform(Opcodes.X87_PUSH, value);
      } else {
        ret.read(value, Constraint.in(piece.register()));
      }
    }
  }

  /** Makes a call, which has just been added, define the parts of its result. */
  static void takeResult(
      Convention result, @Nullable Virtual[] parts, Instruction call, Emission out) {
    for (int i = 0; i < result.pieceCount(); i++) {
      Piece piece = result.piece(i);
      Virtual receiver = receiver(piece, parts, out);
      if (piece.isOnStack()) {
        out.define(receiver != null ? receiver : out.temporary(Type.X86_FP80), Opcodes.X87_POP);
      } else if (receiver != null) {
        call.write(receiver, Constraint.in(piece.register()));
        unpack(piece, receiver, parts, out);
      }
    }
  }
}
