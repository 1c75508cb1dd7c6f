package dev.foldsmith.fuzz.generate;

import dev.foldsmith.runtime.ir.Type;

/** A call of a function on bytes or strings. */
final class Bytes {
  private final Places places;
  private final Body body;
  private final Dice dice;

  Bytes(Body body) {
    this.body = body;
    this.dice = body.dice;
    this.places = new Places(body);
  }

  void write() {
    if (dice.percent(25)) {
      places.addObject();
    }
    int size = dice.of(0, 1, 2, 4, 8, dice.below(Places.CONSTANT_BYTES));
    Term length = Term.of(Type.I64, size);
    if (dice.percent(15)) {
      length = body.temporary(Type.I64, "and " + body.value(Type.I64) + ", " + size);
    }
    Term source = places.find(size, false).pointer();
    Term letter =
        dice.percent(70) ? Term.of(Type.I32, dice.of(0, 97, 98, 255)) : body.value(Type.I32);
    String name =
        dice.word("memmove memmove memset memset strlen strchr memchr strcmp strncmp memcmp bcmp");
    switch (name) {
      case "memmove" -> body.transfer(name, places.find(size, true).pointer(), source, length);
      case "memset" ->
          body.transfer(name, places.find(size, true).pointer(), body.operand(Type.I8), length);
      case "strlen" -> body.scope.add(body.call(Type.I64, name, source));
      case "strchr" -> testAgainstZero(body.call(Type.PTR, name, source, letter), "eq ne");
      case "memchr" -> testAgainstZero(body.call(Type.PTR, name, source, letter, length), "eq ne");
      case "strcmp" ->
          testAgainstZero(
              body.call(Type.I32, name, source, places.find(1, false).pointer()), "eq ne slt sgt");
      default -> {
        Term order = body.call(Type.I32, name, source, places.find(size, false).pointer(), length);
        testAgainstZero(order, name.equals("bcmp") ? "eq ne" : "eq ne slt sgt");
      }
    }
  }

  private void testAgainstZero(Term value, String predicates) {
    body.define(Type.I1, "icmp " + dice.word(predicates) + " " + value + ", zeroinitializer");
  }
}
