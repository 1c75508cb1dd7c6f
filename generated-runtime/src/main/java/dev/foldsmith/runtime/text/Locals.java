package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Local;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import org.jspecify.annotations.Nullable;

/** The values and blocks of the function being read, by name, and the operands that name them. */
final class Locals {
  private final Lexer in;
  private final TypeParser types;
  private final ConstantParser constants;
  private final NameTable<Local> names;
  final Function function;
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

  Locals(Parsers parsers, Function function, int expectedNames) {
    this.in = parsers.in;
    this.types = parsers.types;
    this.constants = parsers.constants;
    this.function = function;
    this.names = new NameTable<>(expectedNames);
    this.key = in.text;
  }

  Node typedValue() {
    return value(types.value());
  }

  Node value(Type type) {
    if (in.kind != Token.LOCAL) {
      return constants.constant(type);
    }
    NameTable.Entry<Local> entry = names.find(in);
    if (entry == null) {
      undefined++;
      entry = names.add(in, function.create(Op.ARGUMENT, type, 0, null));
    }
    if (!(entry.value instanceof Node value) || value.type() != type) {
      throw in.error(in.shown() + " has type " + typeOf(entry.value) + ", not " + type);
    }
    in.next();
    return value;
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
    NameTable.Entry<Local> entry = names.find(in);
    if (entry == null) {
      undefined++;
      entry = names.add(in, function.createBlock());
    }
    if (!(entry.value instanceof Block block)) {
      throw in.error(in.shown() + " has type " + typeOf(entry.value) + ", not label");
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
    NameTable.Entry<Local> entry = claim(value);
    if (entry != null) {
      if (!(entry.value instanceof Node standIn) || standIn.type() != value.type()) {
        throw usedAs(entry, value.type());
      }
      standIn.forwardTo(value);
      entry.value = value;
    }
    name(value);
  }

  /** Starts a block with the name last taken, or else the next number. */
  Block defineBlock() {
    Block fresh = function.createBlock();
    NameTable.Entry<Local> entry = claim(fresh);
    if (entry != null && !(entry.value instanceof Block)) {
      throw usedAs(entry, Type.LABEL);
    }
    Block block = entry == null ? fresh : (Block) entry.value;
    if (!block.isNamed()) {
      name(block);
    }
    nameStart = -1;
    return function.add(block);
  }

  private IrException usedAs(NameTable.Entry<Local> entry, Type type) {
    in.seek(entry.mention);
    return in.error(in.shown() + " has type " + type + ", not " + typeOf(entry.value));
  }

  /** Defines the pending name, and returns its entry if it was used before. */
  private NameTable.@Nullable Entry<Local> claim(Local local) {
    if (nameStart < 0) {
      keyLength = NameTable.NUMBERED;
      hash = nextNumber;
      position = in.start;
    }
    if (keyLength == NameTable.NUMBERED) {
      if (hash < nextNumber || hash == Integer.MAX_VALUE) {
        throw in.error(position, "numbers must rise: the next one is at least " + nextNumber);
      }
      nextNumber = hash + 1;
    }
    NameTable.Entry<Local> entry = names.find(key, keyStart, keyLength, hash);
    if (entry == null) {
      names.add(key, keyStart, keyLength, hash, position, local).defined = true;
      return null;
    }
    if (entry.defined) {
      in.seek(position);
    }
    ModuleIndex.define(in, entry);
    undefined--;
    return entry;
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
      in.seek(names.firstUndefined());
      throw ModuleIndex.undefined(in);
    }
  }
}
