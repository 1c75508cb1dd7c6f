package dev.foldsmith.runtime.dag;

import dev.foldsmith.runtime.dag.inspect.DagChecker;
import dev.foldsmith.runtime.dag.stages.Dag;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.Samples;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.Source;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;

/** Makes DAGs of text, and values to run them on. */
final class Dags {
  static final RuleSet NO_RULES = new RuleSet(List.of());

  private Dags() {}

  /** The function {@code @f} of a module. */
  static Function parse(String ir) {
    return IrReader.read(Source.of("test.ll", ir)).function("f");
  }

  static Function legalised(String ir) {
    return legalised(ir, new PlainTarget());
  }

  static Function legalised(String ir, Target target) {
    Function function = parse(ir);
    Dag dag = Dag.build(function, target, NO_RULES, null);
    DagChecker.check(function);
    dag.combine();
    dag.legalise();
    DagChecker.check(function);
    return function;
  }

  static List<Node> nodes(Function function, Op op) {
    List<Node> found = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Node node = block.first(); node != null; node = node.next()) {
        if (node.op() == op) {
          found.add(node);
        }
      }
    }
    return found;
  }

  static Value<Bits> sample(Type type, Random random) {
    if (type.isVector() || type.isAggregate()) {
      List<Value<Bits>> members = new ArrayList<>();
      for (int i = 0; i < type.length(); i++) {
        members.add(sample(type.member(i), random));
      }
      return new Value.Group<>(members);
    }
    if (type.isFloat()) {
      FloatFormat format = type.format();
      return number(
          switch (random.nextInt(3)) {
            case 0 -> Samples.pick(Samples.edges(format), random);
            case 1 -> Samples.random(format, random);
            default -> format.fromDouble(Math.scalb(random.nextGaussian(), random.nextInt(260)));
          });
    }
    int width = type.width();
    return number(
        switch (random.nextInt(5)) {
          case 0 -> Samples.pick(Samples.edges(width), random);
          case 1 -> Bits.of(width, random.nextInt(width));
          case 2 -> Bits.of(width, new BigInteger(1 + random.nextInt(width), random));
          case 3 -> runsOfBits(width, random);
          default -> Samples.random(width, random);
        });
  }

  /** Long runs of ones and zeros, which carry far and strain a division's estimates. */
  private static Bits runsOfBits(int width, Random random) {
    Bits bits = Bits.of(width, 0);
    for (int i = random.nextInt(5); i >= 0; i--) {
      bits = bits.xor(Bits.of(width, 1 + random.nextInt(width)).lowBits());
    }
    return bits;
  }

  static Value<Bits> number(Bits bits) {
    return new Value.Number<>(bits, Bits.FALSE);
  }

  /** The scalars of a value, in the order of {@link Parts#of}. */
  static List<Value<Bits>> flatten(Value<Bits> value, Type type) {
    if (!Parts.isSplit(type)) {
      return List.of(value);
    }
    List<Value<Bits>> parts = new ArrayList<>();
    for (int i = 0; i < Parts.memberCount(type); i++) {
      Type member = Parts.memberType(type, i);
      if (value instanceof Value.Number<Bits> wide) {
        int low = i * Parts.WORD;
        parts.add(
            new Value.Number<>(wide.bits().extract(low + member.width() - 1, low), wide.poison()));
      } else {
        parts.addAll(flatten(Values.members(value).get(i), member));
      }
    }
    return parts;
  }
}
