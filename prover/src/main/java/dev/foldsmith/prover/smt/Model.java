package dev.foldsmith.prover.smt;

import dev.foldsmith.prover.term.Kind;
import dev.foldsmith.prover.term.Rewriter;
import dev.foldsmith.prover.term.Substitution;
import dev.foldsmith.prover.term.Term;
import dev.foldsmith.prover.term.Width;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.semantics.ConcreteMachine;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Values for variables, and for the calls that the solver was free to make up. A variable that it
 * does not name is zero.
 */
public final class Model {
  /** A function at some arguments. */
  record Call(Kind kind, Object detail, List<Bits> arguments) {}

  private final Map<String, Bits> values;
  private final Map<Call, Bits> calls;

  public Model(Map<String, Bits> values) {
    this(values, Map.of());
  }

  Model(Map<String, Bits> values, Map<Call, Bits> calls) {
    this.values = values;
    this.calls = calls;
  }

  public Bits valueOf(String name, int width) {
    return asGiven(name).zextOrTrunc(width);
  }

  /** A variable's value, at whatever width it was found. */
  public Bits asGiven(String name) {
    return values.getOrDefault(name, Bits.FALSE);
  }

  public int sizeOf(Width width) {
    String name = width.name();
    return name == null ? width.max() : (int) valueOf(name, Width.SIZE_BITS).unsignedLong();
  }

  public Model with(Map<String, Bits> more) {
    Map<String, Bits> all = new HashMap<>(values);
    all.putAll(more);
    return new Model(all, calls);
  }

  /**
   * The same inputs with real arithmetic. Only memory, its layout and calls stay as they were made
   * up.
   */
  public Model exactly() {
    Map<Call, Bits> kept = new HashMap<>(calls);
    kept.keySet().removeIf(call -> !isFree(call.kind, call.detail));
    return new Model(values, kept);
  }

  static boolean isFree(Kind kind, Object detail) {
    return kind == Kind.UNKNOWN
        && Stream.of("allocation.", "memory", "call ").anyMatch(((String) detail)::startsWith);
  }

  /** The result of an unknown function. */
  public Bits unknown(String function, Bits like, List<Bits> arguments) {
    Bits made = calls.get(new Call(Kind.UNKNOWN, function, arguments));
    return made != null ? made : new ConcreteMachine().unknown(function, like, arguments);
  }

  public boolean satisfies(Term truth) {
    return evaluator(Set.of()).apply(truth).isSet();
  }

  /** Evaluates terms as far as it can without the {@code open} variables. */
  public Rewriter evaluator(Set<String> open) {
    return new Substitution(Map.of()) {
      @Override
      protected Width widthFor(Width width) {
        return width.isFixed() ? width : Width.of(sizeOf(width));
      }

      @Override
      protected Term variable(Term variable, Width width) {
        return open.contains(variable.name())
            ? variable.terms().variable(variable.name(), width)
            : variable.terms().constant(valueOf(variable.name(), width.max()));
      }

      @Override
      protected Term rewrite(Term term) {
        if (Abstraction.mayHide(term.kind())) {
          List<Term> operands = apply(term.operands());
          if (operands.stream().allMatch(Term::isConstant)) {
            List<Bits> arguments = operands.stream().map(Term::value).toList();
            Bits made =
                term.kind() == Kind.UNKNOWN
                    ? unknown(term.name(), term.zero().value(), arguments)
                    : calls.get(new Call(term.kind(), term.detail(), arguments));
            if (made != null) {
              return term.terms().constant(made);
            }
          }
        }
        return super.rewrite(term);
      }
    };
  }

  /** Writes what a concrete run can ask of it. */
  public void writeTo(DataOutput out) throws IOException {
    out.writeInt(values.size());
    for (Map.Entry<String, Bits> value : values.entrySet()) {
      out.writeUTF(value.getKey());
      write(value.getValue(), out);
    }
    List<Map.Entry<Call, Bits>> unknowns =
        calls.entrySet().stream().filter(call -> call.getKey().kind == Kind.UNKNOWN).toList();
    out.writeInt(unknowns.size());
    for (Map.Entry<Call, Bits> call : unknowns) {
      out.writeUTF((String) call.getKey().detail);
      out.writeInt(call.getKey().arguments.size());
      for (Bits argument : call.getKey().arguments) {
        write(argument, out);
      }
      write(call.getValue(), out);
    }
  }

  private static void write(Bits bits, DataOutput out) throws IOException {
    out.writeShort(bits.width());
    out.writeUTF(bits.unsignedValue().toString(16));
  }

  public static Model readFrom(DataInput in) throws IOException {
    Map<String, Bits> values = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      values.put(in.readUTF(), readBits(in));
    }
    Map<Call, Bits> calls = new HashMap<>();
    for (int left = in.readInt(); left > 0; left--) {
      String function = in.readUTF();
      List<Bits> arguments = new ArrayList<>();
      for (int count = in.readInt(); count > 0; count--) {
        arguments.add(readBits(in));
      }
      calls.put(new Call(Kind.UNKNOWN, function, arguments), readBits(in));
    }
    return new Model(values, calls);
  }

  private static Bits readBits(DataInput in) throws IOException {
    return Bits.of(in.readShort(), new BigInteger(in.readUTF(), 16));
  }
}
