package dev.foldsmith.processor.write;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.foldsmith.processor.model.ProvedCase;
import dev.foldsmith.prover.claim.Claim;
import dev.foldsmith.runtime.analysis.Analysis;
import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.rules.Rewriter;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.RulePack;
import dev.foldsmith.runtime.rules.Sieve;
import dev.foldsmith.runtime.rules.Sieves;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.Generated;
import javax.lang.model.element.Modifier;

/** Writes a pack: a class of matchers for each pattern class, and the class that dispatches. */
public final class PackWriter {
  private static final TypeName CASES = ParameterizedTypeName.get(List.class, RuleCase.class);
  private static final String CATALOGUE = "Catalogue";
  private static final String SIEVES = "ByOperation";

  private final ClassName name;
  private final List<Matcher> matchers = new ArrayList<>();
  private final TypeSpec.Builder pack;

  /** The cases come by class, in the order of their source. */
  public PackWriter(ClassName name, List<ProvedCase> cases) {
    this.name = name;
    this.pack = generatedClass(name).addSuperinterface(RulePack.class);
    Map<ClassName, NameAllocator> names = new HashMap<>();
    Map<String, Integer> counts = new HashMap<>();
    for (ProvedCase proved : cases) {
      RuleCase about = proved.describe();
      ClassName owner = proved.source().rule().generatedClass("Matchers");
      int count = counts.merge(owner + "." + about.rule(), 1, Integer::sum);
      String method =
          names
              .computeIfAbsent(owner, unused -> new NameAllocator())
              .newName(about.rule() + (count == 1 ? "" : "_" + count));
      matchers.add(new Matcher(proved, about, matchers.size(), owner, method));
    }
  }

