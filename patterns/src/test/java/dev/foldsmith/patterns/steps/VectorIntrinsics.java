package dev.foldsmith.patterns.steps;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.semantics.ConstantFolder;
import java.util.Arrays;
import java.util.Locale;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The meanings of the vector intrinsics that have no operation. */
final class VectorIntrinsics {
  private final Function function;
  private final Memory memory;

  VectorIntrinsics(Function function, Memory memory) {
    this.function = function;
    this.memory = memory;
  }

  /** {@code name} is the intrinsic's, without {@code llvm.} and its types. */
  Node call(String name, Type type, Node[] a) {
    return switch (name) {
      case "vector.reverse" -> vector(type, i -> lane(a[0], (int) type.length() - 1 - i));
      case "vector.extract" -> vector(type, i -> lane(a[0], i + (int) Memory.number(a[1])));
      case "vector.insert" -> {
        int start = (int) Memory.number(a[2]);
        long end = start + a[1].type().length();
        yield vector(type, i -> i >= start && i < end ? lane(a[1], i - start) : lane(a[0], i));
      }
      case "masked.load" ->
          vector(
              type,
              i -> isOn(a[1], i) ? memory.load(Memory.number(a[0]) + i, Type.I8) : lane(a[2], i));
      case "masked.store" -> {
        lanesOf(a[0])
            .filter(i -> isOn(a[2], i))
            .forEach(i -> memory.store(Memory.number(a[1]) + i, lane(a[0], i)));
        yield Constants.FALSE;
      }
      default -> {
        Op op = Op.valueOf(name.substring("vector.reduce.".length()).toUpperCase(Locale.ROOT));
        yield lanesOf(a[0])
            .mapToObj(i -> lane(a[0], i))
            .reduce((x, y) -> ConstantFolder.fold(function, op, type, 0, null, x, y))
            .orElseThrow();
      }
    };
  }

  private static IntStream lanesOf(Node vector) {
    return IntStream.range(0, (int) vector.type().length());
  }

  private static boolean isOn(Node mask, int index) {
    return Memory.number(lane(mask, index)) != 0;
  }

  private static Node lane(Node vector, int index) {
    return Constants.member(vector, index);
  }

  private static Node vector(Type type, IntFunction<Node> lanes) {
    Node[] members = new Node[(int) type.length()];
    Arrays.setAll(members, lanes);
    return Constants.composite(type, members);
  }
}
