package dev.foldsmith.processor;

import com.google.auto.service.AutoService;
import com.sun.source.util.Trees;
import dev.foldsmith.dsl.Fact;
import dev.foldsmith.dsl.Fold;
import dev.foldsmith.dsl.Instruction;
import dev.foldsmith.dsl.Legal;
import dev.foldsmith.dsl.Patterns;
import dev.foldsmith.dsl.Select;
import java.io.IOException;
import java.lang.reflect.Method;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.ProcessingEnvironment;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.annotation.processing.SupportedOptions;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.tools.Diagnostic;

/** Proves the rules of a compilation and writes their pack, or reports why it cannot. */
@AutoService(Processor.class)
@SupportedAnnotationTypes("dev.foldsmith.dsl.*")
@SupportedOptions({FoldsmithProcessor.PACK_OPTION, FoldsmithProcessor.KEEP_OPTION})
public final class FoldsmithProcessor extends AbstractProcessor {
  /** Names the generated pack's class. By default it is named after the first pattern class. */
  public static final String PACK_OPTION = "foldsmith.pack";

  /**
   * Names a folder in which the processor keeps the pack's sources and classes between builds. It
   * then compiles those that changed, and gives javac class files.
   */
  public static final String KEEP_OPTION = "foldsmith.keep";

  @Override
  public SourceVersion getSupportedSourceVersion() {
    return SourceVersion.latestSupported();
  }

  @Override
  public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
    Set<? extends Element> marked =
        round.getElementsAnnotatedWithAny(
            Set.of(
                Patterns.class,
                Fold.class,
                Fact.class,
                Select.class,
                Instruction.class,
                Legal.class,
                Legal.All.class));
    if (marked.isEmpty()) {
      return false;
    }
    Trees trees;
    try {
      trees = Trees.instance(unwrapped());
    } catch (IllegalArgumentException notJavac) {
      error("Foldsmith reads the source of rules through javac, and this is another compiler");
      return false;
    }
    try {
      new Compilation(processingEnv, trees).run(marked);
    } catch (IOException e) {
      error("Foldsmith cannot write the rule pack: " + e.getMessage());
    }
    return false;
  }

  /** IntelliJ's build hands processors a proxy, and offers this way back to javac's own. */
  private ProcessingEnvironment unwrapped() {
    try {
      Method unwrap =
          Class.forName(
                  "org.jetbrains.jps.javac.APIWrappers",
                  true,
                  processingEnv.getClass().getClassLoader())
              .getMethod("unwrap", Class.class, Object.class);
      return unwrap.invoke(null, ProcessingEnvironment.class, processingEnv)
              instanceof ProcessingEnvironment own
          ? own
          : processingEnv;
    } catch (ReflectiveOperationException notIntelliJ) {
      return processingEnv;
    }
  }

  private void error(String message) {
    processingEnv.getMessager().printMessage(Diagnostic.Kind.ERROR, message);
  }
}
