package dev.foldsmith.runtime.dag.split;

import dev.foldsmith.runtime.dag.DagBuilder;
import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;

/** Sees a wide integer as whole 64-bit words, the lowest first. */
final class Words {
  static final Node ZERO = Constants.zero(Type.I64);

  private final DagBuilder builder;
  private final Members members;

  Words(DagBuilder builder, Members members) {
    this.builder = builder;
    this.members = members;
  }

  /** The narrowest integer of whole words that has this many bits. */
  static Type wholeWords(int width) {
    return Type.integer((width + Parts.WORD - 1) & -Parts.WORD);
  }

  /**
   * The words of an integer, the last filled up by {@code ZEXT}, {@code SEXT} or {@code ANYEXT}.
   */
  Node[] of(Node value, Op widening) {
    Node[] words = members.of(value);
    words[words.length - 1] = builder.cast(widening, words[words.length - 1], Type.I64);
    return words;
  }

  /** What continues these words upwards. */
  Node fill(Node[] words, Op widening) {
    return widening == Op.SEXT
        ? builder.op(Op.ASHR, words[words.length - 1], Parts.WORD - 1)
        : ZERO;
  }

  /** The integer of this type that has the lowest bits of the words, and then {@code fill}. */
  Node join(Type type, Node[] words, Node fill) {
    Node[] kept = new Node[Parts.memberCount(type)];
    for (int i = 0; i < kept.length; i++) {
      kept[i] =
          builder.cast(Op.TRUNC, i < words.length ? words[i] : fill, Parts.memberType(type, i));
    }
    return members.join(type, kept);
  }

  Node join(Type type, Node... words) {
    return join(type, words, ZERO);
  }
}
