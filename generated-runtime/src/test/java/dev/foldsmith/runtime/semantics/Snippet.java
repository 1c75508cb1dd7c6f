package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.Samples;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/**
 * IR that tests {@code op}: it computes {@code %r} from {@code %a}, {@code %b} and {@code %c}. All
 * four are numbers, or vectors of them, that fit in 128 bits.
 */
record Snippet(Op op, Type result, List<Type> operands, String body, String attributes) {
  private static final String NAMES = "abc";

  Snippet(Op op, Type result, List<Type> operands, String body) {
    this(op, result, operands, body, op.isStrict() ? "strictfp" : "");
  }

  Snippet with(String moreAttributes) {
    return new Snippet(op, result, operands, body, attributes + " " + moreAttributes);
  }

  static int size(Type type) {
    return type.width() * (type.isVector() ? (int) type.length() : 1);
  }

  /** A function from three {@code i128}s, which hold the operands, to one that holds the result. */
  String onWords(String name) {
    StringBuilder code = new StringBuilder();
    for (int i = 0; i < operands.size(); i++) {
      int size = size(operands.get(i));
      code.append("%%n%d = %s i128 %%w%d to i%d\n".formatted(i, cast("trunc", size), i, size));
      code.append(operand(i, "%n" + i));
    }
    String widen =
        "%%word = %s i%d %%bits to i128".formatted(cast("zext", size(result)), size(result));
    return "define i128 @%s(i128 %%w0, i128 %%w1, i128 %%w2) %s {\n%s%s%s\nret i128 %%word\n}\n"
        .formatted(name, attributes, code, resultBits(), widen);
  }

  /** A function of no arguments, which returns the result's bits. */
  String onConstants(String name, List<Bits> arguments) {
    StringBuilder code = new StringBuilder();
    for (int i = 0; i < operands.size(); i++) {
      code.append(operand(i, arguments.get(i).unsignedValue().toString()));
    }
    return "define i%d @%s() %s {\n%s%sret i%d %%bits\n}\n"
        .formatted(size(result), name, attributes, code, resultBits(), size(result));
  }

  private static String cast(String resize, int size) {
    return size == 128 ? "bitcast" : resize;
  }

  private String operand(int index, String bits) {
    Type type = operands.get(index);
    return "%%%s = bitcast i%d %s to %s\n".formatted(NAMES.charAt(index), size(type), bits, type);
  }

  private String resultBits() {
    return "%s\n%%bits = bitcast %s %%r to i%d\n".formatted(body, result, size(result));
  }

  /** Lists of arguments: half of them made of edge values, the rest random. */
  List<List<Bits>> inputs(int count, Random random) {
    List<List<Bits>> inputs = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      boolean edge = i % 2 == 0;
      inputs.add(operands.stream().map(type -> sample(type, edge, random)).toList());
    }
    return inputs.stream().distinct().toList();
  }

  private static Bits sample(Type type, boolean edge, Random random) {
    if (type.isVector()) {
      Bits lanes = sample(type.scalar(), edge, random);
      while (lanes.width() < size(type)) {
        lanes = lanes.concat(sample(type.scalar(), edge, random));
      }
      return lanes;
    }
    if (edge) {
      return Samples.pick(
          type.isFloat() ? Samples.edges(type.format()) : Samples.edges(type.width()), random);
    }
    return type.isFloat()
        ? Samples.random(type.format(), random)
        : Samples.random(type.width(), random);
  }
}
