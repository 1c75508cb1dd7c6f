package dev.foldsmith.processor.read;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.BinaryTree;
import com.sun.source.tree.BlockTree;
import com.sun.source.tree.ErroneousTree;
import com.sun.source.tree.ExpressionStatementTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.LiteralTree;
import com.sun.source.tree.MemberReferenceTree;
import com.sun.source.tree.MemberSelectTree;
import com.sun.source.tree.MethodInvocationTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.foldsmith.dsl.Flag;
import dev.foldsmith.processor.model.Tag;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.number.FloatFormat;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;

/**
 * Works out what the body of a rule or helper stands for, without running it. An instance is one
 * call's frame; helpers are inlined as they are met.
 */
final class Evaluator {
  private static final int MAX_DEPTH = 100;
  private static final String THIS = "this";

  private final Sources sources;
  private final Trees trees;
  private final Map<String, Meta> variables;

  /**
   * The nearest place in the author's own code, to blame for what goes wrong in a shipped helper.
   */
  private final TreePath caller;

  private final int depth;

  Evaluator(Sources sources, Trees trees, TreePath caller) {
    this(sources, trees, new HashMap<>(), caller, 0);
  }

  private Evaluator(
      Sources sources, Trees trees, Map<String, Meta> variables, TreePath caller, int depth) {
    this.sources = sources;
    this.trees = trees;
    this.variables = variables;
    this.caller = caller;
    this.depth = depth;
  }

  /** Calls a method. The arguments begin with the receiver, unless the method is static. */
  Meta call(ExecutableElement method, List<Meta> arguments, TreePath site) {
    Meta primitive = new Primitives(method, arguments, site).call();
    if (primitive != null) {
      return primitive;
    } else if (method.getModifiers().contains(Modifier.ABSTRACT)
        && arguments.get(0) instanceof Meta.Function function) {
      return function.apply(arguments.subList(1, arguments.size()), site);
    }
    Sources.Declaration helper = declaration(method, site);
    BlockTree body = ((MethodTree) helper.path().getLeaf()).getBody();
    if (body == null) {
      throw new Mistake(Tag.NOT_DSL, site, method.getSimpleName() + " has no body to inline");
    }
    Meta meaning = enter(helper, arguments, site).block(new TreePath(helper.path(), body));
    return Calls.wrap(method, arguments, meaning, site);
  }

  /** The value of a field that is a constant, of an enum or otherwise. */
  Meta constant(VariableElement field, TreePath site) {
    String name = field.getSimpleName().toString();
    if (field.getConstantValue() != null) {
      return new Meta.Literal(field.getConstantValue());
    }
    switch (Sources.ownerOf(field).toString()) {
      case "dev.foldsmith.dsl.Flag" -> {
        return new Meta.Literal(Flag.valueOf(name));
      }
      case "dev.foldsmith.dsl.Pred", "dev.foldsmith.dsl.FpPred" -> {
        return Primitives.predicate(Predicate.valueOf(name), site);
      }
      case "dev.foldsmith.runtime.ir.Op" -> {
        return new Meta.Literal(Op.valueOf(name));
      }
      case "dev.foldsmith.runtime.number.FloatFormat" -> {
        return new Meta.Literal(FloatFormat.valueOf(name));
      }
      default -> {}
    }
    Sources.Declaration declared = declaration(field, site);
    ExpressionTree initializer = ((VariableTree) declared.path().getLeaf()).getInitializer();
    if (initializer == null
        || !field.getModifiers().containsAll(Set.of(Modifier.STATIC, Modifier.FINAL))) {
      throw new Mistake(Tag.NOT_DSL, site, name + " must be static final, with an initializer");
    }
    Evaluator frame = enter(declared, List.of(), site);
    TreePath path = new TreePath(declared.path(), initializer);
    return field.getKind() == ElementKind.ENUM_CONSTANT
        ? frame.row(name, path)
        : frame.evaluate(path);
  }

