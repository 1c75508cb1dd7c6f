package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opaque;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.validity.GlobalRules;
import dev.foldsmith.runtime.validity.TypeRules;
import dev.foldsmith.runtime.validity.Violation;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads constants, and gives each its normal form. */
final class ConstantParser {
  /** The longest integer literal. Converting one takes quadratic time. */
  static final int MAX_DIGITS = 100_000;

  /** A wider negative number stays text, because its bits would fill memory. */
  private static final int MAX_NEGATIVE_WIDTH = 1 << 14;

  private static final int CACHED_VALUES = 256;

  private final Lexer in;
  private final ModuleIndex index;
  private final TypeParser types;
  private final FloatLiterals floats;

  /** The small constants of i8, i16, i32 and i64, which are most of those in real code. */
  private @Nullable Node[] small = {};

  private int smallSoFar;

  private final Node nullPointer = Constants.zero(Type.PTR);

  ConstantParser(Lexer in, ModuleIndex index, TypeParser types) {
    this.in = in;
    this.index = index;
    this.types = types;
    this.floats = new FloatLiterals(in);
  }

  Node typed() {
    return constant(types.value());
  }

  Node constant(Type type) {
    if (in.kind == Token.INTEGER && type.isInteger()) {
      return type.width() > MAX_NEGATIVE_WIDTH && in.text[in.start] == '-'
          ? asText(type)
          : integer(type);
    }
    if (in.kind == Token.GLOBAL) {
      return global(type);
    }
    int start = in.start;
    in.enterNesting();
    Node constant =
        switch (in.kind) {
          case Token.WORD -> word(type);
          case Token.FLOAT -> floats.read(type);
          case '[', '{', '<' -> composite(type);
          case Token.INTEGER -> {
            if (!type.isBytes()) {
              throw mismatch(type);
            }
            yield asText(type);
          }
          default -> throw in.expected(in.kind == Token.LOCAL ? "a constant" : "a value");
        };
    in.leaveNesting();
    if (constant.type() != type) {
      throw in.error(start, "this constant has type %s, not %s", constant.type(), type);
    }
    return constant;
  }

  /** What an alias stands for, whose type may be left out before an expression. */
  Node aliasee() {
    Op op = in.keyword.op;
    return op == null ? typed() : expression(op);
  }

  private IrException mismatch(Type type) {
    return in.error(in.shown() + " cannot have type " + type);
  }

  private Node integer(Type type) {
    int width = type.width();
    long value = in.integer;
    Node constant;
    if (in.isLargeInteger) {
      constant = Constants.of(type, Bits.of(width, large(in.spelling(), 10)));
    } else if (value >= 0
        && value < CACHED_VALUES
        && width >= 8
        && width <= 64
        && (width & (width - 1)) == 0
        && (small.length > 0 || isWorthCaching())) {
      int slot = Math.min(width >> 4, 3) * CACHED_VALUES + (int) value;
      constant = small[slot];
      if (constant == null) {
        constant = Constants.of(type, value);
        small[slot] = constant;
      }
    } else {
      constant = Constants.of(type, value);
    }
    in.next();
    if (width == 1 || (width < 64 && value != value << -width >> -width)) {
      in.markIrregular();
    }
    return constant;
  }

  /** Many a parser reads just one small initializer or tuple. */
  private boolean isWorthCaching() {
    if (++smallSoFar > 16) {
      small = new Node[4 * CACHED_VALUES];
    }
    return small.length > 0;
  }

  private Node asText(Type type) {
    Opaque value = Opaque.of(Opaque.Kind.OTHER_CONSTANT, in.spelling());
    in.next();
    return Constants.opaque(type, value);
  }

  private BigInteger large(String digits, int radix) {
    if (digits.length() > MAX_DIGITS) {
      throw in.error("an integer may have up to " + MAX_DIGITS + " digits");
    }
    try {
      return new BigInteger(digits, radix);
    } catch (NumberFormatException e) {
      throw in.expected("a value");
    }
  }

