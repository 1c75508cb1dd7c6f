package dev.foldsmith.fuzz.generate;

import dev.foldsmith.fuzz.run.Code;
import dev.foldsmith.fuzz.run.Scalars;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A function that is being written: its lines so far, and the values that the next may read. */
final class Body {
  /** Every function's pointer to the buffer. */
  static final Term BUFFER = new Term(Type.PTR, "%buffer");

  static final int MOST_DEPTH = 2;

  private static final List<String> FRAMES =
      List.of(
          "\"frame-pointer\"=\"all\"",
          "\"probe-stack\"=\"inline-asm\"",
          "\"stackrealign\"",
          "alignstack(32)",
          "noredzone",
          "sspreq");
  private static final int MOST_PARAMETERS = 12;
  private static final int RECENT = 4;

  final Draft draft;
  final Dice dice;
  final Style style;

  /** The values and the places that dominate the end of the text. */
  final List<Term> scope = new ArrayList<>();

  final List<Place> places = new ArrayList<>();

  /** The parameters that it has asked for. Only the subject may. */
  final List<Term> parameters = new ArrayList<>();

  /** How many regions and calls lie around the end of the text. */
  int depth;

  /** What it returns, if that is settled, so that it may return early. */
  @Nullable Type result;

  private final boolean mayAddParameters;
  private final List<StringBuilder> lines = new ArrayList<>();
  private final StringBuilder entry;
  private final Set<Term> used = new HashSet<>();
  private String block = "entry";

  Body(Draft draft, boolean mayAddParameters) {
    this.draft = draft;
    this.dice = draft.dice;
    this.style = draft.style;
    this.mayAddParameters = mayAddParameters;
    places.add(new Place(BUFFER, Draft.SCRATCH, Draft.SCRATCH, true));
    entry = enter(block);
  }

  /** Starts a block. What is added to the result stands at its top. */
  StringBuilder enter(String label) {
    block = label;
    lines.add(new StringBuilder(label + ":\n"));
    return lines.get(lines.size() - 1);
  }

  String block() {
    return block;
  }

  void line(String text) {
    lines.add(new StringBuilder("  " + text + "\n"));
  }

  /** A value that later statements will not come upon. */
  Term temporary(Type type, String instruction) {
    Term term = new Term(type, draft.name("%v"));
    line(term.text() + " = " + instruction);
    return term;
  }

  Term define(Type type, String instruction) {
    Term term = temporary(type, instruction);
    scope.add(term);
    return term;
  }

  /** Calls a function, and declares it if it is the C library's. The result is a temporary. */
  Term call(Type result, String name, Term... arguments) {
    if (!name.startsWith("llvm.") && !name.startsWith(Code.OWN)) {
      String types = Term.list(Stream.of(arguments).map(Term::type).toList());
      draft.add("declare %s @%s(%s)".formatted(result, name, types));
    }
    String call =
        "call %s @%s(%s)%s"
            .formatted(result, name, Term.list(List.of(arguments)), style.callAttributes());
    if (result != Type.VOID) {
      return temporary(result, call);
    }
    line(call);
    return new Term(result, "");
  }

  /** Copies or fills memory. {@code name} is {@code memcpy}, {@code memmove} or {@code memset}. */
  void transfer(String name, Term to, Term from, Term length) {
    String types = from.type() == Type.PTR ? ".p0.p0.i64" : ".p0.i64";
    call(Type.VOID, "llvm." + name + types, to, from, length, Term.of(Type.I1, 0));
  }

  /** Memory in the frame. */
  Term slot(Type type, int alignment) {
    Term slot = new Term(Type.PTR, draft.name("%slot"));
    entry.append("  %s = alloca %s, align %d\n".formatted(slot.text(), type, alignment));
    return slot;
  }

  Term use(Term term) {
    used.add(term);
    return term;
  }

  List<Term> unused() {
    return scope.stream().filter(term -> !used.contains(term)).toList();
  }

  /** A value in scope that passes a test; null if there is none. */
  @Nullable Term find(java.util.function.Predicate<Type> test) {
    List<Term> fitting = scope.stream().filter(term -> test.test(term.type())).toList();
    if (fitting.isEmpty()) {
      return null;
    }
    int reach = style.hasPressure || dice.percent(20) ? fitting.size() : dice.between(1, RECENT);
    return use(fitting.get(fitting.size() - 1 - dice.below(Math.min(reach, fitting.size()))));
  }

  /** A value of this type, which is seldom a constant. */
  Term value(Type type) {
    Term found = dice.percent(85) ? find(each -> each == type) : null;
    if (found != null) {
      return found;
    }
    Term other = dice.percent(50) ? find(each -> Casts.exists(each, type)) : null;
    return other != null ? use(Casts.convert(this, other, type)) : fresh(type);
  }

  /** A new parameter, or else a value that is as unknown as can be had. */
  Term fresh(Type type) {
    if (type == Type.PTR) {
      return dice.among(places).pointer();
    }
    boolean hasPointer = Scalars.types(type).contains(Type.PTR);
    if (mayAddParameters && parameters.size() < MOST_PARAMETERS && !hasPointer) {
      Term parameter = new Term(type, draft.name("%a"));
      parameters.add(parameter);
      scope.add(parameter);
      return use(parameter);
    }
    Term found = find(each -> each == type);
    return found != null ? found : draft.numbers.constant(type);
  }

  Term operand(Type type) {
    return dice.percent(35) ? draft.numbers.constant(type) : value(type);
  }

  Term bufferAt(int offset) {
    return temporary(Type.PTR, "getelementptr i8, " + BUFFER + ", i64 " + offset);
  }

  /** Stores a value where the judges will see it. */
  void observe(Term term) {
    line("store %s, %s, align 1".formatted(use(term), bufferAt(draft.reserve(term.type()))));
  }

  void statements(int count) {
    for (int i = 0; i < count; i++) {
      switch (style.topic()) {
        case WITNESS -> new Splice(this).write();
        case INTEGER -> new Operations(this).integer();
        case FLOAT -> new Operations(this).floating();
        case SELECT -> new Operations(this).select();
        case VECTOR -> new Groups(this).vector();
        case AGGREGATE -> new Groups(this).aggregate();
        case CONTROL -> new Region(this).write();
        case MEMORY -> new Accesses(this).access();
        case BYTES -> new Bytes(this).write();
        case CALL -> new Call(this).write();
      }
    }
  }

  void leave(Type type) {
    line(type == Type.VOID ? "ret void" : "ret " + value(type));
  }

  /** Adds the function to the program. */
  void finish(String heading) {
    String frame = dice.percent(85) ? "" : " " + dice.among(FRAMES);
    draft.add(
        "define %s%s%s {\n%s}"
            .formatted(heading, style.functionAttributes(), frame, String.join("", lines)));
  }
}
