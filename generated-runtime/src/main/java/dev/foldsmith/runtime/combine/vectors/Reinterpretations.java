package dev.foldsmith.runtime.combine.vectors;

import dev.foldsmith.runtime.combine.step.Draft;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Effects;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Computes the tree under a {@code bitcast} in the cast's own type, where that is shorter. Each new
 * lane overlaps only old lanes that the cast read for it, so no poison spreads.
 */
public final class Reinterpretations {
  private static final int MAX_DEPTH = 4;

  /** What a load says of its address or its bits, and so at any type. */
  private static final String[] UNTYPED_METADATA = {
    "tbaa",
    "alias.scope",
    "noalias",
    "noalias.addrspace",
    "nontemporal",
    "invariant.load",
    "llvm.access.group",
    "noundef"
  };

  private final Draft draft;
  private final Edits editor;

  private Reinterpretations(Node root, Edits editor) {
    this.draft = new Draft(root, editor);
    this.editor = editor;
  }

  public static boolean fold(Node cast, Edits editor) {
    Node source = cast.operand(0);
    if (source.type() == cast.type()) {
      editor.replace(cast, source);
      return true;
    }
    for (int depth = 1; depth <= MAX_DEPTH && PackedLanes.holdsNumbers(cast.type()); depth++) {
      Reinterpretations attempt = new Reinterpretations(cast, editor);
      Node value = attempt.recomputed(source, cast.type(), depth);
      if (attempt.draft.commit(
          value, source.op() == Op.BITCAST ? Draft.NO_LARGER : Draft.SMALLER)) {
        return true;
      } else if (value == null) {
        break;
      }
    }
    return sink(cast, editor);
  }

  /** op(bitcast(x), bitcast(y)) becomes bitcast(op(x, y)), where op only moves or masks bits. */
  private static boolean sink(Node cast, Edits editor) {
    Use use = cast.firstUse();
    Type from = cast.operand(0).type();
    if (use == null || use.next() != null || !keepsBitsApart(use.user(), from)) {
      return false;
    }
    Node user = use.user();
    Node[] operands = new Node[user.operandCount()];
    for (int i = 0; i < operands.length; i++) {
      Node operand = user.operand(i);
      if (user.op() == Op.SELECT && i == 0) {
        operands[i] = operand;
      } else if (operand.op() == Op.BITCAST && operand.operand(0).type() == from) {
        operands[i] = operand.operand(0);
      } else {
        return false;
      }
    }
    Draft draft = new Draft(user, editor);
    Node moved = draft.like(user, from, 0, operands);
    return draft.commit(draft.bitcast(moved, user.type()), Draft.SMALLER);
  }

  /** Whether the operation does the same to the bits of this type. */
  private static boolean keepsBitsApart(Node node, Type type) {
    return switch (node.op()) {
      case AND, OR, XOR -> type.scalar().isInteger();
      case SELECT ->
          PackedLanes.holdsNumbers(type)
              && (node.operand(0).type() == Type.I1 || haveSameLanes(node.type(), type));
      default -> false;
    };
  }

  private static boolean haveSameLanes(Type one, Type other) {
    return one.isVector() && other.isVector() && one.length() == other.length();
  }

  private Node seenAs(Node value, Type type, int depth) {
    if (value.type() == type) {
      return value;
    }
    boolean isFree = value.op() == Op.BITCAST;
    Node recomputed =
        isFree || (depth > 0 && value.hasOneUse()) ? recomputed(value, type, depth) : null;
    return recomputed != null ? recomputed : draft.bitcast(value, type);
  }

  private @Nullable Node recomputed(Node value, Type type, int depth) {
    if (!PackedLanes.holdsNumbers(value.type())) {
      return null;
    } else if (keepsBitsApart(value, type)) {
      Node[] operands = new Node[value.operandCount()];
      for (int i = 0; i < operands.length; i++) {
        boolean isCondition = value.op() == Op.SELECT && i == 0;
        operands[i] = isCondition ? value.operand(0) : seenAs(value.operand(i), type, depth - 1);
      }
      return draft.like(value, type, 0, operands);
    }
    return switch (value.op()) {
      case BITCAST ->
          PackedLanes.holdsNumbers(value.operand(0).type())
              ? seenAs(value.operand(0), type, depth - 1)
              : null;
      case LOAD ->
          Effects.isPlain(value) && value.hasOneUse() && !Effects.spreadsPoison(type, value.type())
              ? loaded(value, type)
              : null;
      case INSERT_ELEMENT -> inserted(value, type, depth);
      case EXTRACT_ELEMENT -> extracted(value, type, depth);
      case SHUFFLE_VECTOR -> type.isVector() ? shuffled(value, type, depth) : swapped(value, type);
      default -> null;
    };
  }

