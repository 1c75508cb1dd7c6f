package dev.foldsmith.fuzz.run;

import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Signature;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The instructions that only compute a value from their operands. */
final class Computations {
  private final Arithmetic arithmetic;
  final Pointers pointers;

  Computations(Arithmetic arithmetic, Memory memory) {
    this.arithmetic = arithmetic;
    this.pointers = new Pointers(arithmetic, memory);
  }

  List<Possible> apply(Node node, List<List<Possible>> operands) {
    List<Possible> first = operands.get(0);
    Type type = node.type();
    return switch (node.op()) {
      case FREEZE -> freeze(first, Scalars.types(type));
      case PHI -> underFlags(node, first);
      case SELECT -> underFlags(node, select(first, operands.get(1), operands.get(2)));
      case BITCAST -> wellFormed(type, Scalars.regroup(first, node.operand(0).type(), type));
      case EXTRACT_VALUE -> member(node, 1, first, type);
      case INSERT_VALUE -> {
        List<Possible> whole = new ArrayList<>(first);
        Collections.copy(member(node, 2, whole, node.operand(1).type()), operands.get(1));
        yield whole;
      }
      case EXTRACT_ELEMENT -> List.of(lane(first, operands.get(1).get(0)));
      case INSERT_ELEMENT -> withLane(first, operands.get(1).get(0), operands.get(2).get(0));
      case SHUFFLE_VECTOR -> {
        List<Possible> both = new ArrayList<>(first);
        both.addAll(operands.get(1));
        yield operands.get(2).stream().map(index -> lane(both, index)).toList();
      }
      default -> laneByLane(node, operands);
    };
  }

  private List<Possible> freeze(List<Possible> scalars, List<Type> types) {
    return IntStream.range(0, scalars.size())
        .mapToObj(i -> arithmetic.freeze(scalars.get(i), types.get(i)))
        .toList();
  }

  private static List<Possible> select(
      List<Possible> conditions, List<Possible> ifTrue, List<Possible> ifFalse) {
    List<Possible> chosen = new ArrayList<>();
    for (int i = 0; i < ifTrue.size(); i++) {
      Possible condition = conditions.get(conditions.size() == 1 ? 0 : i);
      if (condition.isExact()) {
        chosen.add((condition.exact().isTrue() ? ifTrue : ifFalse).get(i));
      } else {
        chosen.add(condition == Possible.POISON ? condition : ifTrue.get(i).or(ifFalse.get(i)));
      }
    }
    return chosen;
  }

  /** A value that a select or phi passes on, under that node's fast-math flags. */
  private List<Possible> underFlags(Node node, List<Possible> scalars) {
    if (node.flags() == 0) {
      return scalars;
    }
    Type type = node.type().scalar();
    Operation passing =
        new Operation(Op.SELECT, type, node.flags(), null, List.of(Type.I1, type, type), 0);
    return scalars.stream()
        .map(x -> arithmetic.apply(passing, List.of(Possible.of(Bits.TRUE), x, x)))
        .toList();
  }

  private List<Possible> wellFormed(Type type, List<Possible> scalars) {
    return arithmetic.isConcrete()
        ? scalars
        : scalars.stream()
            .map(x -> Scalars.mayBeMalformed(type.scalar(), x) ? Possible.POISON : x)
            .toList();
  }

  /** A view of the scalars at the path that starts at an operand. */
  private static List<Possible> member(Node node, int path, List<Possible> whole, Type member) {
    Type type = node.operand(0).type();
    int start = 0;
    for (int i = path; i < node.operandCount(); i++) {
      int index = (int) node.operand(i).bits().unsignedLong();
      start += Scalars.start(type, index);
      type = type.member(index);
    }
    return whole.subList(start, start + Scalars.types(member).size());
  }

  private static Possible at(Possible index, int length, IntFunction<Possible> lane) {
    return index.flatMap(
        bits -> bits.atMost(length) < length ? lane.apply(bits.atMost(length)) : Possible.POISON);
  }

  private static Possible lane(List<Possible> lanes, Possible index) {
    return at(index, lanes.size(), lanes::get);
  }

  private static List<Possible> withLane(List<Possible> lanes, Possible lane, Possible index) {
    return IntStream.range(0, lanes.size())
        .mapToObj(i -> at(index, lanes.size(), chosen -> chosen == i ? lane : lanes.get(i)))
        .toList();
  }

  private List<Possible> laneByLane(Node node, List<List<Possible>> operands) {
    List<Type> types = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      types.add(node.operand(i).type().scalar());
    }
    boolean isChecked = node.op().signature() == Signature.INT_CHECKED;
    Type type = isChecked ? types.get(0) : node.type().scalar();
    Predicate predicate = node.op().hasPredicate() ? node.predicate() : null;
    int lanes = operands.stream().mapToInt(List::size).max().orElseThrow();
    List<Possible> results = new ArrayList<>();
    for (int field = 0; field < (isChecked ? 2 : 1); field++) {
      Operation operation = new Operation(node.op(), type, node.flags(), predicate, types, field);
      for (int lane = 0; lane < lanes; lane++) {
        List<Possible> scalars = new ArrayList<>();
        for (List<Possible> operand : operands) {
          scalars.add(operand.get(operand.size() == 1 ? 0 : lane));
        }
        results.add(
            node.op() == Op.GEP
                ? pointers.offset(node.elementType(), node.flags(), scalars)
                : onScalars(operation, scalars));
      }
    }
    return results;
  }

  Possible onScalars(Operation operation, List<Possible> operands) {
    return operation.type().isPointer() || operation.operandTypes().get(0).isPointer()
        ? pointers.apply(operation, operands)
        : arithmetic.apply(operation, operands);
  }
}
