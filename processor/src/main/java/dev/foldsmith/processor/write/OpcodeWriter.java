package dev.foldsmith.processor.write;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeSpec;
import dev.foldsmith.processor.model.Callee;
import dev.foldsmith.runtime.ir.Opcode;
import java.util.List;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/** Writes the tables of opcodes, from which the allocator and the emitter work. */
public final class OpcodeWriter {
  private OpcodeWriter() {}

  public static List<JavaFile> write(List<Callee.Instruction> instructions) {
    return instructions.stream()
        .collect(
            Collectors.groupingBy(Callee.Instruction::table, TreeMap::new, Collectors.toList()))
        .entrySet()
        .stream()
        .map(table -> table(table.getKey(), table.getValue()))
        .toList();
  }

  private static JavaFile table(ClassName name, List<Callee.Instruction> instructions) {
    TypeSpec.Builder table =
        PackWriter.generatedClass(name)
            .addMethod(MethodSpec.constructorBuilder().addModifiers(Modifier.PRIVATE).build());
    for (Callee.Instruction instruction : instructions) {
      table.addField(
          FieldSpec.builder(
                  Opcode.class,
                  instruction.name(),
                  Modifier.PUBLIC,
                  Modifier.STATIC,
                  Modifier.FINAL)
              .initializer(
                  "new $T($S, $S,\n$>$L,\n$T.of($L),\n0x$LL, $L)$<",
                  Opcode.class,
                  instruction.name(),
                  instruction.form(),
                  operand(instruction.result()),
                  List.class,
                  instruction.operands().stream()
                      .map(OpcodeWriter::operand)
                      .collect(CodeBlock.joining(",\n")),
                  Long.toHexString(instruction.clobbers()),
                  instruction.traits())
              .build());
    }
    return PackWriter.file(name, table.build());
  }

  private static CodeBlock operand(Opcode.Operand operand) {
    return CodeBlock.of(
        "new $T($T.$L, $T.$L, $L)",
        Opcode.Operand.class,
        Opcode.Role.class,
        operand.role(),
        Opcode.Access.class,
        operand.access(),
        operand.register());
  }
}
