package dev.foldsmith.fuzz.generate;

import dev.foldsmith.fuzz.run.Scalars;
import dev.foldsmith.runtime.ir.Intrinsics;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;

/** Statements that touch memory: the buffer, stack objects and constants. */
final class Accesses {
  private final Body body;
  private final Dice dice;
  private final Style style;
  private final Places places;

  Accesses(Body body) {
    this.body = body;
    this.dice = body.dice;
    this.style = body.style;
    this.places = new Places(body);
  }

  void access() {
    Type type = dice.percent(6) ? new Groups(body).aggregateType() : style.shaped(style.number());
    int size = (int) Scalars.LAYOUT.storeSize(type);
    if (size > Draft.SCRATCH || dice.percent(12)) {
      places.addObject();
      return;
    } else if (body.depth < Body.MOST_DEPTH && dice.percent(8)) {
      useBriefly();
      return;
    }
    int kind = dice.below(15);
    Place place = places.find(size, kind > 2);
    switch (kind) {
      case 0, 1, 2 -> load(type, place);
      case 3, 4 -> store(body.operand(type), place);
      case 5, 6, 7 -> accessTwice(type, place);
      case 8, 9 -> update(place, style.integer());
      case 10 -> atomic();
      case 11 -> masked();
      case 12 -> lookUp();
      default -> relate(place.pointer(), places.find(1, false).pointer());
    }
  }

  /** Compares or subtracts two pointers. */
  private void relate(Term one, Term other) {
    if (dice.percent(50)) {
      String right = dice.percent(20) ? "null" : other.text();
      body.define(
          Type.I1, "icmp %s %s, %s".formatted(dice.word("eq ne eq ne ult uge"), one, right));
    } else {
      Type type = dice.of(Type.I64, Type.I64, Type.I32, Type.I128);
      Term left = Instructions.write(body, Op.PTRTOINT, type, one);
      Instructions.write(
          body, Op.SUB, type, left, Instructions.write(body, Op.PTRTOINT, type, other));
    }
  }

  /** Tests what a constant table holds at an index. */
  private void lookUp() {
    Type type = Type.integer(dice.of(8, 16, 32));
    Place table = places.constant();
    int size = type.width() / Byte.SIZE;
    if (table.size() >= size) {
      new Operations(body).compare(body.use(load(type, places.indexed(table, size))));
    }
  }

  private void masked() {
    Type type = Type.vector(dice.of(2, 4, 8), dice.of(Type.I8, Type.I32, Type.FLOAT, Type.I64));
    Term pointer = places.find((int) Scalars.LAYOUT.storeSize(type), true).pointer();
    Term mask = body.operand(type.withScalar(Type.I1));
    Term lanes = body.operand(type);
    String suffix = "." + Intrinsics.suffix(type) + ".p0";
    if (dice.percent(50)) {
      body.scope.add(body.call(type, "llvm.masked.load" + suffix, pointer, mask, lanes));
    } else {
      body.call(Type.VOID, "llvm.masked.store" + suffix, lanes, pointer, mask);
    }
  }

  /** What comes between the two may or may not touch the same bytes. */
  private void accessTwice(Type type, Place place) {
    Term value = dice.percent(60) ? body.value(type) : load(type, place);
    if (dice.percent(70)) {
      store(value, place);
    }
    Type other = Type.integer(dice.of(8, 16, 32, 64));
    switch (dice.below(5)) {
      case 0, 1 -> store(body.operand(other), places.find(Long.BYTES, true));
      case 2 -> new Bytes(body).write();
      case 3 -> access();
      default -> body.statements(dice.below(2));
    }
    if (dice.percent(70)) {
      load(dice.percent(85) || place.size() < Long.BYTES ? type : other, place);
    } else {
      store(dice.percent(50) ? value : body.operand(type), place);
    }
  }

  /** An object with a marked lifetime, whose slot another may share. */
  private void useBriefly() {
    int size = dice.of(8, 16, 64);
    int outer = body.places.size();
    Place object = new Place(body.slot(Type.array(size, Type.I8), 8), size, 8, true);
    body.call(Type.VOID, "llvm.lifetime.start.p0", object.pointer());
    body.transfer(
        "memmove", object.pointer(), places.find(size, false).pointer(), Term.of(Type.I64, size));
    body.places.add(object);
    body.depth++;
    access();
    body.statements(dice.below(3));
    body.depth--;
    load(Type.I64, object);
    body.call(Type.VOID, "llvm.lifetime.end.p0", object.pointer());
    body.places.subList(outer, body.places.size()).clear();
  }

  private Term load(Type type, Place place) {
    String promises = "";
    if (type.isInteger() && dice.percent(style.flags)) {
      promises = ", !range !{" + type + " " + body.draft.numbers.range(type, type + " ") + "}";
    }
    promises += dice.percent(style.flags / 2) ? ", !noundef !{}" : "";
    return body.define(type, "load" + volatility() + " " + type + ", " + at(place) + promises);
  }

  private void store(Term value, Place place) {
    body.line("store" + volatility() + " " + body.use(value) + ", " + at(place));
  }

  private String volatility() {
    return dice.percent(5) ? " volatile" : "";
  }

  private static String at(Place place) {
    return place.pointer() + ", align " + place.alignment();
  }

  /** Something may come between the load and the store, which then cannot be one instruction. */
  private void update(Place near, Type type) {
    int size = (int) Scalars.LAYOUT.storeSize(type);
    Place place = near.size() >= size ? near : places.find(size, true);
    Term old = load(type, place);
    if (dice.percent(30)) {
      access();
    }
    Op op = dice.of(Op.ADD, Op.SUB, Op.AND, Op.OR, Op.XOR);
    store(Instructions.write(body, op, type, old, body.operand(type)), place);
  }

  private void atomic() {
    Type type = Type.integer(dice.of(8, 16, 32, 64));
    Term address = body.bufferAt(Long.BYTES * dice.below(Draft.SCRATCH / Long.BYTES));
    String operands = address + ", " + body.operand(type);
    if (dice.percent(70)) {
      String op = dice.word("xchg add sub and or xor nand max min umax umin");
      body.define(type, "atomicrmw %s %s seq_cst, align 8".formatted(op, operands));
    } else {
      body.define(
          Type.pair(type),
          "cmpxchg %s, %s seq_cst seq_cst, align 8".formatted(operands, body.operand(type)));
    }
  }
}