  private Node loaded(Node load, Type type) {
    long alignment =
        load.alignment() == 0 ? editor.layout().alignment(load.type()) : load.alignment();
    Node other = editor.function().createLoad(type, load.operand(0), alignment);
    editor.builder().insert(other, load);
    for (String kind : UNTYPED_METADATA) {
      other.setMetadata(kind, load.metadata(kind));
    }
    return other;
  }

  private @Nullable Node inserted(Node insertion, Type type, int depth) {
    if (Vectors.length(insertion) == 1 && !type.isScalable()) {
      return seenAs(insertion.operand(1), type, depth - 1);
    } else if (!haveSameLanes(insertion.type(), type)) {
      return null;
    }
    Node vector = seenAs(insertion.operand(0), type, depth);
    Node scalar = seenAs(insertion.operand(1), type.scalar(), depth - 1);
    return draft.build(Op.INSERT_ELEMENT, type, 0, vector, scalar, insertion.operand(2));
  }

  private @Nullable Node extracted(Node extraction, Type type, int depth) {
    Node vector = extraction.operand(0);
    if (type.isVector()) {
      return null;
    }
    Node whole = seenAs(vector, vector.type().withScalar(type), depth - 1);
    return draft.build(Op.EXTRACT_ELEMENT, type, 0, whole, extraction.operand(1));
  }

  private @Nullable Node shuffled(Node shuffle, Type type, int depth) {
    Type from = shuffle.operand(0).type();
    long bits = from.length() * from.width();
    int[] mask =
        Vectors.isListable(type) && Vectors.isListable(shuffle.type()) && bits % type.width() == 0
            ? rescaled(Vectors.mask(shuffle), (int) type.length())
            : null;
    if (mask == null) {
      return null;
    }
    Type operand = Type.vector((int) (bits / type.width()), type.scalar());
    Node first = seenAs(shuffle.operand(0), operand, depth - 1);
    return Vectors.shuffle(draft, first, seenAs(shuffle.operand(1), operand, depth - 1), mask);
  }

  /** The mask that moves the same bits in so many lanes, if there is one. */
  private static int @Nullable [] rescaled(int[] mask, int length) {
    int[] scaled = new int[length];
    if (length % mask.length == 0) {
      int parts = length / mask.length;
      for (int i = 0; i < length; i++) {
        int from = mask[i / parts];
        scaled[i] = from == Vectors.NONE ? from : from * parts + i % parts;
      }
      return scaled;
    } else if (mask.length % length != 0) {
      return null;
    }
    int parts = mask.length / length;
    Arrays.fill(scaled, Vectors.NONE);
    for (int i = 0; i < mask.length; i++) {
      int whole = scaled[i / parts];
      if (mask[i] == Vectors.NONE) {
        continue;
      } else if (mask[i] % parts != i % parts || (whole >= 0 && whole != mask[i] / parts)) {
        return null;
      }
      scaled[i / parts] = mask[i] / parts;
    }
    return scaled;
  }

  /** Reversed bytes or bits, as an integer. */
  private @Nullable Node swapped(Node shuffle, Type type) {
    int length = Vectors.length(shuffle);
    boolean isBytes = shuffle.type().scalar() == Type.I8 && length % 2 == 0;
    if (!type.isInteger()
        || shuffle.operand(0).type() != shuffle.type()
        || (!isBytes && shuffle.type().scalar() != Type.I1)) {
      return null;
    }
    for (int i = 0; i < length; i++) {
      int from = Vectors.maskAt(shuffle, i);
      if (from != Vectors.NONE && from != length - 1 - i) {
        return null;
      }
    }
    Node bits = seenAs(shuffle.operand(0), type, 1);
    return draft.build(isBytes ? Op.BSWAP : Op.BITREVERSE, type, 0, bits);
  }
}
