package dev.foldsmith.processor.model;

import com.palantir.javapoet.ClassName;
import com.sun.source.util.TreePath;

/**
 * A {@code @Fold} or {@code @Fact} method.
 *
 * @param excuse the reason given for a bounded or licensed proof; otherwise empty
 * @param stages the {@code Stages} that it asks to run in
 */
public record Rule(
    ClassName patternClass,
    String name,
    TreePath site,
    String file,
    int line,
    String excuse,
    int stages) {

  /** A class beside the rule's own, named after it. */
  public ClassName generatedClass(String suffix) {
    return ClassName.get(
        patternClass.packageName(), String.join("_", patternClass.simpleNames()) + suffix);
  }
}
