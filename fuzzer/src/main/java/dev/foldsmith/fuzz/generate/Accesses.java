package dev.foldsmith.fuzz.generate;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.fuzz.run.Code;
import dev.foldsmith.fuzz.run.Scalars;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.List;
import java.util.stream.Stream;

/** Statements that touch memory: the buffer, stack objects and constants. */
final class Accesses {
  private static final int CONSTANT_BYTES = 32;

  private final Body body;
  private final Dice dice;
  private final Style style;

  Accesses(Body body) {
    this.body = body;
    this.dice = body.dice;
    this.style = body.style;
  }

  void access() {
    Type type = dice.percent(6) ? new Groups(body).aggregateType() : style.shaped(style.number());
    int size = (int) Scalars.LAYOUT.storeSize(type);
    if (size > Draft.SCRATCH || dice.percent(12)) {
      addObject();
      return;
    } else if (body.depth < Body.MOST_DEPTH && dice.percent(8)) {
      useBriefly();
      return;
    }
    int kind = dice.below(12);
    Place place = place(size, kind > 2);
    switch (kind) {
      case 0, 1, 2 -> load(type, place);
      case 3, 4 -> store(body.operand(type), place);
      case 5, 6, 7 -> accessTwice(type, place);
      case 8, 9 -> update(place, style.integer());
      case 10 -> atomic();
      default -> {
        Term other = dice.percent(20) ? new Term(Type.PTR, "null") : place(1, false).pointer();
        String predicate = dice.word("eq ne eq ne ult uge");
        body.define(Type.I1, "icmp %s %s, %s".formatted(predicate, place.pointer(), other.text()));
      }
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
      case 0, 1 -> store(body.operand(other), place(Long.BYTES, true));
      case 2 -> bytes();
      case 3 -> access();
      default -> body.statements(dice.below(2));
    }
    if (dice.percent(70)) {
      load(dice.percent(85) || place.size() < Long.BYTES ? type : other, place);
    } else {
      store(dice.percent(50) ? value : body.operand(type), place);
    }
  }

  private void addObject() {
    if (dice.percent(35)) {
      body.places.add(constant());
      return;
    }
    int size = dice.of(8, 16, 32, 64);
    int alignment = dice.of(1, 8, 16, 16, 64);
    Term slot;
    if (dice.percent(20)) {
      Term extra = body.temporary(Type.I8, "and " + body.value(Type.I8) + ", 63");
      Term count = body.temporary(Type.I8, "add " + extra + ", " + size);
      slot = body.temporary(Type.PTR, "alloca i8, " + count + ", align " + alignment);
    } else {
      slot = body.slot(Type.array(size, Type.I8), alignment);
    }
    if (dice.percent(90)) {
      transfer("memcpy", slot, place(size, false).pointer(), Term.of(Type.I64, size));
    }
    body.places.add(new Place(slot, size, alignment, true));
  }

  /** An object with a marked lifetime, whose slot another may share. */
  private void useBriefly() {
    int size = dice.of(8, 16, 64);
    int places = body.places.size();
    Place object = new Place(body.slot(Type.array(size, Type.I8), 8), size, 8, true);
    String rest = ".p0(" + object.pointer() + ")" + style.callAttributes();
    body.line("call void @llvm.lifetime.start" + rest);
    transfer("memmove", object.pointer(), place(size, false).pointer(), Term.of(Type.I64, size));
    body.places.add(object);
    body.depth++;
    access();
    body.statements(dice.below(3));
    body.depth--;
    load(Type.I64, object);
    body.line("call void @llvm.lifetime.end" + rest);
    body.places.subList(places, body.places.size()).clear();
  }

  private Place constant() {
    String name = body.draft.name("@" + Code.OWN + "data");
    Term value = body.draft.numbers.constant(new Groups(body).aggregateType());
    if (dice.percent(50)) {
      String text =
          Stream.generate(() -> dice.word("a a a b c \\00 \\FF"))
              .limit(CONSTANT_BYTES - 1)
              .collect(joining());
      value = new Term(Type.array(CONSTANT_BYTES, Type.I8), "c\"" + text + "\\00\"");
    }
    body.draft.add(name + " = " + dice.of("", "internal ") + "constant " + value + ", align 16");
    return new Place(
        new Term(Type.PTR, name), (int) Scalars.LAYOUT.storeSize(value.type()), 16, false);
  }