  public List<JavaFile> write() {
    // The catalogue must list the cases in the order of their indices.
    Map<ClassName, List<Matcher>> byOwner =
        matchers.stream()
            .collect(
                Collectors.groupingBy(Matcher::owner, LinkedHashMap::new, Collectors.toList()));
    List<JavaFile> files =
        List.copyOf(byOwner.entrySet()).parallelStream()
            .map(each -> file(each.getKey(), matchersClass(each.getKey(), each.getValue())))
            .collect(Collectors.toCollection(ArrayList::new));
    CodeBlock.Builder cases =
        CodeBlock.builder().addStatement("$T cases = new $T<>()", CASES, ArrayList.class);
    for (ClassName owner : byOwner.keySet()) {
      cases.addStatement("$T.addTo(cases)", owner.nestedClass(CATALOGUE));
    }
    pack.addJavadoc("Sends each node to the matchers that could apply to it.\n")
        .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PUBLIC).build())
        .addMethod(fold())
        .addMethod(supply())
        .addMethod(stages())
        .addMethod(patternClasses())
        .addMethod(improve())
        .addMethod(hasFacts())
        .addMethod(
            overriding("cases")
                .returns(CASES)
                .addCode(cases.addStatement("return cases").build())
                .build());
    files.add(file(name, pack.build()));
    return files;
  }

  private MethodSpec fold() {
    List<Matcher> folds =
        folds().filter(matcher -> matcher.proved().source().supplies() == null).toList();
    CodeBlock.Builder code = CodeBlock.builder().add("return switch (op) {\n$>");
    Map<Op, List<Matcher>> byRoot = groups(folds, Matcher::rootOp);
    byRoot.keySet().forEach(op -> code.addStatement("case $L -> $L.SIEVE", op, sieveName(op)));
    pack.addTypes(
        List.copyOf(byRoot.entrySet()).parallelStream()
            .map(each -> new FoldDispatch(sieveName(each.getKey())).write(each.getValue()))
            .toList());
    pack.addType(
        TypeSpec.classBuilder(SIEVES)
            .superclass(Sieves.class)
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC, Modifier.FINAL)
            .addField(
                FieldSpec.builder(Sieves.class, "ALL", Modifier.STATIC, Modifier.FINAL)
                    .initializer("new $L()", SIEVES)
                    .build())
            .addMethod(
                overriding("of")
                    .returns(Sieve.class)
                    .addParameter(Op.class, "op")
                    .addCode(code.addStatement("default -> null").add("$<};\n").build())
                    .build())
            .build());
    return overriding("fold")
        .returns(Node.class)
        .addParameter(Node.class, Body.ROOT)
        .addParameter(Rewriter.class, Body.REWRITER)
        .addStatement("return $L.ALL.fold($N, $N)", SIEVES, Body.ROOT, Body.REWRITER)
        .build();
  }

  private static String sieveName(Op op) {
    return camelCase(op) + "Folds";
  }

  private MethodSpec patternClasses() {
    CodeBlock names =
        matchers.stream()
            .map(matcher -> matcher.about().patternClass())
            .distinct()
            .map(each -> CodeBlock.of("$S", each))
            .collect(CodeBlock.joining(",\n"));
    return overriding("patternClasses")
        .returns(ParameterizedTypeName.get(List.class, String.class))
        .addStatement("return $T.of($L)", List.class, names)
        .build();
  }

  private Stream<Matcher> folds() {
    return matchers.stream()
        .filter(matcher -> matcher.about().kind() != RuleCase.Kind.FACT)
        .sorted(Comparator.comparing(Matcher::about, RuleCase.priority()));
  }

  private MethodSpec stages() {
    int stages =
        folds().mapToInt(fold -> fold.proved().source().stages()).reduce(0, (a, b) -> a | b);
    return overriding("stages").returns(int.class).addStatement("return $L", stages).build();
  }

  private MethodSpec supply() {
    MethodSpec.Builder method =
        overriding("supply")
            .returns(Node.class)
            .addParameter(String.class, "request")
            .addParameter(Node.class, Body.ROOT)
            .addParameter(Rewriter.class, Body.REWRITER)
            .addStatement("$T $N = $N.facts()", Facts.class, Body.FACTS, Body.REWRITER)
            .addStatement("$T result = null", Node.class)
            .beginControlFlow("switch ($N.op())", Body.ROOT);
    List<Matcher> suppliers =
        folds().filter(matcher -> matcher.proved().source().supplies() != null).toList();
    for (Map.Entry<Op, List<Matcher>> group : groups(suppliers, Matcher::rootOp).entrySet()) {
      method.beginControlFlow("case $L ->", group.getKey());
      for (Matcher supplier : group.getValue()) {
        method
            .beginControlFlow(
                "if (result == null && request.equals($S))",
                Objects.requireNonNull(supplier.proved().source().supplies()).request().name())
            .addStatement("result = $L", supplier.call(Body.REWRITER))
            .endControlFlow();
      }
      method.endControlFlow();
    }
    return method.addCode("default -> {}\n").endControlFlow().addStatement("return result").build();
  }

  private MethodSpec hasFacts() {
    boolean any =
        matchers.stream().anyMatch(matcher -> matcher.about().kind() == RuleCase.Kind.FACT);
    return overriding("hasFacts").returns(boolean.class).addStatement("return $L", any).build();
  }

  private MethodSpec improve() {
    List<Matcher> facts =
        matchers.stream().filter(matcher -> matcher.about().kind() == RuleCase.Kind.FACT).toList();
    CodeBlock.Builder code = CodeBlock.builder().add("return switch (analysis) {\n$>");
    groups(
            facts,
            matcher -> ((Claim.Answers) matcher.proved().source().claim().conclusion()).analysis())
        .forEach(
            (analysis, members) -> {
              MethodSpec method = answer(analysis, members);
              pack.addMethod(method);
              code.addStatement(
                  "case $L -> $N($N, $N, $N)", analysis, method, Body.ROOT, Body.KNOWN, Body.FACTS);
            });
    return answering(overriding("improve").addParameter(Analysis.class, "analysis"))
        .addCode(code.addStatement("default -> $N", Body.KNOWN).add("$<};\n").build())
        .build();
  }

  private static MethodSpec answer(Analysis analysis, List<Matcher> facts) {
    MethodSpec.Builder method =
        answering(MethodSpec.methodBuilder("improve" + camelCase(analysis)))
            .addModifiers(Modifier.PRIVATE, Modifier.STATIC)
            .beginControlFlow("switch ($N.op())", Body.ROOT);
    for (Map.Entry<Op, List<Matcher>> group : groups(facts, Matcher::rootOp).entrySet()) {
      method.beginControlFlow("case $L ->", group.getKey());
      group
          .getValue()
          .forEach(fact -> method.addStatement("$N = $L", Body.KNOWN, fact.call(Body.KNOWN)));
      method.endControlFlow();
    }
    return method
        .addCode("default -> {}\n")
        .endControlFlow()
        .addStatement("return $N", Body.KNOWN)
        .build();
  }

  private static MethodSpec.Builder answering(MethodSpec.Builder method) {
    return method
        .returns(Bits.class)
        .addParameter(Node.class, Body.ROOT)
        .addParameter(Bits.class, Body.KNOWN)
        .addParameter(Facts.class, Body.FACTS);
  }

  private static TypeSpec matchersClass(ClassName name, List<Matcher> members) {
    TypeSpec.Builder type =
        generatedClass(name)
            .addJavadoc("The matchers of $L.\n", members.get(0).about().patternClass())
            .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
    MethodSpec.Builder addTo =
        MethodSpec.methodBuilder("addTo")
            .addModifiers(Modifier.PUBLIC, Modifier.STATIC)
            .addParameter(CASES, "cases");
    for (Matcher matcher : members) {
      type.addMethods(new MatcherWriter(matcher).write());
      addTo.addStatement("cases.add($L)", creation(matcher.about()));
    }
    return type.addType(
            TypeSpec.classBuilder(CATALOGUE)
                .addJavadoc(
                    "Describes them. It is a class of its own so that folding need not load it.\n")
                .addModifiers(Modifier.PUBLIC, Modifier.STATIC, Modifier.FINAL)
                .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build())
                .addMethod(addTo.build())
                .build())
        .build();
  }

  private static CodeBlock creation(RuleCase about) {
    return CodeBlock.of(
        "new $T($S, $S, $S, $L, $T.$L, $L, $L,\n$S,\n$S,\n$S,\n$T.$L, $S, $S,\n$S)",
        RuleCase.class,
        about.patternClass(),
        about.rule(),
        about.file(),
        about.line(),
        RuleCase.Kind.class,
        about.kind(),
        about.cost(),
        about.size(),
        about.match(),
        about.guards(),
        about.result(),
        RuleCase.Proof.class,
        about.proof(),
        about.types(),
        about.excuse(),
        about.witness());
  }

  private static MethodSpec.Builder overriding(String name) {
    return MethodSpec.methodBuilder(name)
        .addAnnotation(Override.class)
        .addModifiers(Modifier.PUBLIC);
  }

  static TypeSpec.Builder generatedClass(ClassName name) {
    return TypeSpec.classBuilder(name)
        .addModifiers(Modifier.PUBLIC, Modifier.FINAL)
        .addAnnotation(
            AnnotationSpec.builder(Generated.class).addMember("value", "$S", "foldsmith").build());
  }

  static JavaFile file(ClassName name, TypeSpec type) {
    return JavaFile.builder(name.packageName(), type).skipJavaLangImports(true).build();
  }

  private static <K extends Comparable<K>> Map<K, List<Matcher>> groups(
      List<Matcher> all, Function<Matcher, K> key) {
    return all.stream().collect(Collectors.groupingBy(key, TreeMap::new, Collectors.toList()));
  }

  private static String camelCase(Enum<?> constant) {
    return Arrays.stream(constant.name().split("_"))
        .map(word -> word.charAt(0) + word.substring(1).toLowerCase(Locale.ROOT))
        .collect(Collectors.joining());
  }
}
