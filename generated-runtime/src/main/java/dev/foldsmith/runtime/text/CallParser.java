package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opaque;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.validity.AssemblyConstraints;
import dev.foldsmith.runtime.validity.IntrinsicNames;
import dev.foldsmith.runtime.validity.IntrinsicSignatures;
import dev.foldsmith.runtime.validity.SignatureRules;
import dev.foldsmith.runtime.validity.SignatureRules.Callee;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads {@code call}, {@code invoke} and {@code callbr}. */
final class CallParser {
  private static final byte[] INTRINSIC_PREFIX = {'l', 'l', 'v', 'm', '.'};

  private final Parsers parsers;
  private final Lexer in;
  private final Locals locals;
  private final Operands operands;
  private final DebugRecordParser debugRecords;

  // Of the arguments being read: their types as written, their attributes and their places.
  private final List<Type> types = new ArrayList<>();
  private Attributes[] attributes = new Attributes[8];
  private int[] positions = new int[8];

  /** Of the inline assembly that is being called. */
  private @Nullable String constraints;

  CallParser(Parsers parsers, Locals locals, Operands operands, DebugRecordParser debugRecords) {
    this.parsers = parsers;
    this.in = parsers.in;
    this.locals = locals;
    this.operands = operands;
    this.debugRecords = debugRecords;
  }

  /** Reads the rest of a call that started at {@code start}, from just after its flags. */
  Node call(Op op, int flags, CallSite.Tail tail, int start) {
    String convention = parsers.attributes.convention();
    Attributes returned = parsers.attributes.ofResult();
    Type pointer =
        Type.pointer(parsers.types.addressSpace(parsers.index.layout.programAddressSpace()));
    int typeStart = in.start;
    Type written = parsers.types.any();
    Type result = written.kind() == Type.Kind.FUNCTION ? written.result() : written;
    parsers.types.requireResult(result, typeStart);
    parsers.attributes.requireFits(result);
    Global undeclared = undeclaredIntrinsic(pointer);
    Node called = undeclared != null ? undeclared.address() : callee(pointer);
    Global global = called.op() == Op.GLOBAL ? called.global() : null;
    boolean isIntrinsic = global != null && global.isIntrinsic();
    if (isIntrinsic
        && op == Op.CALL
        && result == Type.VOID
        && called.global().name().startsWith("llvm.dbg.")) {
      return debugRecords.call(start, called.global());
    }
    arguments(tail, isIntrinsic);
    Type type = written == result ? impliedType(result, global) : checkedType(written, start);
    if (undeclared != null) {
      declare(undeclared, type, start);
    }
    Global direct =
        global != null && global.isFunction() && global.valueType() == type ? global : null;
    if (isIntrinsic && called.global().isFunction()) {
      requireAsDeclared(called.global(), type, start);
    }
    Attributes[] parameters = new Attributes[types.size()];
    System.arraycopy(attributes, 0, parameters, 0, parameters.length);
    Attributes ofCall = parsers.attributes.ofFunction();
    if (ofCall.has("align")) {
      throw in.error(start, "'align' is not an attribute of a call");
    }
    CallSite site =
        new CallSite(
            direct,
            type,
            convention,
            tail,
            ofCall,
            returned,
            parameters,
            in.kind == '[' ? bundles() : List.of());
    if (parsers.attributes.takeBindsSignature()) {
      requireSignature(site, isIntrinsic, start);
    }
    Node node =
        op == Op.CALL && direct != null && direct.intrinsic() != null
            ? IntrinsicCalls.read(direct, site, flags, operands)
            : null;
    if (node == null) {
      operands.add(called);
      destinations(op);
      node = operands.build(op, result, flags);
    }
    if (constraints != null) {
      AssemblyConstraints.check(
          constraints, type, parameters, op == Op.CALLBR ? node.successorCount() - 1 : 0);
      constraints = null;
    }
    node.setCallSite(site);
    return node;
  }

  private void declare(Global intrinsic, Type type, int start) {
    intrinsic.define(Global.Kind.FUNCTION, type, Global.Linkage.EXTERNAL, -1);
    if (!IntrinsicSignatures.admit(intrinsic, false)) {
      throw in.error(start, "%s cannot have type %s", intrinsic, type);
    }
    IntrinsicCalls.addImpliedAttributes(intrinsic);
    parsers.index.undeclared.note(intrinsic);
  }

  private void requireAsDeclared(Global intrinsic, Type type, int start) {
    if (intrinsic.valueType() != type) {
      throw in.error(
          start, "%s is declared as %s, but called as %s", intrinsic, intrinsic.valueType(), type);
    }
    if (!parsers.index.misdeclared.isEmpty() && parsers.index.misdeclared.contains(intrinsic)) {
      throw in.error(start, "%s cannot have type %s", intrinsic, type);
    }
    requireImmediates(intrinsic);
  }

  private void requireSignature(CallSite site, boolean isIntrinsic, int start) {
    ModuleIndex index = parsers.index;
    Callee kind =
        isIntrinsic ? Callee.INTRINSIC : constraints != null ? Callee.ASSEMBLY : Callee.ORDINARY;
    String fault = index.isSound ? SignatureRules.fault(site, types, kind, index.layout) : null;
    if (fault != null) {
      throw in.error(start, fault);
    }
  }

  private void requireImmediates(Global intrinsic) {
    for (int i = 0; i < types.size(); i++) {
      if (!isNumber(operands.values[i])
          && (intrinsic.parameterAttributes(i).has("immarg") || attributes[i].has("immarg"))) {
        throw in.error(positions[i], "this argument of %s must be a constant", intrinsic);
      }
    }
  }

