package dev.foldsmith.runtime.validity;

import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.number.Bits;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks an access tag of type-based alias analysis, and the type descriptors that it leads
 * through. In the sized form, a descriptor starts with its parent and size, and a field has a size.
 */
final class Tbaa {
  /** A path is searched for a cycle only once it is this long. */
  private static final int SHORT_PATH = 8;

  /** The rest of a longer path is not checked, since many tags could share it. */
  private static final int LONGEST_PATH = 256;

  private final Metadata access;
  private final boolean isSized;
  private final int firstField;
  private final int fieldLength;

  private Tbaa(Metadata access) {
    this.access = access;
    this.isSized = access.size() >= 3 && access.node(0) != null;
    this.firstField = isSized ? 3 : 1;
    this.fieldLength = isSized ? 3 : 2;
  }

  /** What is wrong with an instruction's tag, which may be just a scalar type as it once was. */
  static @Nullable String faultOfAttached(Metadata tag) {
    if (tag.hasPassed(MetadataRules.ACCESS_TAG)) {
      return null;
    }
    String fault = faultOfTagOrType(tag);
    if (fault == null) {
      tag.pass(MetadataRules.ACCESS_TAG);
    }
    return fault;
  }

  private static @Nullable String faultOfTagOrType(Metadata tag) {
    if (tag.size() == 0 || isTag(tag)) {
      return fault(tag);
    }
    boolean fits =
        tag.size() == 3
            ? tag.string(0) != null && isScalarOrRoot(tag.node(1)) && isTruth(tag.integer(2))
            : isScalar(tag);
    return fits ? null : say("%s is neither an access tag nor a scalar type", tag);
  }

  private static boolean isTag(Metadata tag) {
    return tag.size() >= 3 && tag.node(0) != null;
  }

  /** What is wrong with an access tag, or null. */
  static @Nullable String fault(Metadata tag) {
    Metadata access = isTag(tag) ? tag.node(1) : null;
    Bits offset = access == null ? null : tag.integer(2);
    if (access == null || offset == null) {
      return say("%s must hold a base type, an access type and an offset", tag);
    }
    Tbaa path = new Tbaa(access);
    int length = path.isSized ? 4 : 3;
    if (path.isSized && (tag.size() < length || tag.integer(3) == null)) {
      return say("%s must give the size of the access after its offset", tag);
    }
    if (tag.size() > length + 1 || (tag.size() > length && !isTruth(tag.integer(length)))) {
      return say("%s may end only with a 0 or a 1 that says whether the memory is constant", tag);
    }
    if (!path.isSized && !isScalar(access)) {
      return say("the access type %s must be a scalar type that descends from a root", access);
    }
    return path.follow(Objects.requireNonNull(tag.node(0)), offset);
  }

  /** Formats out of line, which keeps the code that the JIT compiles small. */
  @SuppressWarnings("AnnotateFormatMethod")
  private static String say(String format, Object... parts) {
    return String.format(format, parts);
  }

  private static boolean isTruth(@Nullable Bits value) {
    return value != null && value.atMost(2) < 2;
  }

  private static boolean isRoot(Metadata type) {
    return type.size() < 2 && !MetadataShapes.hasOperands(type);
  }

  private static boolean isScalarOrRoot(@Nullable Metadata type) {
    return type != null && (isRoot(type) || isScalar(type));
  }

  /** Whether it is a name, a parent and perhaps a zero, and so are its ancestors up to a root. */
  private static boolean isScalar(Metadata type) {
    if (!isJudged(type)) {
      int verdict = reachesRoot(type) ? MetadataRules.SCALAR_TYPE : MetadataRules.OTHER_TYPE;
      for (Metadata at = type; at != null && !isRoot(at) && !isJudged(at); at = parent(at)) {
        at.pass(verdict);
      }
      return verdict == MetadataRules.SCALAR_TYPE;
    }
    return type.hasPassed(MetadataRules.SCALAR_TYPE);
  }

  private static boolean isJudged(Metadata type) {
    return type.hasPassed(MetadataRules.SCALAR_TYPE) || type.hasPassed(MetadataRules.OTHER_TYPE);
  }

