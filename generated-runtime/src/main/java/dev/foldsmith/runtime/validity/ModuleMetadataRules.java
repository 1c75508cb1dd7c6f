package dev.foldsmith.runtime.validity;

import dev.foldsmith.runtime.ir.Attachment;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Collects named metadata and the attachments of globals, and checks them once all is read. */
public final class ModuleMetadataRules {
  // The behaviours of module flags.
  private static final int ERROR = 1;
  private static final int REQUIRE = 3;
  private static final int APPEND = 5;
  private static final int APPEND_UNIQUE = 6;
  private static final int MAX = 7;
  private static final int MIN = 8;

  private static final int DEBUG_VERSION = 3;

  /** A node that is listed under a name, or attached to a global. */
  private record Use(String name, Metadata node, @Nullable Global holder) {}

  private final List<Use> uses = new ArrayList<>();

  /** The debug nodes that have a {@link Metadata#link()}. */
  private final List<Metadata> linked = new ArrayList<>();

  public void defined(Metadata node) {
    if (node.link() != null) {
      linked.add(node);
    }
  }

  public void listed(String name, Metadata node) {
    uses.add(new Use(name, node, null));
  }

  public void attached(Global holder, @Nullable Attachment list) {
    for (Attachment each = list; each != null; each = each.next()) {
      if (!each.kind().equals(Attachment.DEBUG_LOCATION)) {
        uses.add(new Use(each.kind(), each.node(), holder));
      }
    }
  }

  public void check(List<Metadata> flags, DataLayout layout, boolean hasDebugNodes) {
    for (Use use : uses) {
      Global holder = use.holder;
      String fault =
          holder == null
              ? ofListed(use.name, use.node)
              : ofAttached(use, holder, layout, hasDebugNodes);
      if (fault != null) {
        throw new Violation(holder == null ? use.node.start() : holder.position(), fault);
      }
    }
    // LLVM drops the debug information of any other version unread.
    Metadata version = checkFlags(flags).get("Debug Info Version");
    Bits number = version == null ? null : version.integer(2);
    if (number != null && number.atMost(DEBUG_VERSION + 1) == DEBUG_VERSION) {
      DebugLinks.check(linked);
    }
  }

  private static @Nullable String ofListed(String name, Metadata node) {
    if (name.equals("!llvm.errno.tbaa")) {
      String fault = Tbaa.fault(node);
      return fault == null ? null : "in " + name + ", " + fault;
    }
    return (name.equals("!llvm.ident") || name.equals("!llvm.commandline"))
            && (node.size() != 1 || node.string(0) == null)
        ? "a member of " + name + " must hold one string"
        : null;
  }

  private static @Nullable String ofAttached(
      Use use, Global holder, DataLayout layout, boolean hasDebugNodes) {
    Metadata node = use.node;
    if (hasDebugNodes && holder.isFunction() && DebugLinks.holdsLocation(node)) {
      return "!" + use.name + " cannot lead to a !DILocation";
    }
    String wanted =
        switch (use.name) {
          case "prof" ->
              !holder.isFunction() || (!holder.isDeclaration() && isEntryCount(node))
                  ? null
                  : "\"function_entry_count\" and an integer, and stand on a definition";
          case "kcfi_type" ->
              !holder.isFunction() || MetadataShapes.isInteger(node, Integer.SIZE)
                  ? null
                  : "one i32";
          case "associated", "implicit.ref" ->
              isOtherGlobal(node, holder) ? null : "a pointer to another global";
          case "absolute_symbol" ->
              MetadataShapes.isRanges(
                      node, Type.integer(layout.pointerWidth(holder.address().type())), true)
                  ? null
                  : "a range of addresses";
          default -> null;
        };
    return wanted == null ? null : "!" + use.name + " of " + holder + " must hold " + wanted;
  }

  private static boolean isEntryCount(Metadata profile) {
    String kind = profile.size() < 2 ? null : profile.string(0);
    return "unknown".equals(kind)
        ? profile.string(1) != null
        : ("function_entry_count".equals(kind) || "synthetic_function_entry_count".equals(kind))
            && profile.value(1) != null;
  }

  private static boolean isOtherGlobal(Metadata tuple, Global holder) {
    Node value = tuple.size() == 1 ? tuple.value(0) : null;
    return value != null && value.type().isPointer() && value != holder.address();
  }

  private static Map<String, Metadata> checkFlags(List<Metadata> flags) {
    Map<String, Metadata> byName = new HashMap<>();
    for (Metadata flag : flags) {
      String fault = ofFlag(flag);
      if (fault == null && behaviour(flag) != REQUIRE && byName.put(flag.string(1), flag) != null) {
        fault = "the module flag '" + flag.string(1) + "' is listed twice";
      }
      if (fault != null) {
        throw new Violation(flag.start(), fault);
      }
    }
    for (Metadata flag : flags) {
      if (behaviour(flag) == REQUIRE) {
        Metadata pair = Objects.requireNonNull(flag.node(2));
        Metadata found = byName.get(pair.string(0));
        if (found == null || !MetadataShapes.haveSameMember(found, 2, pair, 1)) {
          throw new Violation(
              pair.start(), "no module flag '" + pair.string(0) + "' has the required value");
        }
      }
    }
    return byName;
  }

  private static int behaviour(Metadata flag) {
    Bits code = flag.size() == 3 ? flag.integer(0) : null;
    return code == null ? 0 : code.atMost(MIN + 1);
  }

  private static @Nullable String ofFlag(Metadata flag) {
    int behaviour = behaviour(flag);
    String name = behaviour < ERROR || behaviour > MIN ? null : flag.string(1);
    if (name == null) {
      return "a module flag holds a behaviour from 1 to 8, a name and a value";
    }
    Bits number = flag.integer(2);
    Metadata node = flag.node(2);
    String wanted = null;
    // LLVM upgrades the behaviours that this flag once had.
    if (behaviour == MIN
        || (name.equals("PIC Level") && (behaviour == ERROR || behaviour == MAX))) {
      wanted = number == null || number.isNegative().isTrue() ? "an integer from 0 up" : null;
    } else if (behaviour == REQUIRE) {
      boolean isPair = node != null && node.size() == 2 && node.string(0) != null;
      wanted = isPair ? null : "a pair of a flag's name and its value";
    } else if (behaviour == APPEND || behaviour == APPEND_UNIQUE) {
      wanted = node == null ? "a node" : null;
    }
    if (number == null
        && (behaviour == MAX
            || name.equals("wchar_size")
            || name.equals("SemanticInterposition"))) {
      wanted = "an integer";
    }
    return wanted == null ? null : "the module flag '" + name + "' must hold " + wanted;
  }
}
