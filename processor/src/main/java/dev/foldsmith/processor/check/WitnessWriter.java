package dev.foldsmith.processor.check;

import static java.util.stream.Collectors.joining;

import dev.foldsmith.processor.check.Instruction.Operand;
import dev.foldsmith.processor.model.Algebra;
import dev.foldsmith.processor.model.Callee;
import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.Exprs;
import dev.foldsmith.prover.Example;
import dev.foldsmith.prover.Verdict;
import dev.foldsmith.prover.claim.Chains;
import dev.foldsmith.prover.claim.Claim;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.rules.Stages;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import dev.foldsmith.runtime.witness.StandIns;
import dev.foldsmith.runtime.witness.Witness;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Writes the solver's example of a case as the module that {@link Witness} reads. */
final class WitnessWriter {
  private static final List<String> MODES =
      List.of("ieee", "preserve-sign", "positive-zero", "dynamic");

  private final Case source;
  private final Verdict.Proved proof;
  private final Example example;
  private final int stage;
  private final Map<Expr, String> written = new HashMap<>();
  private final Set<String> names = new HashSet<>();
  private final List<String> comments = new ArrayList<>();
  private final List<String> parameters = new ArrayList<>();
  private final List<String> body = new ArrayList<>();
  private final Set<String> declarations = new LinkedHashSet<>();

  WitnessWriter(Case source, Verdict.Proved proof) {
    this.source = source;
    this.proof = proof;
    this.example = proof.example();
    this.stage = stage(source, example);
  }

  String write() {
    Expr.Operation root = source.claim().match();
    if (stage != Stages.IR) {
      comments.add("; stage " + stage);
      illegal(source, example)
          .forEach(
              test -> comments.add("; illegal " + test.op() + " " + example.typeOf(test.at())));
      Chains.within(root).forEach(this::value);
    }
    if (source.claim().conclusion() instanceof Claim.Replaces fold) {
      addRequests(Objects.requireNonNull(source.replacement()), fold.replacement());
    }
    String result = typed(root);
    Case.Supply supply = source.supplies();
    if (supply != null) {
      comments.add(String.join(" ", "; request", supply.request().name(), value(supply.subject())));
    }
    addUses();
    addAnswers();
    List<String> lines = new ArrayList<>(comments);
    lines.add(
        "define %s @%s(%s)%s {"
            .formatted(type(root), Witness.FUNCTION, String.join(", ", parameters), attributes()));
    body.forEach(instruction -> lines.add("  " + instruction));
    lines.add("  ret " + result);
    lines.add("}");
    lines.addAll(declarations);
    return String.join("\n", lines) + "\n";
  }

  /** The first of the {@link Stages} in which the example can arise. In IR everything is legal. */
  static int stage(Case source, Example example) {
    boolean needsDag = !illegal(source, example).isEmpty() && source.stages() != Stages.IR;
    return Integer.lowestOneBit(source.stages() & ~(needsDag ? Stages.IR : 0));
  }

  private static List<Expr.Legal> illegal(Case source, Example example) {
    return Exprs.only(Expr.Legal.class, source.expressions()).stream()
        .filter(test -> !example.valueOf(test).isTrue())
        .toList();
  }

  /** Computes what each request stands for, which the claim has where the matcher has a call. */
  private void addRequests(Expr emitted, Expr meant) {
    if (emitted instanceof Expr.Operation call
        && source.callee(call) instanceof Callee.Request request) {
      comments.add(
          String.join(
              " ", "; supply", request.name(), value(call.operands().get(0)), value(meant)));
    } else if (!(emitted instanceof Expr.Operation node && source.callee(node) != null)) {
      for (int i = 0; i < emitted.operands().size(); i++) {
        addRequests(emitted.operands().get(i), meant.operands().get(i));
      }
    }
  }

  private void addUses() {
    for (Expr.Hint hint : Exprs.only(Expr.Hint.class, source.expressions())) {
      if (hint.kind() == Expr.Hint.Kind.ONE_USE && !example.valueOf(hint).isTrue()) {
        body.add("call void (...) @" + Witness.KEEP + "(" + typed(hint.subject()) + ")");
        declarations.add("declare void @" + Witness.KEEP + "(...)");
      }
    }
  }

  private void addAnswers() {
    for (Expr.Known known : Exprs.only(Expr.Known.class, source.expressions())) {
      addAnswer("assume", known.analysis(), known.subject(), example.valueOf(known));
    }
    if (proof.needsAgreeingReads()) {
      Exprs.only(Expr.Variable.class, source.matched())
          .forEach(variable -> addAnswer("assume", Analysis.NOT_UNDEF, variable, Bits.TRUE));
    }
    if (source.claim().conclusion() instanceof Claim.Answers fact) {
      addAnswer("expect", fact.analysis(), source.claim().match(), example.valueOf(fact.answer()));
    }
  }

  /** A constant needs none: the analyses know all about it. */
  private void addAnswer(String verb, Analysis analysis, Expr subject, Bits answer) {
    if (value(subject).startsWith("%")) {
      comments.add(String.join(" ", ";", verb, analysis.name(), value(subject), hex(answer)));
    }
  }

  /** One pair of modes serves all formats but {@code float}. */
  private String attributes() {
    int ofFloat = 0;
    int ofOthers = 0;
    for (Expr expr : source.expressions()) {
      Type type = type(expr);
      if (type == Type.FLOAT) {
        ofFloat = (int) example.declaredModes(type).unsignedLong();
      } else if (type.isFloat()) {
        ofOthers = (int) example.declaredModes(type).unsignedLong();
      }
    }
    return (Chains.within(source.claim().match()).isEmpty() ? "" : " strictfp")
        + (ofOthers == 0 ? "" : modes("denormal-fp-math", ofOthers))
        + (ofFloat == ofOthers ? "" : modes("denormal-fp-math-f32", ofFloat));
  }

