package dev.foldsmith.runtime.validity;

import dev.foldsmith.runtime.ir.Attachment;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import org.jspecify.annotations.Nullable;

/** Where each kind of attachment may stand, and what it must hold. */
public final class MetadataRules {
  // The checks that a node remembers having passed, since many instructions share it.
  static final int ACCESS_TAG = 1;
  static final int SCALAR_TYPE = 2;
  static final int STRUCT_TYPE = 4;
  static final int SIZED_TYPE = 8;
  static final int SCOPE_LIST = 16;
  static final int NO_LOCATION = 32;
  static final int FOLLOWED = 64;
  static final int ENDS = 128;
  static final int OTHER_TYPE = 256;

  private static final int MAX_VALUE_PROFILE_KIND = 2;

  private MetadataRules() {}

  /** What is wrong with an instruction's attachments, or null. */
  @SuppressWarnings("ReferenceEquality") // Kinds are interned.
  public static @Nullable String fault(Node node, boolean hasDebugNodes) {
    for (Attachment each = node.attachments(); each != null; each = each.next()) {
      String kind = each.kind();
      Metadata data = each.node();
      if (kind == Attachment.DEBUG_LOCATION || (kind == "llvm.loop" && data.size() > 0)) {
        continue;
      }
      if (hasDebugNodes && DebugLinks.holdsLocation(data)) {
        return "!" + kind + " cannot lead to a !DILocation";
      }
      String fault = fault(kind, data, node);
      if (fault != null) {
        return fault;
      }
    }
    return null;
  }

  private static @Nullable String fault(String kind, Metadata data, Node node) {
    String place = wantedPlace(kind, node);
    if (place != null) {
      return "!" + kind + " must stand on " + place;
    }
    if (kind.equals("tbaa")) {
      String fault = Tbaa.faultOfAttached(data);
      return fault == null ? null : "in !tbaa, " + fault;
    }
    String content = wantedContent(kind, data, node);
    return content == null ? null : "!" + kind + " must hold " + content;
  }

  private static @Nullable String unless(boolean holds, String wanted) {
    return holds ? null : wanted;
  }

  private static @Nullable String wantedPlace(String kind, Node node) {
    Op op = node.op();
    boolean isCall = node.callSite() != null && op != Op.INVOKE && op != Op.CALLBR;
    boolean isPlain = op == Op.LOAD || op == Op.STORE;
    boolean isAccess = isPlain || isCall || op == Op.CMPXCHG || op == Op.ATOMIC_RMW;
    boolean isPointer = node.type().isPointer();
    return switch (kind) {
      case "tbaa" -> unless(isAccess || op == Op.VA_ARG, "an access to memory");
      case "noalias.addrspace" -> unless(isAccess, "an access to memory");
      case "range" -> unless(op == Op.LOAD || op == Op.INVOKE || isCall, "a load or a call");
      case "nonnull", "align" -> unless(isPointer && op == Op.LOAD, "a load of a pointer");
      case "dereferenceable", "dereferenceable_or_null" ->
          unless(
              isPointer && (op == Op.LOAD || op == Op.INTTOPTR),
              "a load of a pointer, or an inttoptr");
      case "nofree" -> unless(isPointer && op == Op.INTTOPTR, "an inttoptr");
      case "captures" ->
          unless(op == Op.STORE && node.operand(0).type().isPointer(), "a store of a pointer");
      case "invariant.group" -> unless(isPlain, "a load or a store");
      case "fpmath" ->
          unless(
              !node.type().isAggregate() && TypeRules.holdsOnlyFloats(node.type()),
              "a floating-point result");
      case "mmra" ->
          unless(
              (isAccess && op.form() != Op.Form.INTRINSIC) || op == Op.FENCE || op == Op.INVOKE,
              "an access to memory");
      case "memprof", "callsite", "callee_type", "alloc_token" ->
          unless(node.callSite() != null, "a call");
      default -> null;
    };
  }

  private static @Nullable String wantedContent(String kind, Metadata data, Node node) {
    return switch (kind) {
      case "range" ->
          MetadataShapes.isRanges(data, node.type().scalar(), false)
              ? null
              : "pairs of integers of type " + node.type().scalar() + ", in order and apart";
      case "noalias.addrspace" ->
          unless(
              MetadataShapes.isRanges(data, Type.I32, false), "pairs of i32, in order and apart");
      case "nonnull", "nofree" -> unless(MetadataShapes.isEmpty(data), "nothing");
      case "align" -> unless(MetadataShapes.isAlignment(data), "an i64 power of two, up to 2^32");
      case "dereferenceable", "dereferenceable_or_null" ->
          unless(MetadataShapes.isInteger(data, Long.SIZE), "one i64");
      case "fpmath" -> unless(MetadataShapes.isAccuracy(data), "one float above zero");
      case "alias.scope", "noalias" ->
          unless(MetadataShapes.isScopes(data), "scopes, each with a name or itself and a domain");
      case "llvm.access.group" ->
          unless(MetadataShapes.isAccessGroups(data), "empty distinct nodes, or be one");
      case "annotation" -> unless(MetadataShapes.isAnnotation(data), "strings, or tuples of them");
      case "captures" ->
          unless(MetadataShapes.isCaptures(data), "what is captured, such as \"address\"");
      case "callsite" -> unless(data.size() > 0 && MetadataShapes.areIntegers(data, 0), "integers");
      case "memprof" ->
          unless(
              MetadataShapes.isAllocationProfile(data),
              "tuples, each of a call stack and a string");
      case "callee_type" ->
          unless(MetadataShapes.isTypeIdentifiers(data), "pairs of an offset and a type's name");
      case "alloc_token" ->
          unless(
              data.size() == 2 && data.string(0) != null && data.integer(1) != null,
              "a string and an integer");
      case "mmra" -> unless(MetadataShapes.isTags(data), "two strings, or such pairs");
      case "llvm.loop" -> unless(!MetadataShapes.isEmpty(data), "itself, and then its hints");
      case "prof" ->
          unless(
              isProfile(data, node),
              "its kind, such as \"branch_weights\", and a weight for each outcome");
      default -> null;
    };
  }

  private static boolean isProfile(Metadata profile, Node node) {
    String kind = profile.size() < 2 ? null : profile.string(0);
    if ("VP".equals(kind)) {
      Bits counted = profile.integer(1);
      int code = counted == null ? Integer.MAX_VALUE : counted.atMost(MAX_VALUE_PROFILE_KIND + 1);
      return profile.size() % 2 == 1
          && profile.size() >= 5
          && (code == MAX_VALUE_PROFILE_KIND
              || (code < MAX_VALUE_PROFILE_KIND && node.callSite() != null));
    }
    int outcomes =
        switch (node.op()) {
          case SELECT -> 2;
          case BR, SWITCH, INDIRECTBR, INVOKE, CALLBR -> node.successorCount();
          default -> node.callSite() == null ? -1 : 1;
        };
    if ("unknown".equals(kind)) {
      return outcomes >= 0 && profile.size() == 2 && profile.string(1) != null;
    }
    if (!"branch_weights".equals(kind)) {
      return false;
    }
    // A string may say where the weights come from.
    int first = profile.string(1) != null ? 2 : 1;
    int weights = profile.size() - first;
    return (weights == outcomes || (weights == 1 && node.op() == Op.INVOKE))
        && MetadataShapes.areIntegers(profile, first);
  }
}
