package dev.foldsmith.processor.read;

import com.sun.source.util.TreePath;
import dev.foldsmith.dsl.AnyOf;
import dev.foldsmith.dsl.Dsl;
import dev.foldsmith.dsl.Formats;
import dev.foldsmith.dsl.Widths;
import dev.foldsmith.processor.model.Algebra;
import dev.foldsmith.processor.model.Tag;
import dev.foldsmith.processor.model.TypeSets;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;

/** What a rule's parameter ranges over. */
final class Parameters {
  private static final int MAX_WIDTH = 4096;
  private static final Set<String> FUNCTIONS = Set.of("Unary", "Binary", "Ternary", "Cast");
  private static final Set<String> CONSTANTS =
      Set.of("IntConst", "FpConst", "Classes", "Pred", "FpPred", "Condition");

  /** One value of a parameter, labelled if the parameter has others. */
  record Option(Meta value, String label) {}

  private Parameters() {}

  static List<Option> options(VariableElement parameter, TreePath site, Evaluator evaluator) {
    String name = parameter.getSimpleName().toString();
    if (parameter.asType().getKind() == TypeKind.ERROR) {
      throw Mistake.leftToJavac();
    }
    if (parameter.asType() instanceof DeclaredType declared) {
      Element type = declared.asElement();
      String simpleName = type.getSimpleName().toString();
      if (Sources.ownerOf(type).toString().equals(Dsl.class.getPackageName())) {
        Sort sort = Sort.ofDslType(simpleName);
        if (FUNCTIONS.contains(simpleName)) {
          return operations(parameter, site);
        } else if (sort != null && !simpleName.equals("Guard")) {
          return List.of(new Option(variable(parameter, simpleName, sort, site), ""));
        }
      }
      if (type.getKind() == ElementKind.ENUM) {
        return rows(type, name, site, evaluator);
      }
    }
    throw new Mistake(
        Tag.DECLARATION,
        site,
        name
            + " must be a value, constant, type, predicate or operation of the rule language, or an enum");
  }

  /** The constants of an enum. */
  static List<Option> rows(Element type, String name, TreePath site, Evaluator evaluator) {
    List<Option> rows = new ArrayList<>();
    for (Element member : type.getEnclosedElements()) {
      if (member.getKind() == ElementKind.ENUM_CONSTANT) {
        rows.add(
            new Option(evaluator.constant((VariableElement) member, site), name + " = " + member));
      }
    }
    return rows;
  }

  private static List<Option> operations(VariableElement parameter, TreePath site) {
    AnyOf family = parameter.getAnnotation(AnyOf.class);
    if (family == null || family.value().length == 0) {
      throw new Mistake(Tag.DECLARATION, site, parameter + " needs @AnyOf to name its operations");
    }
    List<Option> options = new ArrayList<>();
    for (Op op : family.value()) {
      Meta.Function function = (arguments, at) -> Nodes.apply(op, arguments, at);
      options.add(new Option(function, parameter + " = " + Algebra.name(op)));
    }
    return options;
  }

  private static Meta variable(
      VariableElement parameter, String dslType, Sort usual, TreePath site) {
    String name = parameter.getSimpleName().toString();
    if (parameter.getAnnotation(AnyOf.class) != null) {
      throw new Mistake(Tag.DECLARATION, site, "@AnyOf needs a Unary, Binary, Ternary or Cast");
    }
    Sort sort = limit(parameter, usual, site);
    if (dslType.endsWith("Type")) {
      sort.name = name;
      return new Meta.TypeValue(sort);
    }
    return new Draft.Variable(site, sort, name, CONSTANTS.contains(dslType));
  }

  /** The sort of a parameter, within the types that its annotations allow. */
  static Sort limit(VariableElement parameter, Sort usual, TreePath site) {
    Widths widths = parameter.getAnnotation(Widths.class);
    Formats formats = parameter.getAnnotation(Formats.class);
    List<Type> types;
    if (widths != null) {
      IntStream listed =
          widths.value().length > 0
              ? Arrays.stream(widths.value()).sorted().distinct()
              : TypeSets.INTEGERS.stream().mapToInt(Type::width);
      types =
          listed
              .filter(width -> width >= widths.min() && width <= widths.max())
              .mapToObj(width -> integerType(width, site))
              .toList();
    } else if (formats != null) {
      types = Arrays.stream(formats.value()).sorted().distinct().map(Type::floating).toList();
    } else {
      return usual;
    }
    if (types.isEmpty()
        || usual.only != null
        || !usual.kinds.contains(Sort.Kind.of(types.get(0)))) {
      throw new Mistake(Tag.TYPES, site, "this annotation leaves " + parameter + " no type");
    }
    return Sort.among(types);
  }

  static Type integerType(int width, TreePath site) {
    if (width < 1 || width > MAX_WIDTH) {
      throw new Mistake(Tag.TYPES, site, "a width must be from 1 to " + MAX_WIDTH);
    }
    return Type.integer(width);
  }
}