  Node global(Type type) {
    if (in.kind != Token.GLOBAL) {
      throw in.expected("a global");
    }
    if (!type.isPointer()) {
      throw mismatch(type);
    }
    Node address = index.global(in, type).value.address();
    if (!index.complete) {
      index.mentionsIntrinsics |= address.global().isIntrinsic();
    }
    if (address.type() != type) {
      throw in.wrongType(address.type(), type);
    }
    in.next();
    return address;
  }

  private Node word(Type type) {
    Op op = in.keyword.op;
    if (op != null) {
      return expression(op);
    }
    Node simple =
        switch (in.keyword.text) {
          case "true" -> Constants.TRUE;
          case "false" -> Constants.FALSE;
          case "poison" -> Constants.poison(type);
          case "undef" -> Constants.undef(type);
          case "zeroinitializer" -> Constants.zero(type);
          case "none" ->
              Constants.opaque(Type.TOKEN, Opaque.of(Opaque.Kind.OTHER_CONSTANT, "none"));
          case "null" -> {
            if (!type.isPointer()) {
              throw mismatch(type);
            }
            yield type == Type.PTR ? nullPointer : Constants.zero(type);
          }
          default -> null;
        };
    if (simple == null) {
      return compoundWord(type);
    }
    in.next();
    return simple;
  }

  private Node compoundWord(Type type) {
    int start = in.start;
    if (in.accept("c")) {
      byte[] bytes = in.stringBytes();
      return Constants.opaque(Type.array(bytes.length, Type.I8), Opaque.string(bytes));
    }
    if (type.isVector() && in.accept("splat")) {
      in.expect('(');
      Node lane = member(type.scalar());
      in.expect(')');
      return Constants.splat(type, lane);
    }
    if (in.accept("blockaddress")) {
      return blockAddress(type);
    }
    if (in.accept("dso_local_equivalent") || in.accept("no_cfi")) {
      Node function = global(type);
      Opaque text = Opaque.of(Opaque.Kind.OTHER_CONSTANT, in.textFrom(start));
      return Constants.opaque(type, text, function);
    }
    if (!type.isPointer() || !in.accept("ptrauth")) {
      return hexadecimal(type);
    }
    signedPointer(type);
    return Constants.opaque(type, Opaque.of(Opaque.Kind.OTHER_CONSTANT, in.textFrom(start)));
  }

  /** A pointer and a key, then perhaps a number and pointers to tell it apart by. */
  private void signedPointer(Type type) {
    in.expect('(');
    member(type);
    in.expect(',');
    member(Type.I32);
    if (in.accept(',')) {
      member(Type.I64);
    }
    while (in.accept(',')) {
      typed();
    }
    in.expect(')');
  }

  private Node hexadecimal(Type type) {
    String word = in.spelling();
    if (word.startsWith("f0x")) {
      return floats.read(type);
    }
    if (!type.isInteger()
        || !(word.startsWith("u0x") || word.startsWith("s0x"))
        || word.contains("-")) {
      throw in.expected("a value of type " + type);
    }
    BigInteger value = large(word.substring(3), 16);
    // LLVM takes the highest set bit of an s0x literal as its sign.
    if (word.charAt(0) == 's' && value.signum() != 0) {
      value = value.subtract(BigInteger.ONE.shiftLeft(value.bitLength()));
    }
    in.next();
    in.markIrregular();
    return Constants.of(type, Bits.of(type.width(), value));
  }

  private Node blockAddress(Type type) {
    in.expect('(');
    Node function = global(type);
    in.expect(',');
    if (in.kind != Token.LOCAL) {
      throw in.expected("a block");
    }
    index.blockAddresses.require(index, function.global(), in.start);
    Opaque address = Opaque.of(Opaque.Kind.BLOCK_ADDRESS, ModuleIndex.spell(in, '%'));
    in.next();
    in.expect(')');
    return Constants.opaque(type, address, function);
  }

