package dev.foldsmith.processor.write;

import com.palantir.javapoet.CodeBlock;
import dev.foldsmith.processor.model.Algebra;
import dev.foldsmith.processor.model.TypeSets;
import dev.foldsmith.prover.claim.Chains;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Signature.Slot;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.rules.Matching;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Writes the tests that keep a matcher to the types it was proved at, and names those types for the
 * code that follows. What valid IR already guarantees is not tested.
 */
final class TypeCode {
  private static final Set<Slot> SELF_TYPED = EnumSet.of(Slot.BOOL, Slot.OFFSET, Slot.IMMEDIATE);

  /** A place in the match. A checked result counts as its integer. */
  static final class Place {
    private final CodeBlock type;
    private final TypeRef claimed;
    private final Expr value;
    private Place sameAs = this;
    private boolean isSelfTyped;
    private boolean isImmediate;

    private Place(String node, Expr value) {
      boolean isPair = value.type() instanceof TypeRef.Pair;
      this.type = CodeBlock.of(isPair ? "$N.type().member(0)" : "$N.type()", node);
      this.claimed = value.type() instanceof TypeRef.Pair pair ? pair.integer() : value.type();
      this.value = value;
    }

    private Place leader() {
      return sameAs.equals(this) ? this : sameAs.leader();
    }
  }

  private final Body body;
  private final Set<Expr> ofAnyShape;
  private final List<Place> places = new ArrayList<>();
  private final List<Place> ofUnknownShape = new ArrayList<>();
  private final Map<TypeRef, CodeBlock> names = new HashMap<>();
  private @Nullable CodeBlock shape;

  TypeCode(Body body, Set<Expr> ofAnyShape) {
    this.body = body;
    this.ofAnyShape = ofAnyShape;
  }

  Place place(String node, Expr value) {
    Place place = new Place(node, value);
    if (!Chains.isChain(value)) {
      places.add(place);
    }
    return place;
  }

  /** Notes that two places have one type in any IR that matches. */
  void same(Place first, Place later) {
    Place one = first.leader();
    Place other = later.leader();
    if (places.indexOf(one) > places.indexOf(other)) {
      same(other, one);
      return;
    }
    other.sameAs = one;
    one.isSelfTyped |= other.isSelfTyped;
  }

  /** Notes what an operation's signature says of its result and operands. */
  void signature(Op op, Place result, List<Place> operands) {
    Map<Slot, Place> bySlot = new HashMap<>();
    for (int i = op.signature().result() == Slot.CHAIN ? 0 : -1; i < operands.size(); i++) {
      Slot slot = i < 0 ? op.signature().result() : op.signature().operands().get(i);
      Place place = i < 0 ? result : operands.get(i);
      place.leader().isSelfTyped |= SELF_TYPED.contains(slot);
      place.isImmediate = slot == Slot.IMMEDIATE;
      if (op.isChained() && !op.isStrict() && slot != Slot.OFFSET) {
        ofUnknownShape.add(place);
      }
      same(bySlot.computeIfAbsent(slot == Slot.PAIR ? Slot.INT : slot, unused -> place), place);
      if (slot == Slot.FIELD || (i == 0 && (op == Op.SELECT || op == Op.BITCAST))) {
        ofUnknownShape.add(place);
      }
    }
  }

  /** For a rule that speaks of addresses, flags or the registers of scalars. */
  void requireScalars() {
    if (shape != null) {
      body.failIf(CodeBlock.of("$L.isVector()", shape), "it is a vector");
      shape = null;
    }
  }

  void writeTests() {
    places.removeIf(place -> ofAnyShape.contains(place.value));
    ofUnknownShape.removeIf(place -> ofAnyShape.contains(place.value));
    for (Place place : places) {
      if (shape == null && !place.isImmediate && !(place.claimed instanceof TypeRef.Aggregate)) {
        shape = place.type;
      }
      if (place.leader().equals(place)) {
        writeTest(place);
      }
    }
    for (Place place : ofUnknownShape) {
      if (!place.type.equals(shape)) {
        body.failIf(
            CodeBlock.of("!$T.haveSameShape($L, $L)", Matching.class, place.type, shape),
            Algebra.of(place.value) + " does not have the lanes of the rest");
      }
    }
  }