  private static boolean reachesRoot(Metadata type) {
    Metadata mark = type;
    Metadata at = parent(type);
    for (int steps = 1; at != null && at != mark; steps++) {
      if (isRoot(at) || isJudged(at)) {
        return !at.hasPassed(MetadataRules.OTHER_TYPE);
      }
      // The mark moves at each power of two, so that a cycle comes back to it.
      mark = Integer.bitCount(steps) == 1 ? at : mark;
      at = parent(at);
    }
    return false;
  }

  /** Null unless it has the form of a scalar type. */
  private static @Nullable Metadata parent(Metadata type) {
    Bits offset = type.size() == 3 ? type.integer(2) : null;
    boolean fits = type.size() == 2 || (offset != null && offset.atMost(1) == 0);
    return fits && type.string(0) != null ? type.node(1) : null;
  }

  /** Goes from the base type through the field at the offset, which must pass the access type. */
  private @Nullable String follow(Metadata base, Bits start) {
    Set<Metadata> visited = null;
    boolean hasMet = false;
    Bits offset = start;
    Metadata type = base;
    for (int steps = 0; type != null && !isRoot(type); steps++) {
      if (steps == LONGEST_PATH) {
        return null;
      }
      visited = steps == SHORT_PATH ? new HashSet<>() : visited;
      if (visited != null && !visited.add(type)) {
        return say("the type %s contains itself", type);
      }
      boolean isScalar = isScalar(type);
      if (type.size() == 2 && !isScalar) {
        return null; // LLVM looks no further.
      }
      String fault = type.size() == 2 ? null : ofFields(type);
      if (fault != null) {
        return say("the type %s%s", type, fault);
      }
      boolean isAccess =
          type == access
              || (!hasMet && type.size() == access.size() && MetadataShapes.areEqual(type, access));
      hasMet |= isAccess;
      if ((isAccess || isScalar) && offset.atMost(1) != 0) {
        return say("the offset %s is not where a field of %s starts", start.unsignedValue(), base);
      }
      int field = firstField;
      if (type.size() > firstField + 1 && offsetAt(type, field).width() != offset.width()) {
        return say("the offsets in %s must have the type of that in the tag", type);
      }
      if (isSized && hasMet) {
        break;
      }
      if (type.size() <= firstField + 1) {
        Bits size = type.size() == 2 ? null : type.integer(1);
        offset = size == null ? offset : offset.minus(size.zextOrTrunc(offset.width()));
        type = type.node(type.size() == 2 ? 1 : 0);
        continue;
      }
      if (offset.ult(offsetAt(type, field)).isTrue()) {
        return say("the offset %s lies before the fields of %s", start.unsignedValue(), type);
      }
      while (field + fieldLength < type.size()
          && !offset.ult(offsetAt(type, field + fieldLength)).isTrue()) {
        field += fieldLength;
      }
      offset = offset.minus(offsetAt(type, field));
      if (type.node(field) == type) {
        return say("the type %s contains itself", type);
      }
      type = type.node(field);
    }
    return hasMet
        ? null
        : say("%s has no %s at the offset %s", base, access, start.unsignedValue());
  }

  private static Bits offsetAt(Metadata type, int field) {
    return Objects.requireNonNull(type.integer(field + 1));
  }

  private @Nullable String ofFields(Metadata type) {
    int check = isSized ? MetadataRules.SIZED_TYPE : MetadataRules.STRUCT_TYPE;
    if (type.hasPassed(check)) {
      return null;
    }
    boolean fits =
        type.size() >= 3
            && (type.size() - firstField) % fieldLength == 0
            && (isSized ? type.integer(1) != null : type.string(0) != null);
    Bits previous = null;
    for (int i = firstField; fits && i < type.size(); i += fieldLength) {
      Bits offset = type.integer(i + 1);
      fits = type.node(i) != null && offset != null && (!isSized || type.integer(i + 2) != null);
      if (previous != null
          && offset != null
          && (previous.width() != offset.width() || offset.ult(previous).isTrue())) {
        return " must have offsets of one type that never fall";
      }
      previous = offset;
    }
    if (!fits) {
      return isSized
          ? " must hold a parent, a size and a name, then a type, an offset and a size for each field"
          : " must hold a name, then a type and an offset for each field";
    }
    type.pass(check);
    return null;
  }
}
