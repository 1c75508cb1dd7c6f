package dev.foldsmith.x86.rules;

import static com.google.common.truth.Truth.assertThat;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.source.util.Trees;
import dev.foldsmith.dsl.Instruction;
import dev.foldsmith.processor.model.Callee;
import dev.foldsmith.processor.model.DefinedInstruction;
import dev.foldsmith.processor.model.Problem;
import dev.foldsmith.processor.read.RuleReader;
import dev.foldsmith.processor.read.Sources;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.x86.rules.instructions.PackedOpcodes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Reads the instructions' meanings from their source, just as the proofs do. */
@SupportedAnnotationTypes("*")
final class Definitions extends AbstractProcessor {
  private static final Path SOURCES = Path.of("src/main/java/dev/foldsmith/x86/rules");

  private final List<DefinedInstruction> found = new ArrayList<>();
  private final List<Problem> problems = new ArrayList<>();

  static List<DefinedInstruction> read() throws IOException {
    JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    Definitions reader = new Definitions();
    try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8);
        Stream<Path> paths = Files.walk(SOURCES)) {
      List<Path> sources = paths.filter(Files::isRegularFile).sorted().toList();
      JavaCompiler.CompilationTask task =
          javac.getTask(
              null,
              files,
              null,
              List.of("-proc:only"),
              null,
              files.getJavaFileObjectsFromPaths(sources));
      task.setProcessors(List.of(reader));
      assertThat(task.call()).isTrue();
    }
    assertThat(reader.problems).isEmpty();
    return reader.found;
  }

  static Opcode opcodeOf(Callee.Instruction instruction) throws ReflectiveOperationException {
    return (Opcode)
        Class.forName(instruction.table().reflectionName()).getField(instruction.name()).get(null);
  }

  static boolean isPacked(Opcode opcode) {
    try {
      return PackedOpcodes.class.getField(opcode.name()).get(null) == opcode;
    } catch (ReflectiveOperationException e) {
      return false;
    }
  }

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    Trees trees = Trees.instance(processingEnv);
    try (Sources sources = new Sources(processingEnv, trees)) {
      RuleReader reader = new RuleReader(trees, sources, problems::add);
      ElementFilter.methodsIn(round.getElementsAnnotatedWith(Instruction.class))
          .forEach(method -> found.addAll(reader.readInstructions(method)));
    } catch (IOException e) {
      throw new AssertionError(e);
    }
    return false;
  }
}