  private void writeTest(Place place) {
    String subject = Algebra.of(place.value);
    CodeBlock known = names.get(place.claimed);
    if (known != null && !(place.claimed instanceof TypeRef.Fixed)) {
      body.failIf(CodeBlock.of("$L != $L", place.type, known), subject + " has another type");
      return;
    }
    CodeBlock type = place.type;
    if (place.claimed instanceof TypeRef.Variable variable) {
      String name = variable.name().replaceFirst("typeOf\\((\\w+).*", "$1Type");
      type = CodeBlock.of("$N", body.declare(Type.class, name, place.type));
    }
    if (!place.isImmediate) {
      names.putIfAbsent(place.claimed, type);
    }
    List<Type> candidates = TypeSets.candidates(place.claimed);
    if (!place.isSelfTyped && !candidates.isEmpty()) {
      body.failIf(
          isNotAmong(type, candidates), subject + " is not " + TypeSets.describe(candidates));
    }
  }

  private static CodeBlock isNotAmong(CodeBlock type, List<Type> candidates) {
    List<CodeBlock> tests = new ArrayList<>();
    List<Type> rest = new ArrayList<>(candidates);
    if (rest.containsAll(TypeSets.INTEGERS)) {
      rest.removeAll(TypeSets.INTEGERS);
      tests.add(CodeBlock.of("!$T.isUsualInteger($L)", Matching.class, type));
    }
    for (TypeSets.Span span : TypeSets.spans(rest)) {
      tests.add(
          CodeBlock.of("!$T.isInteger($L, $L, $L)", Matching.class, type, span.low(), span.high()));
    }
    for (Type candidate : rest) {
      if (candidate.kind() == Type.Kind.FLOAT) {
        tests.add(CodeBlock.of("$L.scalar() != $L", type, scalar(candidate)));
      } else if (candidate.kind() == Type.Kind.POINTER) {
        tests.add(CodeBlock.of("!$N.isProvedPointer($L)", Body.FACTS, type));
      }
    }
    return CodeBlock.join(tests, " && ");
  }

  /** Writes the test that a new node's types suit its operation. */
  void writeTest(Expr.Operation built) {
    CodeBlock failure =
        switch (built.op().signature()) {
          case INT_WIDEN, FP_WIDEN -> compareWidths(built, "<=");
          case INT_NARROW, FP_NARROW -> compareWidths(built, ">=");
          case REINTERPRET -> compareWidths(built, "!=");
          case INT_ORDER -> CodeBlock.of("$L < 2", width(built.type()));
          default ->
              built.op() == Op.BSWAP ? CodeBlock.of("$L % 16 != 0", width(built.type())) : null;
        };
    if (failure != null) {
      body.failIf(failure, Algebra.of(built) + " would be ill typed");
    }
  }

  private CodeBlock compareWidths(Expr.Operation cast, String relation) {
    return CodeBlock.of(
        "$L $L $L", width(cast.type()), relation, width(cast.operands().get(0).type()));
  }

  /** The whole type, with the lanes of the match. */
  CodeBlock type(TypeRef type) {
    if (type.equals(Chains.TYPE)) {
      return CodeBlock.of("$T.VOID", Type.class);
    } else if (type instanceof TypeRef.Pair pair) {
      return CodeBlock.of("$T.pair($L)", Type.class, type(pair.integer()));
    }
    CodeBlock known = names.get(type);
    if (known != null) {
      return known;
    }
    CodeBlock scalar = scalar(((TypeRef.Fixed) type).type());
    return shape == null ? scalar : CodeBlock.of("$L.withScalar($L)", shape, scalar);
  }

  CodeBlock width(TypeRef type) {
    return type instanceof TypeRef.Fixed fixed
        ? CodeBlock.of("$L", fixed.type().width())
        : CodeBlock.of("$L.width()", type(type));
  }

  static CodeBlock scalar(Type type) {
    return type.kind() == Type.Kind.INTEGER && !Set.of(1, 8, 16, 32, 64, 128).contains(type.width())
        ? CodeBlock.of("$T.integer($L)", Type.class, type.width())
        : CodeBlock.of("$T.$L", Type.class, type.toString().toUpperCase(Locale.ROOT));
  }
}