  /** An enum constant, whose constructor stores each argument in a field. */
  private Meta row(String name, TreePath creation) {
    TreePath site = site(creation);
    Map<String, Meta> columns = new HashMap<>();
    List<Meta> arguments =
        evaluateAll(creation, ((NewClassTree) creation.getLeaf()).getArguments());
    if (!arguments.isEmpty()) {
      Sources.Declaration constructor = declaration(resolve(creation), site);
      Evaluator frame = enter(constructor, arguments, site);
      BlockTree body = ((MethodTree) constructor.path().getLeaf()).getBody();
      TreePath block = new TreePath(constructor.path(), body);
      for (StatementTree statement : body.getStatements()) {
        if (statement instanceof ExpressionStatementTree step
            && step.getExpression() instanceof AssignmentTree store) {
          TreePath path = new TreePath(new TreePath(block, step), store);
          String column =
              frame.resolve(new TreePath(path, store.getVariable())).getSimpleName().toString();
          columns.put(column, frame.evaluate(new TreePath(path, store.getExpression())));
        }
      }
    }
    return new Meta.Row(name, columns);
  }

  private Evaluator enter(Sources.Declaration declaration, List<Meta> arguments, TreePath site) {
    if (depth == MAX_DEPTH) {
      throw new Mistake(Tag.NOT_DSL, site, "helpers are inlined, so they cannot be recursive");
    }
    Map<String, Meta> bound = new HashMap<>();
    if (declaration.element() instanceof ExecutableElement method) {
      int first = arguments.size() - method.getParameters().size();
      if (first == 1) {
        bound.put(THIS, arguments.get(0));
      }
      for (int i = first; i < arguments.size(); i++) {
        bound.put(
            method.getParameters().get(i - first).getSimpleName().toString(), arguments.get(i));
      }
    }
    return new Evaluator(sources, declaration.trees(), bound, site, depth + 1);
  }

  private Sources.Declaration declaration(Element member, TreePath site) {
    Sources.Declaration declaration = sources.find(member, trees);
    if (declaration == null) {
      throw new Mistake(
          Tag.NOT_DSL,
          site,
          Sources.ownerOf(member).getSimpleName()
              + "."
              + member.getSimpleName()
              + " is neither part of the rule language nor a helper in a @Patterns class");
    }
    return declaration;
  }

  private Meta block(TreePath block) {
    for (StatementTree statement : ((BlockTree) block.getLeaf()).getStatements()) {
      TreePath path = new TreePath(block, statement);
      if (statement instanceof ReturnTree result && result.getExpression() != null) {
        return evaluate(new TreePath(path, result.getExpression()));
      } else if (statement instanceof VariableTree local && local.getInitializer() != null) {
        Meta value = evaluate(new TreePath(path, local.getInitializer()));
        variables.put(local.getName().toString(), value);
        name(value, local.getName().toString());
      } else {
        throw outsideTheLanguage(path, "; a body is initialised local variables, then one return");
      }
    }
    throw Mistake.leftToJavac();
  }

  private void name(Meta value, String name) {
    if (value instanceof Draft.Guarded guarded) {
      name(guarded.pattern, name);
    } else if (value instanceof Draft.Alternatives forms) {
      forms.options.forEach(option -> name(option, name));
    } else if (value instanceof Draft draft && draft.name == null && sources.isAuthors(trees)) {
      draft.name = name;
    }
  }

  private Meta evaluate(TreePath path) {
    Tree tree = path.getLeaf();
    if (tree instanceof MethodInvocationTree invocation) {
      return invoke(path, invocation);
    } else if (tree instanceof IdentifierTree || tree instanceof MemberSelectTree) {
      return variable(path);
    } else if (tree instanceof LiteralTree literal && literal.getValue() != null) {
      return new Meta.Literal(literal.getValue());
    } else if (tree instanceof ParenthesizedTree group) {
      return evaluate(new TreePath(path, group.getExpression()));
    } else if (tree instanceof UnaryTree minus
        && tree.getKind() == Tree.Kind.UNARY_MINUS
        && evaluate(new TreePath(path, minus.getExpression())) instanceof Meta.Literal literal
        && literal.value() instanceof Number number) {
      boolean isReal = number instanceof Double || number instanceof Float;
      return isReal
          ? new Meta.Literal(-number.doubleValue())
          : new Meta.Literal(-number.longValue());
    } else if (tree instanceof MemberReferenceTree
        && resolve(path) instanceof ExecutableElement method) {
      return reference(path, method);
    } else if (tree instanceof LambdaExpressionTree lambda) {
      return (Meta.Function) (arguments, site) -> lambda(path, lambda, arguments, site);
    }
    throw tree instanceof ErroneousTree
        ? Mistake.leftToJavac()
        : outsideTheLanguage(path, adviceFor(tree));
  }