  private static boolean isNumber(Node value) {
    return value.op() == Op.CONSTANT || (value.isConstant() && !value.type().isInteger());
  }

  /** Reads the name of an intrinsic that has no declaration, if that is what comes next. */
  private @Nullable Global undeclaredIntrinsic(Type pointer) {
    if (in.kind != Token.GLOBAL
        || in.keyLength <= INTRINSIC_PREFIX.length
        || !NameTable.equal(in.key, in.keyStart, INTRINSIC_PREFIX, 0, INTRINSIC_PREFIX.length)
        || parsers.index.names.find(in) != null) {
      return null;
    }
    Global global = parsers.index.newGlobal(in, pointer);
    if (global.intrinsic() == null && !IntrinsicNames.exists(global.name())) {
      throw in.error(in.start, "%s is not a known intrinsic, and is not declared", in.shown());
    }
    in.next();
    return global;
  }

  private Node callee(Type pointer) {
    int start = in.start;
    if (in.kind != Token.WORD || !in.accept("asm")) {
      return locals.value(pointer);
    }
    return assembly(pointer, start);
  }

  private Node assembly(Type pointer, int start) {
    in.accept("sideeffect");
    in.accept("alignstack");
    in.accept("inteldialect");
    in.accept(Keyword.UNWIND);
    in.stringBytes();
    in.expect(',');
    constraints = in.string();
    return Constants.opaque(pointer, Opaque.of(Opaque.Kind.INLINE_ASSEMBLY, in.textFrom(start)));
  }

  private void arguments(CallSite.Tail tail, boolean isIntrinsic) {
    types.clear();
    in.expect('(');
    boolean forwards =
        tail == CallSite.Tail.MUST_TAIL && locals.function().global().valueType().isVariadic();
    if (forwards) {
      while (!in.accept(Keyword.ELLIPSIS)) {
        argument(isIntrinsic);
        if (!in.accept(',')) {
          throw in.expected("', ...', as a variadic function passes all of its arguments on");
        }
      }
    } else if (in.kind != ')') {
      do {
        argument(isIntrinsic);
      } while (in.accept(','));
    }
    in.expect(')');
  }

  private void argument(boolean isIntrinsic) {
    int index = types.size();
    if (index == positions.length) {
      positions = Arrays.copyOf(positions, 2 * index);
      attributes = Arrays.copyOf(attributes, 2 * index);
    }
    positions[index] = in.start;
    Type type = isIntrinsic ? parsers.types.parameter() : parsers.types.value();
    types.add(type);
    attributes[index] = parsers.attributes.ofParameter(type);
    operands.add(type == Type.METADATA ? metadata() : locals.value(type));
  }

  /** A value wrapped as metadata stands for itself: the parameter's type tells the difference. */
  private Node metadata() {
    if (!parsers.metadata.isAtMetadata()) {
      return locals.typedValue();
    }
    int start = in.start;
    Metadata node = parsers.metadata.operand() instanceof Metadata named ? named : null;
    return Constants.opaque(Type.METADATA, Opaque.metadata(in.textFrom(start), node));
  }

  /** The type of a call that names only its result. Nearly always it is the callee's own. */
  private Type impliedType(Type result, @Nullable Global callee) {
    if (callee != null && callee.isFunction()) {
      Type own = callee.valueType();
      if (own.result() == result
          && !own.isVariadic()
          && own.parameterCount() == types.size()
          && firstMismatch(own) < 0) {
        return own;
      }
    }
    return Type.function(result, types, false);
  }

  private Type checkedType(Type type, int start) {
    int wanted = type.parameterCount();
    if (types.size() < wanted || (types.size() > wanted && !type.isVariadic())) {
      throw in.error(start, "a call of type %s cannot have %s arguments", type, types.size());
    }
    int wrong = firstMismatch(type);
    if (wrong >= 0) {
      throw in.error(
          positions[wrong], "expected type %s, found %s", type.parameter(wrong), types.get(wrong));
    }
    if (!type.isVariadic()) {
      in.markIrregular();
    }
    return type;
  }

  private int firstMismatch(Type type) {
    for (int i = 0; i < type.parameterCount(); i++) {
      if (type.parameter(i) != types.get(i)) {
        return i;
      }
    }
    return -1;
  }

  private List<CallSite.Bundle> bundles() {
    List<CallSite.Bundle> bundles = new ArrayList<>();
    in.expect('[');
    do {
      String tag = in.spelling();
      in.stringBytes();
      int before = operands.count;
      in.expect('(');
      if (in.kind != ')') {
        do {
          Type type = parsers.types.parameter();
          if (type == Type.METADATA && !parsers.metadata.isAtMetadata()) {
            throw in.expected("a metadata node or string");
          }
          operands.add(type == Type.METADATA ? metadata() : locals.value(type));
        } while (in.accept(','));
      }
      in.expect(')');
      bundles.add(new CallSite.Bundle(tag, operands.count - before));
    } while (in.accept(','));
    in.expect(']');
    return bundles;
  }

  private void destinations(Op op) {
    if (op == Op.CALL) {
      return;
    }

    in.expect(Keyword.TO);
    operands.add(locals.label());
    if (op == Op.INVOKE) {
      in.expect(Keyword.UNWIND);
      operands.add(locals.label());
    } else {
      ControlParser.labels(in, locals, operands);
    }
    in.markIrregular();
  }
}
