package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Local;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The values and blocks of the function being read, by name, and the operands that name them. */
final class Locals {
  /** Few bodies have a number, or a name, for less text than this. */
  private static final int BYTES_PER_NUMBER = 24;

  private static final int BYTES_PER_NAME = 256;

  private final Lexer in;
  private final TypeParser types;
  private final ConstantParser constants;
  private @Nullable Function function;

  /** By number, as far as a body of this size is likely to count. The table has all the others. */
  private @Nullable Local[] numbered = {};

  private NameTable<Local> names = new NameTable<>(0);
  private int nextNumber;
  private int undefined;

  // The name that the next definition takes: a key of the table, and its place in the text.
  private byte[] key;
  private int keyStart;
  private int keyLength;
  private int hash;
  private int nameStart = -1;
  private int nameEnd;
  private int position;
  private NameTable.@Nullable Entry<Local> claimed;

  Locals(Parsers parsers) {
    this.in = parsers.in;
    this.types = parsers.types;
    this.constants = parsers.constants;
    this.key = in.text;
  }

  /** Forgets all names, for a function whose body has this many bytes. */
  void start(Function function, int size) {
    this.function = function;
    numbered = new Local[function.nodeCount() + 1 + size / BYTES_PER_NUMBER];
    names = new NameTable<>(size / BYTES_PER_NAME);
    claimed = null;
    nextNumber = 0;
    undefined = 0;
    nameStart = -1;
  }

  Function function() {
    return Objects.requireNonNull(function);
  }

  Node typedValue() {
    return value(types.value());
  }

  Node value(Type type) {
    if (in.kind != Token.LOCAL) {
      return constants.constant(type);
    }
    Local local = find();
    if (local == null) {
      local = await(function().create(Op.ARGUMENT, type, 0, null));
    }
    if (!(local instanceof Node value) || value.type() != type) {
      throw in.wrongType(typeOf(local), type);
    }
    in.next();
    return value;
  }

  private boolean isListed(int keyLength, int hash) {
    return keyLength == NameTable.NUMBERED && hash < numbered.length;
  }

  /** What the current token names. */
  private @Nullable Local find() {
    if (isListed(in.keyLength, in.hash)) {
      return numbered[in.hash];
    }
    NameTable.Entry<Local> entry = names.find(in);
    return entry == null ? null : entry.value;
  }

  /** Has a stand-in, or a block that is not yet placed, go by the current token. */
  private Local await(Local local) {
    undefined++;
    local.setPosition(in.start);
    if (isListed(in.keyLength, in.hash)) {
      numbered[in.hash] = local;
    } else {
      names.add(in, local);
    }
    return local;
  }

  /** Whether it has only been used so far. Its position is then that of its first use. */
  private static boolean isAwaited(Local local) {
    return local instanceof Node node
        ? node.op() == Op.ARGUMENT && node.position() >= 0
        : ((Block) local).index() < 0;
  }

  private static Type typeOf(Local local) {
    return local instanceof Node node ? node.type() : Type.LABEL;
  }

  /** Reads {@code label %name}. */
  Block label() {
    in.expect(Keyword.LABEL);
    return block();
  }

  Block block() {
    if (in.kind != Token.LOCAL) {
      throw in.expected("a block");
    }
    Local local = find();
    if (local == null) {
      local = await(function().createBlock());
    }
    if (!(local instanceof Block block)) {
      throw in.wrongType(typeOf(local), Type.LABEL);
    }
    if (in.keyLength != NameTable.NUMBERED) {
      // A label such as 1st: needs no quotes, but a reference to it does.
      block.setName(in.start + 1, in.end - in.start - 1);
    }
    in.next();
    return block;
  }

  /** Keeps the current token, a local or a label, as the name of the next definition. */
  void takeName() {
    boolean isLabel = in.kind == Token.LABEL;
    if (key != in.key) {
      key = in.key;
    }
    keyStart = in.keyStart;
    keyLength = in.keyLength;
    hash = in.hash;
    position = in.start;
    nameStart = isLabel ? in.start : in.start + 1;
    nameEnd = isLabel ? in.end - 1 : in.end;
  }

  boolean hasTakenName() {
    return nameStart >= 0;
  }

  /** Gives a value the name last taken, or else the next number. */
  void define(Node value) {
    Local used = claim();
    if (used != null) {
      if (!(used instanceof Node standIn) || standIn.type() != value.type()) {
        throw usedAs(used, value.type());
      }
      standIn.forwardTo(value);
    }
    bind(value);
    name(value);
  }

  /** Starts a block with the name last taken, or else the next number. */
  Block defineBlock() {
    Local used = claim();
    if (used != null && !(used instanceof Block)) {
      throw usedAs(used, Type.LABEL);
    }
    Block block = used == null ? function().createBlock() : (Block) used;
    bind(block);
    if (!block.isNamed()) {
      name(block);
    }
    nameStart = -1;
    return function().add(block);
  }

  private IrException usedAs(Local used, Type type) {
    in.seek(used.position());
    return in.wrongType(type, typeOf(used));
  }

  /** Checks that the pending name is free, and returns what has been used under it. */
  private @Nullable Local claim() {
    if (nameStart < 0) {
      keyLength = NameTable.NUMBERED;
      hash = nextNumber;
      position = in.start;
    }
    if (keyLength == NameTable.NUMBERED) {
      if (hash < nextNumber || hash == Integer.MAX_VALUE) {
        throw outOfOrder();
      }
      nextNumber = hash + 1;
    }
    Local used;
    if (isListed(keyLength, hash)) {
      used = numbered[hash];
    } else {
      claimed = names.find(key, keyStart, keyLength, hash);
      used = claimed == null ? null : claimed.value;
    }
    if (used != null) {
      if (!isAwaited(used)) {
        in.seek(position);
        throw in.definedTwice();
      }
      undefined--;
    }
    return used;
  }

  private IrException outOfOrder() {
    return in.error(position, "numbers must rise: the next one is at least " + nextNumber);
  }

  /** Has the name that was just claimed stand for this. */
  private void bind(Local local) {
    if (isListed(keyLength, hash)) {
      numbered[hash] = local;
    } else if (claimed == null) {
      names.add(key, keyStart, keyLength, hash, position, local);
    } else {
      claimed.value = local;
    }
  }

  private void name(Local local) {
    if (keyLength == NameTable.NUMBERED) {
      local.setNumber(hash);
    } else {
      local.setName(nameStart, nameEnd - nameStart);
    }
    nameStart = -1;
  }

  void requireAllDefined() {
    if (undefined > 0) {
      in.seek(firstUndefined());
      throw ModuleIndex.undefined(in);
    }
  }

  private int firstUndefined() {
    int first = Integer.MAX_VALUE;
    for (Local local : numbered) {
      first = Math.min(first, firstUseIfAwaited(local));
    }
    for (NameTable.Entry<Local> entry : names.entries()) {
      first = Math.min(first, firstUseIfAwaited(entry.value));
    }
    return first;
  }

  private static int firstUseIfAwaited(@Nullable Local local) {
    return local != null && isAwaited(local) ? local.position() : Integer.MAX_VALUE;
  }
}
