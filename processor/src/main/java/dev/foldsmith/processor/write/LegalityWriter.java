package dev.foldsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import dev.foldsmith.processor.model.LegalOperation;
import dev.foldsmith.runtime.analysis.Legality;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/** Writes a target's declared operations as the test that the DAG asks. */
public final class LegalityWriter {
  private LegalityWriter() {}

  public static JavaFile write(ClassName name, List<LegalOperation> legal) {
    CodeBlock.Builder code = CodeBlock.builder().add("return switch (op) {\n$>");
    legal.stream()
        .collect(Collectors.groupingBy(LegalOperation::op, TreeMap::new, Collectors.toList()))
        .forEach(
            (op, types) ->
                code.addStatement(
                    "case $L -> $L",
                    op == Matcher.underlying(op) || !op.isChained()
                        ? op
                        : op + ", " + Matcher.underlying(op),
                    types.stream().map(LegalityWriter::test).collect(CodeBlock.joining("\n|| "))));
    MethodSpec isLegal =
        MethodSpec.methodBuilder("isLegal")
            .addAnnotation(Override.class)
            .addModifiers(Modifier.PUBLIC)
            .returns(boolean.class)
            .addParameter(Op.class, "op")
            .addParameter(Type.class, "result")
            .addParameter(Type.class, "operand")
            .addCode(code.addStatement("default -> false").add("$<};\n").build())
            .build();
    return PackWriter.file(
        name,
        PackWriter.generatedClass(name)
            .addSuperinterface(Legality.class)
            .addMethod(isLegal)
            .build());
  }

  private static CodeBlock test(LegalOperation legal) {
    CodeBlock type =
        CodeBlock.of(
            "$L == $L",
            legal.isTypedByOperand() ? "operand" : "result",
            TypeCode.scalar(legal.type()));
    return legal.from() == null
        ? type
        : CodeBlock.of("($L && operand == $L)", type, TypeCode.scalar(legal.from()));
  }
}