  private Node composite(Type type) {
    int start = in.start;
    char open =
        type.kind() == Type.Kind.ARRAY ? '[' : type.isVector() || type.isPacked() ? '<' : '{';
    if (in.kind != open
        || type.isOpaque()
        || type.isScalable()
        || !(type.isAggregate() || type.isVector())) {
      throw in.error(in.start, "this constant cannot have type %s", type);
    }
    in.next();
    if (type.isPacked()) {
      in.expect('{');
    }
    char close = open == '[' ? ']' : type.isVector() ? '>' : '}';
    List<Node> members = new ArrayList<>();
    if (in.kind != close) {
      do {
        if (members.size() == type.length()) {
          throw in.error(in.start, "too many members for type %s", type);
        }
        members.add(member(type.member(members.size())));
      } while (in.accept(','));
    }
    in.expect(close);
    if (type.isPacked()) {
      in.expect('>');
    }
    if (members.size() != type.length()) {
      throw in.error(start, "too few members for type %s", type);
    }
    in.markIrregular();
    // LLVM reads [] as poison, which is all the same for a value without bits.
    return members.isEmpty() && open == '['
        ? Constants.poison(type)
        : Constants.composite(type, members.toArray(new Node[members.size()]));
  }

  private Node member(Type wanted) {
    int start = in.start;
    Type type = types.value();
    if (type != wanted) {
      throw in.error(start, "expected type %s, found %s", wanted, type);
    }
    return nested(type);
  }

  /** A part of another constant. Outside the bodies, {@link GlobalRules} looks for intrinsics. */
  private Node nested(Type type) {
    int start = in.start;
    Node part = constant(type);
    if (index.complete && GlobalRules.isIntrinsic(part)) {
      throw in.error(start, "an intrinsic can only be called");
    }
    return part;
  }

  private void offsetsInRange() {
    int start = in.start;
    in.expect('(');
    long from = in.integer;
    boolean areNumbers = in.accept(Token.INTEGER) && in.accept(',');
    if (!areNumbers || in.kind != Token.INTEGER || in.integer <= from) {
      throw in.error(start, "inrange takes two offsets, of which the second is the greater");
    }
    in.next();
    in.expect(')');
  }

  private Node expression(Op op) {
    int start = in.start;
    int arity =
        switch (op) {
          case TRUNC, PTRTOINT, PTRTOADDR, INTTOPTR, BITCAST, ADDRSPACECAST, GEP -> 1;
          case ADD, SUB, MUL, SHL, XOR, ICMP, FCMP, EXTRACT_ELEMENT -> 2;
          case INSERT_ELEMENT, SHUFFLE_VECTOR -> 3;
          default -> throw in.error(in.start, "%s cannot be used in a constant", in.shown());
        };
    in.next();
    int flags = FlagSpellings.read(in, op);
    int extra = in.start;
    if (op.hasPredicate()) {
      InstructionParser.predicate(in, op);
    } else if (op == Op.GEP && in.accept("inrange")) {
      offsetsInRange();
    }
    String text = in.start == extra ? "" : in.textFrom(extra);
    in.expect('(');
    Type source = null;
    if (op == Op.GEP) {
      source = types.sized();
      in.expect(',');
    }
    List<Node> list = new ArrayList<>();
    boolean marksIndex = false;
    do {
      marksIndex |= op == Op.GEP && in.accept("inrange");
      list.add(nested(types.value()));
    } while ((op == Op.GEP || list.size() < arity) && in.accept(','));
    if (list.size() < arity) {
      throw in.expected("','");
    }
    Node[] operands = list.toArray(new Node[list.size()]);
    Type type;
    try {
      if (op.form() == Op.Form.CAST) {
        in.expect(Keyword.TO);
        type = TypeRules.cast(op, operands[0].type(), types.value());
      } else {
        type =
            source != null
                ? TypeRules.address(source, operands, operands.length)
                : TypeRules.result(op, operands);
      }
    } catch (Violation violation) {
      throw in.error(start, violation);
    }
    in.expect(')');
    // Only LLVM 18 marks an index as in range, so that form is kept as text.
    return marksIndex
        ? Constants.opaque(type, Opaque.of(Opaque.Kind.OTHER_CONSTANT, in.textFrom(start)))
        : Constants.opaque(type, Opaque.expression(op, flags, source, text), operands);
  }
}
