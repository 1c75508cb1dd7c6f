package dev.foldsmith.runtime.validity;

import dev.foldsmith.runtime.ir.Type;
import java.util.Map;

/** Finds the types that have a size, and bounds how deep structs nest through their names. */
public final class SizedTypes {
  /** The deepest that types, constants and metadata may nest. */
  public static final int MAX_NESTING = 256;

  private static final int UNSIZED = -1;

  /** Stands for a struct that contains itself, too. */
  private static final int TOO_DEEP = MAX_NESTING + 1;

  private SizedTypes() {}

  public static boolean isSized(Type type) {
    int depth = depth(type, 0);
    return depth != UNSIZED && depth < TOO_DEEP;
  }

  /** Whether a named struct contains itself, or nests past the limit. */
  public static boolean isTooDeep(Type struct, Map<Type, Integer> known) {
    return !isSized(struct) && nesting(struct, 0, known) >= TOO_DEEP;
  }

  private static int nesting(Type type, int above, Map<Type, Integer> known) {
    if (!type.isAggregate()) {
      return 0;
    }
    Integer depth = known.get(type);
    if (depth != null || above >= TOO_DEEP) {
      return depth == null ? TOO_DEEP : depth;
    }
    int deepest = 0;
    for (int i = 0; i < memberCount(type) && deepest < TOO_DEEP; i++) {
      deepest = Math.max(deepest, 1 + nesting(type.member(i), above + 1, known));
    }
    known.put(type, deepest);
    return deepest;
  }

  private static int depth(Type type, int above) {
    if (!type.isAggregate()) {
      return TypeRules.isValue(type) && type != Type.TOKEN ? 0 : UNSIZED;
    }
    if (type.sizedDepth() > 0) {
      return type.sizedDepth();
    }
    if (type.isOpaque() || above >= TOO_DEEP) {
      return UNSIZED;
    }
    int deepest = 0;
    for (int i = 0; i < memberCount(type); i++) {
      int depth = depth(type.member(i), above + 1);
      if (depth == UNSIZED) {
        return UNSIZED;
      }
      deepest = Math.max(deepest, depth + 1);
    }
    type.setSizedDepth(deepest);
    return deepest;
  }

  private static long memberCount(Type aggregate) {
    return aggregate.kind() == Type.Kind.ARRAY ? 1 : aggregate.length();
  }
}
