package dev.foldsmith.runtime.combine.memory;

import dev.foldsmith.runtime.ir.Effects;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.Bits;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tells accesses apart by their {@code !tbaa} tags. A tag is a base type, the type that is accessed
 * and its offset in the base; a type is a name and then its members with their offsets, where the
 * one member of a scalar is the more general type.
 */
final class AccessTypes {
  private static final int MAX_STEPS = 16;

  private AccessTypes() {}

  /** Whether a plain store cannot write what two accesses of one address touch. */
  static boolean areDisjoint(Node writer, Node access, Node earlier) {
    // A store may give memory a new type, so the tags say nothing of two stores in a row.
    if (access.op() != Op.LOAD || writer.op() != Op.STORE || !Effects.isPlain(writer)) {
      return false;
    }
    Metadata written = writer.metadata("tbaa");
    Metadata read = access.metadata("tbaa");
    return written != null
        && read != null
        && read == earlier.metadata("tbaa")
        && rootOf(written) != null
        && rootOf(written) == rootOf(read)
        && !mayContain(written, read)
        && !mayContain(read, written);
  }

  /** The root of the accessed type's hierarchy, or null if the tag is not of the form above. */
  private static @Nullable Metadata rootOf(Metadata tag) {
    Metadata type =
        tag.size() >= 3 && tag.node(0) != null && offset(tag, 2) >= 0 ? tag.node(1) : null;
    for (int i = 0;
        type != null && type.size() > 0 && type.string(0) != null && i < MAX_STEPS;
        i++) {
      if (type.size() == 1) {
        return type;
      }
      type = type.node(1);
    }
    return null;
  }

  /**
   * Whether the path from the base of {@code inner} down to the root passes through {@code outer}.
   */
  private static boolean mayContain(Metadata outer, Metadata inner) {
    Metadata type = inner.node(0);
    long offset = offset(inner, 2);
    for (int i = 0; type != null && type.size() > 0 && i < MAX_STEPS; i++) {
      if (type == outer.node(0)) {
        // An access of a whole base covers all of its members.
        return offset == offset(outer, 2) || type == outer.node(1) || type == inner.node(1);
      } else if (hasNameOf(type, outer.node(0))) {
        // LLVM merges nodes that are spelled alike, so they may be one type.
        return true;
      } else if (type.size() == 1) {
        return false;
      }
      int member = 1;
      while (member + 3 < type.size() && offset(type, member + 3) <= offset) {
        member += 2;
      }
      offset -= member + 1 < type.size() ? offset(type, member + 1) : 0;
      type = type.node(member);
    }
    return true;
  }

  private static boolean hasNameOf(Metadata type, @Nullable Metadata other) {
    return other != null && other.size() > 0 && Objects.equals(type.string(0), other.string(0));
  }

  private static long offset(Metadata node, int index) {
    Bits value = node.integer(index);
    return value == null ? -1 : value.signedLong();
  }
}
