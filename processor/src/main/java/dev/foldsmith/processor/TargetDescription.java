package dev.foldsmith.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.sun.source.util.Trees;
import dev.foldsmith.dsl.Instruction;
import dev.foldsmith.dsl.Legal;
import dev.foldsmith.processor.check.Coverage;
import dev.foldsmith.processor.check.Instructions;
import dev.foldsmith.processor.model.Case;
import dev.foldsmith.processor.model.DefinedInstruction;
import dev.foldsmith.processor.model.LegalOperation;
import dev.foldsmith.processor.model.Problem;
import dev.foldsmith.processor.model.Tag;
import dev.foldsmith.processor.read.RuleReader;
import dev.foldsmith.processor.write.LegalityWriter;
import dev.foldsmith.processor.write.OpcodeWriter;
import dev.foldsmith.prover.Prover;
import dev.foldsmith.runtime.rules.Stages;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** What a compilation says of a target: its instructions and its legal operations. */
final class TargetDescription {
  private final Trees trees;
  private final Set<? extends Element> marked;
  private final List<DefinedInstruction> instructions;

  TargetDescription(Trees trees, Set<? extends Element> marked, RuleReader reader) {
    this.trees = trees;
    this.marked = marked;
    this.instructions =
        ElementFilter.methodsIn(marked).stream()
            .filter(method -> method.getAnnotation(Instruction.class) != null)
            .flatMap(method -> reader.readInstructions(method).stream())
            .toList();
  }

  /** Checks it against the compilation's cases, and gives its tables. */
  List<JavaFile> compile(List<Case> cases, Prover prover, Consumer<Problem> problems) {
    Instructions.check(instructions, prover, problems);
    List<JavaFile> files =
        new ArrayList<>(
            OpcodeWriter.write(
                instructions.stream().map(DefinedInstruction::instruction).toList()));
    for (TypeElement type : ElementFilter.typesIn(marked)) {
      List<LegalOperation> legal =
          Arrays.stream(type.getAnnotationsByType(Legal.class))
              .flatMap(each -> LegalOperation.of(each).stream())
              .toList();
      if (!legal.isEmpty()) {
        ClassName owner = ClassName.get(type);
        files.add(
            LegalityWriter.write(
                owner.topLevelClassName().peerClass(owner.simpleName() + "Legality"), legal));
        List<String> gaps = Coverage.gaps(legal, cases);
        // Alone, the declaration is only part of its module.
        if (!gaps.isEmpty()
            && cases.stream().anyMatch(source -> source.stages() == Stages.SELECT)) {
          String message =
              "no @Select rule takes these legal operations whatever their operands are:\n";
          problems.accept(
              new Problem(Tag.COVERAGE, trees.getPath(type), message + String.join("\n", gaps)));
        }
      }
    }
    return files;
  }
}