  /** A place with room for so many bytes. */
  private Place place(int size, boolean writes) {
    List<Place> fitting =
        body.places.stream()
            .filter(each -> each.size() >= size && (each.isWritable() || !writes))
            .toList();
    Place base = dice.percent(50) ? fitting.get(fitting.size() - 1) : dice.among(fitting);
    Place place =
        switch (dice.below(8)) {
          case 0, 1, 2 -> base;
          case 3, 4, 5 -> offset(base, size);
          case 6 -> indexed(base, size);
          default -> either(base, dice.among(fitting));
        };
    body.places.add(place);
    return place;
  }

  private Place offset(Place base, int size) {
    int stride = dice.of(1, 2, 4, 8);
    int count = Math.min(dice.below((base.size() - size) / stride + 1), dice.of(1, 2, 64));
    return step(base, stride, Term.of(dice.of(Type.I64, Type.I32), count), count * stride);
  }

  private Place indexed(Place base, int size) {
    int stride = dice.of(1, 2, 3, 4, 8, 12);
    int most = Integer.highestOneBit((base.size() - size) / stride + 1) - 1;
    Type type = dice.of(Type.I64, Type.I64, Type.I32, Type.I8);
    Term index = body.temporary(type, "and " + body.value(type) + ", " + most);
    return step(base, stride, index, most * stride);
  }

  private Place step(Place base, int stride, Term index, int farthest) {
    String flags = Instructions.spell(dice.some(Flags.ADDRESS, 40));
    Type element = stride == 1 ? Type.I8 : Type.array(stride, Type.I8);
    String path =
        dice.percent(70)
            ? element + ", " + base.pointer() + ", " + index
            : Type.array(0, element) + ", " + base.pointer() + ", i64 0, " + index;
    Term pointer = body.temporary(Type.PTR, "getelementptr" + flags + " " + path);
    int alignment = Integer.lowestOneBit(base.alignment() | stride);
    return new Place(pointer, base.size() - farthest, alignment, base.isWritable());
  }

  private Place either(Place one, Place other) {
    Term condition = new Operations(body).condition(Type.I1);
    String operands = Term.list(List.of(body.use(condition), one.pointer(), other.pointer()));
    return new Place(
        body.temporary(Type.PTR, "select " + operands),
        Math.min(one.size(), other.size()),
        Math.min(one.alignment(), other.alignment()),
        one.isWritable() && other.isWritable());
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
    Place place = near.size() >= size ? near : place(size, true);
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

  /** A call of a function on bytes or strings. */
  void bytes() {
    if (dice.percent(25)) {
      addObject();
    }
    int size = dice.of(0, 1, 2, 4, 8, dice.below(CONSTANT_BYTES));
    Term length = Term.of(Type.I64, size);
    if (dice.percent(15)) {
      length = body.temporary(Type.I64, "and " + body.value(Type.I64) + ", " + size);
    }
    Term source = place(size, false).pointer();
    Term letter =
        dice.percent(70) ? Term.of(Type.I32, dice.of(0, 97, 98, 255)) : body.value(Type.I32);
    String name =
        dice.word("memmove memmove memset memset strlen strchr memchr strcmp strncmp memcmp bcmp");
    switch (name) {
      case "memmove" -> transfer(name, place(size, true).pointer(), source, length);
      case "memset" -> transfer(name, place(size, true).pointer(), body.operand(Type.I8), length);
      case "strlen" -> body.scope.add(call(Type.I64, name, source));
      case "strchr" -> testAgainstZero(call(Type.PTR, name, source, letter), "eq ne");
      case "memchr" -> testAgainstZero(call(Type.PTR, name, source, letter, length), "eq ne");
      case "strcmp" ->
          testAgainstZero(call(Type.I32, name, source, place(1, false).pointer()), "eq ne slt sgt");
      default -> {
        Term order = call(Type.I32, name, source, place(size, false).pointer(), length);
        testAgainstZero(order, name.equals("bcmp") ? "eq ne" : "eq ne slt sgt");
      }
    }
  }

  void transfer(String name, Term to, Term from, Term length) {
    String types = from.type() == Type.PTR ? ".p0.p0.i64" : ".p0.i64";
    body.line(
        "call void @llvm.%s%s(%s, %s, %s, i1 false)%s"
            .formatted(name, types, to, from, length, style.callAttributes()));
  }

  private Term call(Type result, String name, Term... arguments) {
    String types = Term.list(Stream.of(arguments).map(Term::type).toList());
    body.draft.add("declare %s @%s(%s)".formatted(result, name, types));
    return body.temporary(
        result,
        "call %s @%s(%s)%s"
            .formatted(result, name, Term.list(List.of(arguments)), style.callAttributes()));
  }

  private void testAgainstZero(Term value, String predicates) {
    body.define(Type.I1, "icmp " + dice.word(predicates) + " " + value + ", zeroinitializer");
  }
}
