package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Atomicity;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.validity.TypeRules;
import java.util.Arrays;
import java.util.List;

/** Reads the instructions that allocate, access or order memory. */
final class MemoryParser {
  private static final List<String> INTEGER_UPDATES =
      List.of(
          "add",
          "sub",
          "and",
          "nand",
          "or",
          "xor",
          "max",
          "min",
          "umax",
          "umin",
          "uinc_wrap",
          "udec_wrap",
          "usub_cond",
          "usub_sat");
  private static final List<String> FLOAT_UPDATES =
      List.of("fadd", "fsub", "fmax", "fmin", "fmaximum", "fminimum", "fmaximumnum", "fminimumnum");
  private static final Node ONE = Constants.of(Type.I32, 1);

  private final Lexer in;
  private final TypeParser types;
  private final DataLayout layout;
  private final Locals locals;
  private final Operands operands;

  MemoryParser(Parsers parsers, Locals locals, Operands operands) {
    this.in = parsers.in;
    this.types = parsers.types;
    this.layout = parsers.index.layout;
    this.locals = locals;
    this.operands = operands;
  }

  Node alloca() {
    String modifier =
        in.accept("inalloca") ? "inalloca" : in.accept("swifterror") ? "swifterror" : "";
    Type type = types.sized();
    boolean more = in.moreOperands();
    if (more && in.keyword != Keyword.ALIGN && in.keyword != Keyword.ADDRSPACE) {
      Type count = operands.add(locals.typedValue()).type();
      TypeRules.require(count.isInteger(), Op.ALLOCA, "an integer count", count);
      more = in.moreOperands();
    } else {
      operands.add(ONE);
    }
    long alignment = 0;
    if (more && in.accept(Keyword.ALIGN)) {
      alignment = in.alignment();
      more = in.moreOperands();
    }
    if (more && in.keyword != Keyword.ADDRSPACE) {
      throw in.expected("'addrspace' or metadata");
    }
    Node node = operands.build(Op.ALLOCA, Type.pointer(more ? types.addressSpace(0) : 0), 0);
    node.setElementType(type);
    node.setAlignment(
        alignment == 0 && impliesAlignment(type) ? layout.preferredAlignment(type) : alignment);
    if (!modifier.isEmpty()) {
      node.setModifier(modifier);
    }
    return node;
  }

  Node load() {
    int flags = accessFlags();
    Type type = types.sized();
    in.expect(',');
    pointer(Op.LOAD);
    return access(operands.build(Op.LOAD, type, flags), type, Atomicity.Ordering.RELEASE);
  }

  Node store() {
    int flags = accessFlags();
    Type type = operands.add(locals.value(types.sized())).type();
    in.expect(',');
    pointer(Op.STORE);
    return access(operands.build(Op.STORE, Type.VOID, flags), type, Atomicity.Ordering.ACQUIRE);
  }

  private int accessFlags() {
    return (in.accept(Keyword.ATOMIC) ? Flags.ATOMIC : 0) | volatileFlag();
  }

  private int volatileFlag() {
    return in.accept(Keyword.VOLATILE) ? Flags.VOLATILE : 0;
  }

  private void pointer(Op op) {
    Type type = operands.add(locals.typedValue()).type();
    TypeRules.require(type.isPointer(), op, "a pointer", type);
  }

  private Node access(Node node, Type type, Atomicity.Ordering forbidden) {
    if (node.has(Flags.ATOMIC)) {
      String scope = scope();
      Atomicity.Ordering ordering = ordering(forbidden, Atomicity.Ordering.ACQ_REL);
      node.setAtomicity(new Atomicity(scope, ordering, ordering, ""));
      requireAtomicType(node.op(), type);
      in.expect(',');
      in.expect(Keyword.ALIGN);
      node.setAlignment(in.alignment());
    } else if (!explicitAlignment(node) && impliesAlignment(type)) {
      node.setAlignment(layout.alignment(type));
    }
    return node;
  }