  private static String modes(String attribute, int declared) {
    return " \"%s\"=\"%s,%s\""
        .formatted(attribute, MODES.get(declared >> 2), MODES.get(declared & 3));
  }

  /** The stand-in for an effect without a value gives a truth, so that it can be named. */
  private Type type(Expr value) {
    return Chains.isChain(value) ? Type.I1 : example.typeOf(value.type());
  }

  private String typed(Expr value) {
    return type(value) + " " + value(value);
  }

  /** The operand that stands for a value, which is defined first if need be. */
  private String value(Expr value) {
    String text = written.get(value);
    if (text == null) {
      text = define(value);
      written.put(value, text);
    }
    return text;
  }

  private String define(Expr value) {
    if (value instanceof Expr.Operation node) {
      return operation(node);
    } else if (value instanceof Expr.Nested tree) {
      return tree(tree);
    } else if (value instanceof Expr.Static word) {
      return constant(type(word), example.valueOf(word));
    } else if (value instanceof Expr.Variable variable) {
      Value<Bits> input = example.valueOf(variable);
      if (holds(Expr.Hint.Kind.ONLY_USED_HERE, variable)
          || holds(Expr.Hint.Kind.FRAME_SLOT, variable)) {
        return standIn(variable.name(), new Instruction(Op.ALLOCA, Type.I64, 0, null, List.of()));
      }
      return holds(Expr.Hint.Kind.CONSTANT, variable)
          ? constant(type(variable), input)
          : parameter(variable.name(), type(variable), input);
    }
    return value instanceof Expr.Poison ? "poison" : "undef";
  }

  private boolean holds(Expr.Hint.Kind kind, Expr.Variable variable) {
    Expr.Hint hint = new Expr.Hint(kind, variable);
    return source.expressions().contains(hint) && example.valueOf(hint).isTrue();
  }

  private String parameter(String name, Type type, Value<Bits> input) {
    String local = fresh(name);
    parameters.add(type + " " + local);
    comments.add("; input " + local + " " + scalars(input));
    return local;
  }

  private static String scalars(Value<Bits> value) {
    return value instanceof Value.Group<Bits> group
        ? group.members().stream().map(WitnessWriter::scalars).collect(joining(" "))
        : hex(Values.bits(value));
  }

  private static String hex(Bits word) {
    return word.unsignedValue().toString(16);
  }

  private String constant(Type type, Value<Bits> value) {
    if (!(value instanceof Value.Group<Bits> group)) {
      return constant(type, Values.bits(value));
    }
    return IntStream.range(0, group.members().size())
        .mapToObj(i -> type.member(i) + " " + constant(type.member(i), group.members().get(i)))
        .collect(joining(", ", "{ ", " }"));
  }

  private String constant(Type type, Bits bits) {
    if (type.isPointer()) {
      return bits.isTrue() ? "inttoptr (i64 " + bits.signedLong() + " to ptr)" : "null";
    }
    return Instruction.constant(type, bits);
  }

  /** A chain that starts at an argument of its own and takes in one leaf at each node. */
  private String tree(Expr.Nested tree) {
    Type type = type(tree);
    Bits one = type.isFloat() ? type.format().one() : Bits.of(type.width(), 1);
    String below = parameter("other", type, new Value.Number<>(one, Bits.FALSE));
    for (Expr leaf : tree.leaves()) {
      List<Operand> operands = List.of(new Operand(type, below), new Operand(type, value(leaf)));
      below =
          add(tree.name(), new Instruction(tree.op(), type, example.flagsOf(tree), null, operands));
    }
    return below;
  }

  private String operation(Expr.Operation node) {
    List<Operand> operands =
        Chains.values(node).stream().map(each -> new Operand(type(each), value(each))).toList();
    Predicate predicate =
        node.predicate() == null
            ? null
            : Predicate.of(node.op(), example.valueOf(node.predicate()));
    Instruction instruction =
        new Instruction(node.op(), type(node), example.flagsOf(node), predicate, operands);
    return node.op().form() == Op.Form.DAG || (node.op().isChained() && !node.op().isStrict())
        ? standIn(Algebra.name(node.op()), instruction)
        : add(node.name(), instruction);
  }

  private String standIn(String name, Instruction node) {
    String local = fresh(name);
    String callee = node.type() + " @" + StandIns.callee(node.op(), local.substring(1));
    List<Operand> operands = node.operands();
    body.add(
        local
            + " = call "
            + callee
            + operands.stream().map(Operand::toString).collect(joining(", ", "(", ")")));
    declarations.add(
        "declare "
            + callee
            + operands.stream()
                .map(each -> each.type().toString())
                .collect(joining(", ", "(", ")")));
    return local;
  }

  private String add(@Nullable String name, Instruction instruction) {
    String local = fresh(name != null ? name : Algebra.name(instruction.op()));
    body.add(local + " = " + instruction.text());
    instruction.declaration().ifPresent(declarations::add);
    return local;
  }

  private String fresh(String wanted) {
    String stem = "%" + wanted.replaceAll("[^\\w.$]", "_");
    String name = stem;
    for (int count = 2; !names.add(name); count++) {
      name = stem + "." + count;
    }
    return name;
  }
}
