package dev.foldsmith.fuzz.generate;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.fuzz.run.Code;
import dev.foldsmith.fuzz.run.Scalars;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Type;
import java.util.List;
import java.util.stream.Stream;

/** Makes objects, and pointers into them that are safe to use. */
final class Places {
  static final int CONSTANT_BYTES = 32;

  private final Body body;
  private final Dice dice;

  Places(Body body) {
    this.body = body;
    this.dice = body.dice;
  }

  void addObject() {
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
      body.transfer("memcpy", slot, find(size, false).pointer(), Term.of(Type.I64, size));
    }
    body.places.add(new Place(slot, size, alignment, true));
  }

  Place constant() {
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
  Place find(int size, boolean writes) {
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

  Place indexed(Place base, int size) {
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
}
