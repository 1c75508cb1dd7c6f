package dev.foldsmith.prover;

import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.claim.TypeRef;
import dev.foldsmith.prover.encode.Run;
import dev.foldsmith.prover.encode.Shapes;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The input of a concrete run. An aggregate is a struct that has the indexed fields. */
final class Instance implements Example {
  private static final int MOST_FIELDS = 1 << 12;

  private final Run<Bits> run;

  Instance(Run<Bits> run) {
    this.run = run;
  }

  Run<Bits> run() {
    return run;
  }

  @Override
  public synchronized Type typeOf(TypeRef type) {
    if (!(type instanceof TypeRef.Aggregate)) {
      return run.typing().typeOf(type);
    }
    List<Shapes.Access> accesses = run.shapes().accessesOf(type);
    int last = accesses.stream().mapToInt(this::indexOf).max().orElse(0);
    Type[] fields = new Type[last + 2];
    Arrays.fill(fields, Type.I32);
    accesses.forEach(access -> fields[indexOf(access)] = typeOf(access.field()));
    return Type.struct(false, fields);
  }

  private int indexOf(Shapes.Access access) {
    return valueOf(access.index()).atMost(MOST_FIELDS);
  }

  @Override
  public synchronized Bits valueOf(Expr.Static expression) {
    return run.statics().valueOf(expression);
  }

  @Override
  public synchronized Value<Bits> valueOf(Expr.Variable variable) {
    return laidOut(variable.type(), run.firstRead(variable));
  }

  /** A value of the run, with a member for each field of {@link #typeOf}. */
  Value<Bits> laidOut(TypeRef type, Value<Bits> value) {
    if (!(type instanceof TypeRef.Aggregate)) {
      return value;
    }
    List<Value<Bits>> cells = Values.members(value);
    Value<Bits> rest = Values.members(cells.get(cells.size() - 1)).get(0);
    Value<Bits> filler =
        new Value.Number<>(
            Values.bits(rest).zextOrTrunc(Integer.SIZE), Values.anyPoison(rest, Bits.FALSE));
    List<Value<Bits>> fields = new ArrayList<>();
    for (long i = typeOf(type).length(); i > 0; i--) {
      fields.add(filler);
    }
    for (Shapes.Access access : run.shapes().accessesOf(type)) {
      Value<Bits> cell = cells.get((int) run.shapes().slotOf(access).unsignedLong());
      fields.set(indexOf(access), laidOut(access.field(), run.shapes().fromCell(access, cell)));
    }
    return new Value.Group<>(fields);
  }

  @Override
  public synchronized int flagsOf(Expr.Operation operation) {
    return (int) run.statics().flagsOf(operation).unsignedLong();
  }

  @Override
  public synchronized int flagsOf(Expr.Nested tree) {
    return (int) run.statics().flagsOf(tree).unsignedLong();
  }

  @Override
  public synchronized Bits declaredModes(Type type) {
    return run.environment().declared(type.format());
  }
}