  private static String adviceFor(Tree tree) {
    return switch (tree.getKind()) {
      case CONDITIONAL_EXPRESSION, SWITCH_EXPRESSION -> "; choose with when and orWhen, or pick";
      case TYPE_CAST, INSTANCE_OF -> "; to match only a constant, declare an IntConst or FpConst";
      default -> tree instanceof BinaryTree ? "; compute with methods, as in a.plus(b)" : "";
    };
  }

  private Meta invoke(TreePath path, MethodInvocationTree invocation) {
    TreePath select = new TreePath(path, invocation.getMethodSelect());
    if (!(resolve(select) instanceof ExecutableElement method)) {
      throw Mistake.leftToJavac();
    }
    List<Meta> arguments = new ArrayList<>();
    if (!method.getModifiers().contains(Modifier.STATIC)) {
      arguments.add(receiver(select));
    }
    List<Meta> written = evaluateAll(path, invocation.getArguments());
    int fixed = method.getParameters().size() - 1;
    if (method.isVarArgs()
        && !(written.size() > fixed && written.get(fixed) instanceof Meta.Many)) {
      arguments.addAll(written.subList(0, fixed));
      arguments.add(new Meta.Many(written.subList(fixed, written.size())));
    } else {
      arguments.addAll(written);
    }
    return call(method, arguments, site(path));
  }

  private Meta.Function reference(TreePath path, ExecutableElement method) {
    ExpressionTree qualifier = ((MemberReferenceTree) path.getLeaf()).getQualifierExpression();
    return (written, site) -> {
      List<Meta> arguments = new ArrayList<>(written);
      if (!method.getModifiers().contains(Modifier.STATIC)
          && written.size() == method.getParameters().size()) {
        arguments.add(0, evaluate(new TreePath(path, qualifier)));
      }
      return call(method, arguments, site);
    };
  }

  private Meta lambda(
      TreePath path, LambdaExpressionTree lambda, List<Meta> arguments, TreePath site) {
    Evaluator frame = new Evaluator(sources, trees, new HashMap<>(variables), site, depth);
    for (int i = 0; i < arguments.size(); i++) {
      frame.variables.put(lambda.getParameters().get(i).getName().toString(), arguments.get(i));
    }
    TreePath body = new TreePath(path, lambda.getBody());
    return lambda.getBody() instanceof BlockTree ? frame.block(body) : frame.evaluate(body);
  }

  private Meta variable(TreePath path) {
    Meta local =
        path.getLeaf() instanceof IdentifierTree name
            ? variables.get(name.getName().toString())
            : null;
    if (local != null) {
      return local;
    } else if (!(resolve(path) instanceof VariableElement field)) {
      throw outsideTheLanguage(path, "");
    } else if (!field.getModifiers().contains(Modifier.STATIC)
        && receiver(path) instanceof Meta.Row row) {
      Meta column = row.columns().get(field.getSimpleName().toString());
      if (column == null) {
        throw new Mistake(
            Tag.NOT_DSL,
            site(path),
            field + " must be static final, or set by its enum's constructor");
      }
      return column;
    } else if (!field.getKind().isField() || !field.getModifiers().contains(Modifier.STATIC)) {
      throw outsideTheLanguage(path, "");
    } else {
      return constant(field, site(path));
    }
  }

  private Meta receiver(TreePath member) {
    return member.getLeaf() instanceof MemberSelectTree select
        ? evaluate(new TreePath(member, select.getExpression()))
        : variables.getOrDefault(THIS, new Meta.Row(THIS, Map.of()));
  }

  private List<Meta> evaluateAll(TreePath parent, List<? extends ExpressionTree> expressions) {
    return expressions.stream().map(each -> evaluate(new TreePath(parent, each))).toList();
  }

  private Element resolve(TreePath path) {
    Element element = trees.getElement(path);
    if (element == null
        || element.asType() == null
        || element.asType().getKind() == TypeKind.ERROR) {
      throw Mistake.leftToJavac();
    }
    return element;
  }

  private TreePath site(TreePath path) {
    return sources.isAuthors(trees) ? path : caller;
  }

  private Mistake outsideTheLanguage(TreePath path, String advice) {
    String kind = path.getLeaf().getKind().name().toLowerCase(Locale.ROOT).replace('_', ' ');
    return new Mistake(
        Tag.NOT_DSL,
        site(path),
        "a rule is read, never run, and this Java (" + kind + ") is outside its language" + advice);
  }
}
