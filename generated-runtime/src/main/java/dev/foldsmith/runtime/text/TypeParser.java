package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.validity.SizedTypes;
import dev.foldsmith.runtime.validity.TypeRules;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Reads types. */
final class TypeParser {
  /** LLVM's own limit. */
  private static final int MAX_WIDTH = 1 << 23;

  private final Lexer in;
  private final ModuleIndex index;

  TypeParser(Lexer in, ModuleIndex index) {
    this.in = in;
    this.index = index;
  }

  /** Any type, void and function types included. */
  Type any() {
    int start = in.start;
    Type type = in.keyword.type;
    if (type == null) {
      type = compound();
    } else {
      in.next();
    }
    boolean hasSuffix = in.kind == '(' || in.kind == '*' || in.keyword == Keyword.ADDRSPACE;
    return hasSuffix ? withSuffixes(type, start) : type;
  }

  /** A type that a value may have. */
  Type value() {
    int start = in.start;
    Type type = any();
    if (!TypeRules.isValue(type)) {
      throw in.error(start, "a value cannot have type %s", type);
    }
    return type;
  }

  /** A type that memory may hold. */
  Type sized() {
    int start = in.start;
    Type type = any();
    if (!SizedTypes.isSized(type)) {
      throw in.error(start, "type %s has no size", type);
    }
    return type;
  }

  boolean isAtType() {
    return in.keyword.type != null
        || in.kind == Token.LOCAL
        || in.kind == '['
        || in.kind == '<'
        || in.kind == '{'
        || in.keyword == Keyword.TARGET
        || isAtInteger();
  }

  private boolean isAtInteger() {
    return in.kind == Token.WORD
        && (in.text[in.start] == 'i' || in.text[in.start] == 'b')
        && in.end - in.start > 1
        && Characters.isDigit(in.text[in.start + 1]);
  }

  private Type compound() {
    int start = in.start;
    if (in.kind == Token.LOCAL) {
      Type named = index.type(in).value;
      in.next();
      return named;
    }
    if (isAtInteger()) {
      return integer();
    }
    in.enterNesting();
    Type type;
    if (in.accept('[')) {
      type = array();
    } else if (in.kind == '{') {
      type = Type.struct(false, fields());
    } else if (in.accept('<')) {
      type = in.kind == '{' ? Type.struct(true, fields()) : vector();
      in.expect('>');
    } else if (in.accept(Keyword.TARGET)) {
      type = target();
    } else {
      throw in.expected("a type");
    }
    in.leaveNesting();
    return shallow(type, start);
  }

  private Type shallow(Type type, int start) {
    if (type.depth() > SizedTypes.MAX_NESTING) {
      throw in.tooDeep(start);
    }
    return type;
  }

  private Type integer() {
    long width = 0;
    int at = in.start + 1;
    for (; at < in.end && Characters.isDigit(in.text[at]); at++) {
      width = Math.min(width * 10 + in.text[at] - '0', Integer.MAX_VALUE);
    }
    // As in LLVM, the type ends with its digits, even if a word follows without a space.
    in.end = at;
    if (width < 1 || width > MAX_WIDTH) {
      throw in.error("an integer type has from 1 to " + MAX_WIDTH + " bits");
    }
    Type type = in.text[in.start] == 'b' ? Type.bytes((int) width) : Type.integer((int) width);
    in.next();
    return type;
  }

  private Type array() {
    long length = in.integer;
    if (in.kind == Token.INTEGER && in.isLargeInteger && in.text[in.start] != '-') {
      if (in.end - in.start > 20 || new BigInteger(in.spelling()).bitLength() > 64) {
        throw in.error("an array's length must fit in 64 bits");
      }
      in.next();
    } else {
      in.unsigned(Long.MAX_VALUE, "an array's length");
    }
    in.expect(Keyword.X);
    Type element = member();
    in.expect(']');
    return Type.array(length, element);
  }

