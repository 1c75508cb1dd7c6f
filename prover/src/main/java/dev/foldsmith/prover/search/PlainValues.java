package dev.foldsmith.prover.search;

import dev.foldsmith.prover.encode.CallPair;
import dev.foldsmith.prover.term.Term;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.semantics.Argument;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** What makes a value easy to read, as conditions for the solver to meet where it can, in order. */
public final class PlainValues {
  private PlainValues() {}

  /** Neither poison nor undef, then simple, then rounded to nearest. */
  public static List<Term> forArguments(Function source, CallPair<Term> calls) {
    List<Term> defined = new ArrayList<>();
    List<Term> simple = new ArrayList<>();
    Term rounding = calls.environment().rounding();
    for (Node parameter : source.arguments()) {
      Argument<Term> argument = calls.arguments().get(parameter.id());
      defined.add(Values.anyPoison(argument.value(), rounding).not());
      if (argument.undefBits() != null) {
        for (Term mask : Values.scalars(argument.undefBits())) {
          defined.addAll(List.of(mask.isZero(), mask.isAllOnes()));
        }
      }
      simple.addAll(simple(parameter.type(), argument.value()));
    }
    return Stream.of(defined, simple, List.of(rounding.isZero())).flatMap(List::stream).toList();
  }

  static List<Term> simple(Type type, Value<Term> value) {
    if (value instanceof Value.Group<Term> group) {
      return type.isVector()
          ? group.members().stream().flatMap(lane -> simple(type.scalar(), lane).stream()).toList()
          : List.of();
    }
    Term bits = Values.bits(value);
    if (type.isFloat()) {
      return simpleFloat(type.format(), bits);
    }
    return List.of(
        bits.isZero(),
        bits.eq(bits.constant(1)),
        bits.isAllOnes(),
        bits.lshr(bits.constant(2)).isZero(),
        bits.eq(bits.signedMin()),
        bits.eq(bits.signedMax()),
        bits.lshr(bits.constant(4)).isZero(),
        bits.isPowerOfTwo());
  }

  private static List<Term> simpleFloat(FloatFormat format, Term bits) {
    List<Term> wishes = new ArrayList<>(List.of(format.isNaN(bits).not()));
    for (Bits simple :
        List.of(
            format.zero(),
            format.one(),
            format.infinity(),
            format.quietNaN(),
            Bits.of(format.width(), 1))) {
      wishes.add(format.magnitude(bits).eq(simple.asWord(bits)));
    }
    wishes.add(format.isSignSet(bits).not());
    return wishes;
  }
}
