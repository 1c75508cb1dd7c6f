package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Attachment;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What must be in the metadata that folds and code generation rely on. */
final class MetadataRules {
  /** The behaviours of module flags are numbered from 1 to this. */
  private static final int LAST_BEHAVIOUR = 8;

  private static final int BEHAVIOUR_REQUIRE = 3;

  private MetadataRules() {}

  /** What is wrong with an instruction's attachments, or null. */
  static @Nullable String fault(Node node) {
    for (Attachment each = node.attachments(); each != null; each = each.next()) {
      Metadata data = each.node();
      String wanted =
          switch (each.kind()) {
            case "range" ->
                isRange(data, node.type().scalar())
                    ? null
                    : "pairs of integers of type " + node.type().scalar();
            case "nonnull" ->
                data.size() == 0 && loadsPointer(node)
                    ? null
                    : "nothing, and stand on a load of a pointer";
            case "align" ->
                isAlignment(data) && loadsPointer(node)
                    ? null
                    : "an i64 power of two, and stand on a load of a pointer";
            case "prof" ->
                isProfile(data, node)
                    ? null
                    : "its kind, such as \"branch_weights\", and a weight for each outcome";
            default -> null;
          };
      if (wanted != null) {
        return "!" + each.kind() + " must hold " + wanted;
      }
    }
    return null;
  }

  private static boolean loadsPointer(Node node) {
    return node.op() == Op.LOAD && node.type().isPointer();
  }

  private static boolean isInteger(@Nullable Node value) {
    return value != null && value.op() == Op.CONSTANT && value.type().isInteger();
  }

  private static boolean isRange(Metadata range, Type type) {
    boolean fits = range.size() > 0 && range.size() % 2 == 0;
    for (int i = 0; fits && i < range.size(); i++) {
      Node bound = range.value(i);
      fits = bound != null && isInteger(bound) && bound.type() == type;
    }
    return fits;
  }

  /** A member that is a small integer, or else -1. */
  private static long number(Metadata tuple, int index) {
    Node value = tuple.value(index);
    return value != null && isInteger(value) && value.type().width() <= Long.SIZE
        ? value.bits().unsignedLong()
        : -1;
  }

  private static boolean isAlignment(Metadata tuple) {
    Node value = tuple.size() == 1 ? tuple.value(0) : null;
    return value != null && value.type() == Type.I64 && Long.bitCount(number(tuple, 0)) == 1;
  }

  private static boolean isProfile(Metadata profile, Node node) {
    String kind = profile.size() == 0 ? null : profile.string(0);
    if (!"branch_weights".equals(kind)) {
      return "VP".equals(kind) || "unknown".equals(kind);
    }
    // A string may say where the weights come from.
    int first = profile.size() > 1 && profile.string(1) != null ? 2 : 1;
    for (int i = first; i < profile.size(); i++) {
      if (!isInteger(profile.value(i))) {
        return false;
      }
    }
    int weights = profile.size() - first;
    return switch (node.op()) {
      case SELECT -> weights == 2;
      case BR, SWITCH -> weights == node.successorCount();
      default -> true;
    };
  }

  static void checkModuleFlags(List<Metadata> flags, Lexer in) {
    Set<String> names = new HashSet<>();
    for (Metadata flag : flags) {
      long behaviour = flag.size() == 3 && flag.string(1) != null ? number(flag, 0) : -1;
      if (behaviour < 1 || behaviour > LAST_BEHAVIOUR) {
        throw in.error(
            flag.start(), "a module flag holds a behaviour from 1 to 8, a name and a value");
      }
      if (behaviour != BEHAVIOUR_REQUIRE && !names.add(flag.string(1))) {
        throw in.error(flag.start(), "the module flag '" + flag.string(1) + "' is listed twice");
      }
    }
  }
}
