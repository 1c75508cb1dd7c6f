package dev.foldsmith.fuzz.generate;

import dev.foldsmith.fuzz.run.Code;
import dev.foldsmith.fuzz.run.Input;
import dev.foldsmith.fuzz.run.Possible;
import dev.foldsmith.fuzz.run.Scalars;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.rules.RuleCase;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes programs. One seed and one set of rules always give the same program. */
public final class Generator {
  private static final int INPUTS = 6;

  private final Witnesses witnesses;

  public Generator(List<RuleCase> rules) {
    witnesses = new Witnesses(rules);
  }

  public Program write(long seed) {
    Draft draft = new Draft(seed, witnesses);
    Body subject = new Body(draft, true);
    subject.statements(draft.style.statements);
    Type result = returnUnused(subject);
    Map<Term, Integer> offsets = new LinkedHashMap<>();
    List<String> parameters = new ArrayList<>(List.of(Body.BUFFER.toString()));
    for (Term parameter : subject.parameters) {
      Type type = parameter.type();
      String promises =
          draft.numbers.promise(type) + (draft.dice.percent(draft.style.noundef) ? " noundef" : "");
      parameters.add(type + promises + " " + parameter.text());
      offsets.put(parameter, draft.reserve(type));
    }
    String returns = (draft.numbers.promise(result) + " " + result).strip();
    subject.finish("%s @%s(%s)".formatted(returns, Code.SUBJECT, Term.list(parameters)));
    writeEntry(draft, result, offsets);
    List<Input> inputs = IntStream.range(0, INPUTS).mapToObj(i -> input(draft, offsets)).toList();
    return new Program(seed, draft.text(), inputs, draft.style.isProvable);
  }

  /** Shows all that nothing else reads, so that no statement is dead and none gains a use. */
  private static Type returnUnused(Body body) {
    if (!body.style.isProvable && body.dice.percent(85)) {
      body.unused().stream().limit(Math.max(0, body.unused().size() - 1)).forEach(body::observe);
    }
    List<Term> unused = body.unused();
    Term result = unused.size() == 1 ? unused.get(0) : Term.of(Type.I1, 0);
    if (unused.size() > 1) {
      Type[] fields = unused.stream().map(Term::type).toArray(Type[]::new);
      result = new Term(Type.struct(false, fields), "poison");
      for (int i = 0; i < fields.length; i++) {
        result = new Groups(body).insert(result, unused.get(i), i);
      }
    }
    body.line("ret " + result);
    return result.type();
  }

  private static void writeEntry(Draft draft, Type result, Map<Term, Integer> offsets) {
    Body entry = new Body(draft, false);
    List<Term> arguments = new ArrayList<>(List.of(Body.BUFFER));
    offsets.forEach(
        (parameter, offset) -> {
          String load = "load %s, %s, align 1".formatted(parameter.type(), entry.bufferAt(offset));
          arguments.add(entry.temporary(parameter.type(), load));
        });
    entry.observe(entry.call(result, Code.SUBJECT, arguments.toArray(Term[]::new)));
    entry.line("ret void");
    entry.finish("void @" + Code.ENTRY + "(" + Body.BUFFER + ")");
  }

  private static Input input(Draft draft, Map<Term, Integer> offsets) {
    List<Input.Slot> slots = new ArrayList<>();
    slots.add(slot(draft, 0, Type.array(Draft.SCRATCH / Long.BYTES, Type.I64), 0));
    int undefined = draft.dice.of(0, 0, 0, 15, 40);
    offsets.forEach(
        (parameter, offset) -> slots.add(slot(draft, offset, parameter.type(), undefined)));
    return new Input(draft.bufferSize(), slots, draft.style.environment());
  }

  private static Input.Slot slot(Draft draft, int offset, Type type, int undefined) {
    List<Possible> scalars = new ArrayList<>();
    for (Type scalar : Scalars.types(type)) {
      Bits number = draft.numbers.next(scalar);
      if (!draft.dice.percent(undefined)) {
        scalars.add(Possible.of(number));
      } else if (scalar == Type.X86_FP80 || draft.dice.percent(30)) {
        scalars.add(Possible.POISON);
      } else {
        int top = number.width() - 1;
        scalars.add(Possible.of(number, draft.dice.of(0, top, draft.dice.between(0, top))));
      }
    }
    return new Input.Slot(offset, type, scalars);
  }
}