  private boolean explicitAlignment(Node node) {
    if (!in.moreOperands()) {
      return false;
    }
    in.expect(Keyword.ALIGN);
    node.setAlignment(in.alignment());
    return true;
  }

  /** Whether the alignment that the text leaves out is known, in which case it is written. */
  private boolean impliesAlignment(Type type) {
    boolean known =
        layout.hasFixedSize(type.scalar()) && layout.preferredAlignment(type) <= 1L << 32;
    if (known) {
      in.markIrregular();
    }
    return known;
  }

  Node atomic(Op op) {
    if (op == Op.FENCE) {
      String scope = scope();
      Atomicity.Ordering ordering =
          ordering(Atomicity.Ordering.UNORDERED, Atomicity.Ordering.MONOTONIC);
      Node fence = operands.build(op, Type.VOID, 0);
      fence.setAtomicity(new Atomicity(scope, ordering, ordering, ""));
      return fence;
    }
    boolean exchanges = op == Op.CMPXCHG;
    String operation = exchanges && in.accept("weak") ? "weak" : "";
    int flags = Flags.ATOMIC | volatileFlag();
    if (!exchanges) {
      operation = update();
    }
    pointer(op);
    in.expect(',');
    Type type = operands.add(locals.value(types.sized())).type();
    requireAtomicType(op, type);
    if (exchanges) {
      in.expect(',');
      TypeRules.requireSame(op, type, operands.add(locals.typedValue()).type());
      TypeRules.require(type.isInteger() || type.isPointer(), op, "integers or pointers", type);
    } else if (FLOAT_UPDATES.contains(operation)) {
      boolean fits = TypeRules.isFloat(type) && !type.isScalable();
      TypeRules.require(fits, op, "a floating-point value of fixed size", type);
    } else if (operation.equals("xchg")) {
      TypeRules.require(!type.isVector(), op, "a scalar", type);
    } else {
      TypeRules.require(type.isInteger(), op, "an integer", type);
    }
    String scope = scope();
    Atomicity.Ordering ordering = ordering(Atomicity.Ordering.UNORDERED);
    Atomicity.Ordering onFailure =
        exchanges
            ? ordering(
                Atomicity.Ordering.UNORDERED,
                Atomicity.Ordering.RELEASE,
                Atomicity.Ordering.ACQ_REL)
            : ordering;
    Node node = operands.build(op, exchanges ? Type.struct(false, type, Type.I1) : type, flags);
    node.setAtomicity(new Atomicity(scope, ordering, onFailure, operation));
    if (!explicitAlignment(node) && impliesAlignment(type)) {
      node.setAlignment(layout.storeSize(type));
    }
    return node;
  }

  private String update() {
    String word = in.spelling();
    if (!INTEGER_UPDATES.contains(word) && !FLOAT_UPDATES.contains(word) && !word.equals("xchg")) {
      throw in.expected("an operation of atomicrmw");
    }
    in.next();
    return word;
  }

  private void requireAtomicType(Op op, Type type) {
    long bits = type.isAggregate() ? 0 : layout.sizeInBits(type);
    TypeRules.require(
        bits >= 8 && Long.bitCount(bits) == 1, op, "an atomic size of 1, 2, 4, 8... bytes", type);
  }

  private String scope() {
    if (!in.accept("syncscope")) {
      return "";
    }
    in.expect('(');
    String scope = in.spelling();
    in.stringBytes();
    in.expect(')');
    return scope;
  }

  private Atomicity.Ordering ordering(Atomicity.Ordering... forbidden) {
    Atomicity.Ordering ordering = in.keyword.ordering;
    if (ordering == null) {
      throw in.expected("an ordering such as 'seq_cst'");
    }
    if (Arrays.asList(forbidden).contains(ordering)) {
      throw in.error("this instruction cannot be " + in.shown());
    }
    in.next();
    return ordering;
  }
}