  private Type vector() {
    boolean scalable = in.accept("vscale");
    if (scalable) {
      in.expect(Keyword.X);
    }
    int start = in.start;
    int lanes = (int) in.unsigned(Integer.MAX_VALUE, "a vector's length");
    if (lanes == 0) {
      throw in.error(start, "a vector needs at least one lane");
    }
    in.expect(Keyword.X);
    start = in.start;
    Type lane = any();
    if (!lane.isInteger()
        && !lane.isFloat()
        && !lane.isPointer()
        && lane.kind() != Type.Kind.TARGET) {
      throw in.error(start, "a vector cannot hold %s", lane);
    }
    return Type.vector(lanes, scalable, lane);
  }

  /** The fields of a struct, with their braces. */
  Type[] fields() {
    in.expect('{');
    List<Type> fields = new ArrayList<>();
    if (in.kind != '}') {
      do {
        fields.add(member());
      } while (in.accept(','));
    }
    in.expect('}');
    return fields.toArray(new Type[fields.size()]);
  }

  private Type member() {
    int start = in.start;
    Type type = any();
    if (!TypeRules.isValue(type) || type == Type.TOKEN) {
      throw in.error(start, "an aggregate cannot hold %s", type);
    }
    return type;
  }

  private Type target() {
    in.expect('(');
    byte[] name = in.stringBytes();
    Output spelling = new Output(32).put("target(").putQuoted(name, 0, name.length);
    while (in.accept(',')) {
      spelling.put(", ");
      if (in.kind == Token.INTEGER) {
        spelling.putNumber(in.unsigned(0xFFFFFFFFL, "a parameter"));
      } else {
        spelling.put(any());
      }
    }
    in.expect(')');
    return Type.target(spelling.put(')').toLatin1());
  }

  private Type withSuffixes(Type base, int start) {
    Type type = base;
    if (type == Type.PTR && in.keyword == Keyword.ADDRSPACE) {
      type = Type.pointer(addressSpace(0));
    }
    while (true) {
      if (in.kind == '(') {
        type = shallow(function(type, start), start);
      } else if (in.kind == '*' || in.keyword == Keyword.ADDRSPACE) {
        // LLVM still reads the typed pointers of old versions, as ptr.
        if (type == Type.VOID || type == Type.LABEL || base == Type.PTR) {
          throw in.error(in.start, "there is no pointer to %s: write 'ptr'", type);
        }
        type = Type.pointer(addressSpace(0));
        in.expect('*');
        in.markIrregular();
      } else {
        return type;
      }
    }
  }

  private Type function(Type result, int start) {
    requireResult(result, start);
    in.enterNesting();
    in.expect('(');
    List<Type> parameters = new ArrayList<>();
    boolean variadic = false;
    if (in.kind != ')') {
      do {
        variadic = in.accept(Keyword.ELLIPSIS);
        if (!variadic) {
          parameters.add(parameter());
        }
      } while (!variadic && in.accept(','));
    }
    in.expect(')');
    in.leaveNesting();
    return Type.function(result, parameters, variadic);
  }

  void requireResult(Type result, int start) {
    if (result != Type.VOID && !TypeRules.isValue(result)) {
      throw in.error(start, "a function cannot return %s", result);
    }
  }

  Type parameter() {
    int start = in.start;
    Type type = any();
    if ((type != Type.METADATA && !TypeRules.isValue(type)) || type.isOpaque()) {
      throw in.error(start, "a parameter cannot have type %s", type);
    }
    return type;
  }

  /** An optional {@code addrspace(N)}. */
  int addressSpace(int otherwise) {
    if (!in.accept(Keyword.ADDRSPACE)) {
      return otherwise;
    }
    in.expect('(');
    int space;
    if (in.kind == Token.STRING) {
      int start = in.start;
      space =
          switch (in.string()) {
            case "A" -> index.layout.allocaAddressSpace();
            case "G" -> index.layout.globalAddressSpace();
            case "P" -> index.layout.programAddressSpace();
            default -> throw in.error(start, "a named address space is \"A\", \"G\" or \"P\"");
          };
    } else {
      space = (int) in.unsigned((1 << 24) - 1, "an address space");
    }
    in.expect(')');
    return space;
  }
}
