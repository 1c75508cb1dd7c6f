package dev.foldsmith.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.Exprs;
import dev.foldsmith.processor.model.ProvedCase;
import dev.foldsmith.prover.claim.Claim;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.Stages;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Writes the method that matches one case, and then builds its replacement or gives its answer. */
final class MatcherWriter {
  private final Matcher matcher;
  private final ProvedCase proved;
  private final Case source;
  private final Body body;
  private final TypeCode types;
  private final WordCode words;

  MatcherWriter(Matcher matcher) {
    this.matcher = matcher;
    this.proved = matcher.proved();
    this.source = proved.source();
    this.body = new Body(matcher, source.replacement() != null);
    this.types = new TypeCode(body, source.onlyChoosing());
    this.words = new WordCode(source, body, types);
  }

  List<MethodSpec> write() {
    if (source.claim().conclusion() instanceof Claim.Answers fact) {
      fact(fact);
    } else if (source.emission() != null) {
      fold(source.emission().root());
    }
    List<MethodSpec.Builder> methods = body.finish();
    methods.get(0).addJavadoc("$L", heading());
    return methods.stream().map(MethodSpec.Builder::build).toList();
  }

  private String heading() {
    RuleCase about = matcher.about();
    StringBuilder text =
        new StringBuilder(source.title() + ", at " + about.file() + ":" + about.line() + ".\n\n");
    text.append("<pre>{@code\nmatch  ").append(about.match()).append('\n');
    source.guardTexts().forEach(guard -> text.append("when   ").append(guard).append('\n'));
    text.append("gives  ").append(about.result()).append("\n}</pre>\n");
    return text.toString().replace("*/", "* /").replace("\\u", "\\ u");
  }

  private void fold(Expr replacement) {
    // A sieve has seen to the stage of any other fold.
    if (source.supplies() != null) {
      body.failQuietlyIf(CodeBlock.of("!$N.isAt($L)", Body.REWRITER, stages()));
    }
    if (proved.kind() == RuleCase.Kind.COMBINATION) {
      body.failQuietlyIf(CodeBlock.of("!$N.mayBuild()", Body.REWRITER));
    }
    if (Exprs.isConstant(replacement)
        && source.supplies() == null
        && !Exprs.only(Expr.Known.class, source.expressions()).isEmpty()) {
      body.statement(CodeBlock.of("$1N = $1N.forConstant()", Body.FACTS));
    }
    boolean keepsErrno = proved.proof().keepsErrno() && source.rebuiltCall() != null;
    new MatchCode(source, body, types, words, keepsErrno).write();
    BuildCode build = new BuildCode(source, body, types, words);
    boolean computes =
        !Exprs.only(Expr.Computed.class, Exprs.postOrder(source.claim().guards())).isEmpty();
    boolean isNested = Exprs.only(Expr.Operation.class, source.matched()).size() > 1;
    if (isNested && (computes || !source.built().isEmpty())) {
      body.continueIn("matched");
    }
    guards();
    if ((computes || !isNested) && !source.built().isEmpty()) {
      body.continueIn("guarded");
    }
    build.writeTests();
    body.failQuietlyIf(CodeBlock.of("!$N.fires($L)", Body.REWRITER, matcher.index()));
    build.write(replacement);
  }

  private CodeBlock stages() {
    Map<Integer, String> names =
        Map.of(
            Stages.IR,
            "IR",
            Stages.DAG,
            "DAG",
            Stages.LEGALISE,
            "LEGALISE",
            Stages.SELECT,
            "SELECT");
    return new TreeMap<>(names)
        .entrySet().stream()
            .filter(stage -> (stage.getKey() & source.stages()) != 0)
            .map(stage -> CodeBlock.of("$T.$L", Stages.class, stage.getValue()))
            .collect(CodeBlock.joining(" | "));
  }

  private void fact(Claim.Answers fact) {
    if (Exprs.only(Expr.Operation.class, source.matched()).stream()
        .anyMatch(node -> node.op() == Op.FREEZE)) {
      body.statement(CodeBlock.of("$1N = $1N.strict()", Body.FACTS));
    }
    new MatchCode(source, body, types, words, false).write();
    guards();
    if (proved.proof().needsAgreeingReads()) {
      for (Expr.Variable variable : Exprs.only(Expr.Variable.class, source.matched())) {
        if (Exprs.reads(source.claim().match(), variable) > 1) {
          body.failQuietlyIf(CodeBlock.of("!$N.readsAgree($N)", Body.FACTS, words.node(variable)));
        }
      }
    }
    body.statement(
        CodeBlock.of(
            "$1N = $2T.$3L.both($1N, $4L)",
            Body.KNOWN,
            Analysis.class,
            fact.analysis(),
            words.bits(fact.answer())));
  }

  /** Those that ask an analysis come last, as they cost the most. */
  private void guards() {
    List<Expr.Static> guards = source.claim().guards();
    IntStream.range(0, guards.size())
        .boxed()
        .sorted(Comparator.comparing(i -> WordCode.asksAnalysis(guards.get(i))))
        .forEach(
            i ->
                body.failIf(
                    words.falsehood(guards.get(i)),
                    "the guard fails: " + source.guardTexts().get(i)));
  }
}
