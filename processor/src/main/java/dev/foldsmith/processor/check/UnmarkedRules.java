package dev.foldsmith.processor.check;

import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.foldsmith.dsl.Fact;
import dev.foldsmith.dsl.Fold;
import dev.foldsmith.dsl.Rule;
import dev.foldsmith.dsl.Select;
import dev.foldsmith.processor.model.Problem;
import dev.foldsmith.processor.model.Tag;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;

/** Finds methods that are rules in all but their annotation, and so would be ignored in silence. */
public final class UnmarkedRules {
  private UnmarkedRules() {}

  public static List<Problem> in(TypeElement patternClass, Trees trees) {
    List<ExecutableElement> suspects =
        ElementFilter.methodsIn(patternClass.getEnclosedElements()).stream()
            .filter(UnmarkedRules::isSuspect)
            .toList();
    Set<String> mentioned = suspects.isEmpty() ? Set.of() : namesIn(patternClass, trees);
    return suspects.stream()
        .filter(method -> !mentioned.contains(method.getSimpleName().toString()))
        .map(
            method ->
                new Problem(
                    Tag.DECLARATION,
                    trees.getPath(method),
                    method.getSimpleName() + " lacks @Fold or @Fact, and no rule calls it"))
        .toList();
  }

  /** A static method may be a helper of other classes. */
  private static boolean isSuspect(ExecutableElement method) {
    return method.getReturnType().toString().equals(Rule.class.getName())
        && !method.getModifiers().contains(Modifier.STATIC)
        && Stream.of(Fold.class, Fact.class, Select.class)
            .allMatch(mark -> method.getAnnotation(mark) == null);
  }

  private static Set<String> namesIn(TypeElement patternClass, Trees trees) {
    Set<String> names = new HashSet<>();
    new TreeScanner<Void, Void>() {
      @Override
      public Void visitIdentifier(IdentifierTree tree, Void unused) {
        names.add(tree.getName().toString());
        return null;
      }

      @Override
      public Void visitMemberSelect(MemberSelectTree tree, Void unused) {
        names.add(tree.getIdentifier().toString());
        return super.visitMemberSelect(tree, null);
      }

      @Override
      public Void visitMemberReference(MemberReferenceTree tree, Void unused) {
        names.add(tree.getName().toString());
        return super.visitMemberReference(tree, null);
      }
    }.scan(trees.getTree(patternClass), null);
    return names;
  }
}
