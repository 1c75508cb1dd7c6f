package dev.foldsmith.fuzz.run;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.Intrinsics;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** The intrinsics that are no {@link Op}, and the C library's functions on bytes. */
final class Builtins {
  private static final String REDUCE = "llvm.vector.reduce.";
  private static final List<Possible> NOTHING = List.of();

  private final Arithmetic arithmetic;
  private final Memory memory;

  Builtins(Arithmetic arithmetic, Memory memory) {
    this.arithmetic = arithmetic;
    this.memory = memory;
  }

  List<Possible> call(String name, Node call, List<List<Possible>> arguments) {
    if (name.startsWith(REDUCE)) {
      return List.of(reduce(requireNonNull(Intrinsics.reducedOperation(name)), call, arguments));
    } else if (name.startsWith("llvm.vector.reverse.")) {
      List<Possible> lanes = new ArrayList<>(arguments.get(0));
      Collections.reverse(lanes);
      return lanes;
    } else if (name.startsWith("llvm.masked.")) {
      return accessLanes(call, arguments);
    }
    List<Possible> scalars = arguments.stream().map(argument -> argument.get(0)).toList();
    String stem = name.startsWith("llvm.") ? name.split("\\.", -1)[1] : name;
    switch (stem) {
      case "assume" -> Undefined.unless(scalars.get(0).exact().isTrue(), "an assumption fails");
      case "memcpy", "memmove" -> copy(scalars, stem.equals("memmove"));
      case "memset" -> memory.fill(word(scalars, 0), scalars.get(1), word(scalars, 2));
      case "lifetime" ->
          memory.forget(
              word(scalars, 0), name.contains("start") ? arithmetic.any(Type.I8) : Possible.POISON);
      case "expect" -> {
        return arguments.get(0);
      }
      default -> {
        return List.of(Possible.of(Bits.of(Scalars.width(call.type()), search(name, scalars))));
      }
    }
    return NOTHING;
  }

  private void copy(List<Possible> arguments, boolean mayOverlap) {
    long distance = Math.abs(word(arguments, 0) - word(arguments, 1));
    long size = word(arguments, 2);
    Undefined.unless(mayOverlap || distance == 0 || distance >= size, "a copy overlaps");
    memory.copy(word(arguments, 0), word(arguments, 1), size);
  }

  /** Of a comparison only the sign is specified, and programs ask no more. */
  private long search(String name, List<Possible> arguments) {
    long first = word(arguments, 0);
    return switch (name) {
      case "strlen" -> find(first, 0, Long.MAX_VALUE, true) - first;
      case "strchr" -> find(first, (byte) word(arguments, 1), Long.MAX_VALUE, true);
      case "memchr" -> find(first, (byte) word(arguments, 1), word(arguments, 2), false);
      case "strcmp" -> compare(first, word(arguments, 1), Long.MAX_VALUE, true);
      case "strncmp" -> compare(first, word(arguments, 1), word(arguments, 2), true);
      case "memcmp", "bcmp" -> compare(first, word(arguments, 1), word(arguments, 2), false);
      default -> throw new UnsupportedOperationException("a call of @" + name);
    };
  }

  private long find(long start, int wanted, long limit, boolean endsAtZero) {
    for (long i = 0; i < limit; i++) {
      byte found = byteAt(start + i);
      if (found == wanted) {
        return start + i;
      } else if (found == 0 && endsAtZero) {
        break;
      }
    }
    return 0;
  }

  private long compare(long left, long right, long limit, boolean endsAtZero) {
    int order = 0;
    for (long i = 0; i < limit && (order == 0 || !endsAtZero); i++) {
      int here = Byte.compareUnsigned(byteAt(left + i), byteAt(right + i));
      order = order == 0 ? here : order;
      if (endsAtZero && byteAt(left + i) == 0) {
        break;
      }
    }
    return order;
  }

  private byte byteAt(long address) {
    return (byte) word(memory.load(address, Type.I8), 0);
  }

  private static long word(List<Possible> scalars, int index) {
    return scalars.get(index).exact().unsignedLong();
  }

  /** A masked load, of an address, a mask and other lanes; or a store of lanes to the first two. */
  private List<Possible> accessLanes(Node call, List<List<Possible>> arguments) {
    boolean isLoad = call.type() != Type.VOID;
    Type type = call.operand(isLoad ? 2 : 0).type();
    List<Possible> lanes = new ArrayList<>(arguments.get(isLoad ? 2 : 0));
    for (int i = 0; i < lanes.size(); i++) {
      if (arguments.get(isLoad ? 1 : 2).get(i).exact().isTrue()) {
        long address = word(arguments.get(isLoad ? 0 : 1), 0) + Memory.offset(type, i);
        if (isLoad) {
          lanes.set(i, memory.load(address, type.scalar()).get(0));
        } else {
          memory.store(address, type.scalar(), List.of(lanes.get(i)));
        }
      }
    }
    return isLoad ? lanes : NOTHING;
  }

  private Possible reduce(Op op, Node call, List<List<Possible>> arguments) {
    return arguments.stream()
        .flatMap(List::stream)
        .reduce((soFar, lane) -> arithmetic.apply(op, call.type(), call.flags(), soFar, lane))
        .orElseThrow();
  }

  /** The new value that an {@code atomicrmw} stores. */
  Possible update(Node node, Possible old, Possible operand) {
    String operation = requireNonNull(node.atomicity()).operation();
    return switch (operation) {
      case "xchg" -> operand;
      case "nand" -> old.with(operand, (a, b) -> a.and(b).not());
      default -> arithmetic.apply(named(operation), node.type(), 0, old, operand);
    };
  }

  private static Op named(String operation) {
    return switch (operation) {
      case "max" -> Op.SMAX;
      case "min" -> Op.SMIN;
      default -> Op.valueOf(operation.toUpperCase(Locale.ROOT));
    };
  }
}
