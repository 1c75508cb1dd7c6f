package dev.foldsmith.runtime.combine.calls;

import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.combine.memory.Addresses;
import dev.foldsmith.runtime.combine.memory.ConstantMemory;
import dev.foldsmith.runtime.combine.step.Builtins;
import dev.foldsmith.runtime.combine.step.Calls;
import dev.foldsmith.runtime.combine.step.Draft;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Intrinsics;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.ir.Use;
import dev.foldsmith.runtime.semantics.Predicates;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/**
 * A call of the C library that is being folded: what is known of its arguments, and what to build.
 */
final class LibraryCall {
  static final int UNKNOWN = -1;

  /** Stands for every count that is larger than any constant object. */
  static final int HUGE = Integer.MAX_VALUE;

  final String name;
  final Draft draft;
  private final Node call;
  private final Edits editor;

  /** Whether a function that the replacement needs cannot be called. */
  private boolean isStuck;

  LibraryCall(String name, Node call, Edits editor) {
    this.name = name;
    this.call = call;
    this.editor = editor;
    this.draft = new Draft(call, editor);
  }

  /** Puts a value in the call's place. Given null, it leaves the call as it is. */
  boolean replaceBy(@Nullable Node value) {
    boolean fits = !isStuck && value != null && value.type() == call.type();
    return draft.commit(fits ? value : null, Draft.ANY_SIZE);
  }

  Node argument(int index) {
    return call.operand(index);
  }

  int argumentCount() {
    return call.argumentCount();
  }

  Type type() {
    return call.type();
  }

  Module module() {
    return editor.function().module();
  }

  Facts facts() {
    return editor.facts();
  }

  boolean isResultUnused() {
    return call.isUnused();
  }

  /** Whether the result is only ever tested for being zero or null. */
  boolean isOnlyTestedForZero() {
    Use use = call.firstUse();
    while (use != null
        && use.user().op() == Op.ICMP
        && Constants.isZero(use.user().operand(1 - use.index()))
        && Predicates.isEquality(use.user().predicate().code()).isTrue()) {
      use = use.next();
    }
    return use == null;
  }

  boolean areSame(int one, int other) {
    return Node.same(argument(one), argument(other));
  }

  /** An argument as an unsigned count of at most {@link #HUGE}, or {@link #UNKNOWN}. */
  int count(int index) {
    return argument(index).op() == Op.CONSTANT ? argument(index).bits().atMost(HUGE) : UNKNOWN;
  }

  /** An argument as an {@code unsigned char}, or {@link #UNKNOWN}. */
  int character(int index) {
    Node value = argument(index);
    return value.op() == Op.CONSTANT ? (int) (value.bits().unsignedLong() & 0xFF) : UNKNOWN;
  }

  /** From an argument to the end of its constant object, with a character for each byte. */
  @Nullable String bytes(int index) {
    return bytesAt(argument(index));
  }

  @Nullable String bytesAt(Node pointer) {
    byte[] bytes = pointer.type().isPointer() ? ConstantMemory.bytesFrom(pointer, facts()) : null;
    return bytes == null ? null : new String(bytes, StandardCharsets.ISO_8859_1);
  }

  /** The constant string that an argument points to, without the zero that must end it. */
  @Nullable String string(int index) {
    String bytes = bytes(index);
    int end = bytes == null ? -1 : bytes.indexOf(0);
    return bytes == null || end < 0 ? null : bytes.substring(0, end);
  }

  /** A result; for a pointer, only null. */
  Node result(long value) {
    return type().isPointer() ? Constants.zero(type()) : Constants.of(type(), value);
  }

  /** For a result that nothing reads. */
  Node nothing() {
    return Constants.poison(type());
  }

  Node size(long bytes) {
    return Constants.of(Builtins.sizeType(module()), bytes);
  }

  /** A pointer so many bytes past an argument; null if the count is negative. */
  Node at(int index, long bytes) {
    return bytes < 0 ? result(0) : plus(argument(index), bytes);
  }

  Node plus(Node pointer, long bytes) {
    return Addresses.plus(pointer, bytes, Addresses.WITHIN, call, editor);
  }

  Node plus(Node pointer, Node bytes) {
    return draft.build(Op.PTR_ADD, pointer.type(), Addresses.WITHIN, pointer, bytes);
  }

  Node load(Type type, Node pointer) {
    return draft.insert(editor.function().createLoad(type, pointer, 1));
  }

  Node asByte(Node character) {
    return draft.resize(Op.ZEXT, character, Type.I8);
  }

  void storeZero(Node pointer) {
    store(Constants.zero(Type.I8), pointer);
  }

  void store(Node value, Node pointer) {
    draft.insert(editor.function().createStore(value, pointer, 1));
  }

  void copy(Node to, Node from, long bytes) {
    transfer("memcpy", to, from, size(bytes));
  }

  void fill(Node to, Node character, Node bytes) {
    transfer("memset", to, asByte(character), bytes);
  }

  /** A call of {@code llvm.memcpy}, {@code llvm.memmove} or {@code llvm.memset}. */
  void transfer(String kind, Node to, Node source, Node bytes) {
    // The intrinsic may become a call of this name, whose definition may be what is being folded.
    Global lowered = module().global(kind);
    isStuck |= lowered != null && !lowered.isDeclaration();
    String second = source.type().isPointer() ? "." + Intrinsics.suffix(source.type()) : "";
    String overload = Intrinsics.suffix(to.type()) + second + "." + Intrinsics.suffix(bytes.type());
    Node[] arguments = {to, source, bytes, Constants.FALSE};
    emit("llvm." + kind + "." + overload, "argmem:readwrite", Type.VOID, arguments);
  }

  /** A call of another function of the library. */
  Node call(String callee, Type result, Node... arguments) {
    isStuck |= !Builtins.isAvailable(callee, editor.function());
    for (Node argument : arguments) {
      isStuck |= argument.type().isPointer() && argument.type() != Type.PTR;
    }
    return emit(callee, "", result, arguments);
  }

  private Node emit(String callee, String memory, Type result, Node[] arguments) {
    Node created = Calls.create(editor.function(), callee, memory, result, arguments);
    isStuck |= created == null;
    return created == null ? Constants.poison(result) : draft.insert(created);
  }

  Node lengthOf(Node string) {
    return call("strlen", Builtins.sizeType(module()), string);
  }
}
