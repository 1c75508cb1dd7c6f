package dev.foldsmith.processor.read;

import com.palantir.javapoet.ClassName;
import com.sun.source.util.TreePath;
import dev.foldsmith.dsl.Destroyed;
import dev.foldsmith.dsl.Free;
import dev.foldsmith.dsl.Glued;
import dev.foldsmith.dsl.In;
import dev.foldsmith.dsl.Instruction;
import dev.foldsmith.dsl.Tied;
import dev.foldsmith.processor.model.Callee;
import dev.foldsmith.processor.model.Tag;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opcode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import org.jspecify.annotations.Nullable;

/** Reads calls of the methods that are more than their meaning: instructions and requests. */
final class Calls {
  private static final Pattern HOLE = Pattern.compile("\\{(\\w*)(:\\w)?}|[{}]");
  private static final int MAX_OPERANDS = 10;

  private final ExecutableElement method;
  private final TreePath site;
  private final Meta.@Nullable Row row;
  private final List<String> names = new ArrayList<>();
  private final List<Opcode.Operand> operands = new ArrayList<>();
  private final List<Draft> arguments = new ArrayList<>();
  private final List<Draft.Equation> limits = new ArrayList<>();
  private @Nullable Draft chain;

  private Calls(ExecutableElement method, List<Meta> given, TreePath site) {
    this.method = method;
    this.site = site;
    boolean isStatic = method.getModifiers().contains(Modifier.STATIC);
    this.row = isStatic ? null : given.get(0).as(Meta.Row.class, site);
    for (int i = 0; i < method.getParameters().size(); i++) {
      add(method.getParameters().get(i), given.get(isStatic ? i : i + 1));
    }
  }

  /** What a call of {@code method} stands for, given what its body does. */
  static Meta wrap(ExecutableElement method, List<Meta> given, Meta meaning, TreePath site) {
    Instruction declared = method.getAnnotation(Instruction.class);
    if (declared != null) {
      return new Calls(method, given, site).instruction(declared, meaning.as(Draft.class, site));
    } else if (method.getAnnotation(Free.class) == null) {
      return meaning;
    } else if (given.size() != 1 || !method.getModifiers().contains(Modifier.STATIC)) {
      throw new Mistake(Tag.DECLARATION, site, "a @Free helper is static and takes one value");
    }
    Callee request = new Callee.Request(Sources.ownerOf(method) + "." + method.getSimpleName());
    return new Draft.Call(
        site, request, List.of(given.get(0).as(Draft.class, site)), meaning.as(Draft.class, site));
  }

  private void add(VariableElement parameter, Meta argument) {
    String type = Sort.simpleName(parameter.asType());
    Sort usual = Sort.ofDslType(type);
    if (usual == null || type.endsWith("Pred")) {
      throw fault(parameter + " must be a value, a constant, a type or a chain");
    }
    Sort actual =
        argument instanceof Meta.TypeValue given
            ? given.sort()
            : argument.as(Draft.class, site).sort;
    limits.add(new Draft.Equation(Parameters.limit(parameter, usual, site), actual));
    if (type.equals("Chain")) {
      chain = (Draft) argument;
    } else if (argument instanceof Draft value) {
      In fixed = parameter.getAnnotation(In.class);
      names.add(parameter.getSimpleName().toString());
      arguments.add(value);
      operands.add(
          new Opcode.Operand(
              role(parameter, type),
              access(parameter),
              fixed == null ? Opcode.ANY_REGISTER : fixed.value()));
    }
  }

  private static Opcode.Role role(VariableElement parameter, String type) {
    if (parameter.getAnnotation(Glued.class) != null) {
      return Opcode.Role.GLUED;
    }
    return switch (type) {
      case "IntConst" -> Opcode.Role.IMMEDIATE;
      case "Address" -> Opcode.Role.ADDRESS;
      default -> Opcode.Role.REGISTER;
    };
  }

  private static Opcode.Access access(VariableElement parameter) {
    if (parameter.getAnnotation(Tied.class) != null) {
      return Opcode.Access.TIED;
    }
    return parameter.getAnnotation(Destroyed.class) != null
        ? Opcode.Access.DESTROYED
        : Opcode.Access.READ;
  }

  private Draft instruction(Instruction declared, Draft meaning) {
    if (operands.size() > MAX_OPERANDS) {
      throw fault("it has over " + MAX_OPERANDS + " operands");
    }
    Opcode.Role result =
        meaning.sort.kinds.contains(Sort.Kind.CHAIN) ? Opcode.Role.NONE : declared.result();
    ClassName owner = ClassName.get((TypeElement) Sources.ownerOf(method)).topLevelClassName();
    String name =
        method
            .getSimpleName()
            .toString()
            .replaceAll("(?<=[a-z0-9])(?=[A-Z])", "_")
            .toUpperCase(Locale.ROOT);
    Callee callee =
        new Callee.Instruction(
            owner.peerClass(owner.simpleName() + "Opcodes"),
            row == null ? name : row.name() + "_" + name,
            HOLE.matcher(declared.value())
                .replaceAll(hole -> Matcher.quoteReplacement(fill(hole.group(1), hole.group(2)))),
            new Opcode.Operand(result, Opcode.Access.READ, declared.out()),
            List.copyOf(operands),
            Arrays.stream(declared.clobbers())
                .mapToLong(register -> 1L << register)
                .reduce(0, (one, other) -> one | other),
            (declared.commutes() ? Opcode.COMMUTES : 0)
                | (declared.earlyResult() ? Opcode.EARLY_RESULT : 0)
                | effects(meaning),
            declared.cost());
    if (chain != null) {
      arguments.add(chain);
    }
    Draft call = new Draft.Call(site, callee, arguments, meaning);
    call.equations.addAll(limits);
    return call;
  }

  private String fill(@Nullable String name, @Nullable String modifier) {
    String suffix = modifier == null ? "}" : modifier + "}";
    if (name == null) {
      throw fault("its form has a stray brace");
    } else if (names.contains(name)) {
      return "{" + names.indexOf(name) + suffix;
    } else if (name.equals("out")) {
      return "{r" + suffix;
    } else if (row != null && row.columns().get(name) instanceof Meta.Literal text) {
      return text.value().toString();
    }
    throw fault("its form names {" + name + "}, which is no operand or field");
  }

  /** The traits that follow from what the meaning does, apart from its arguments. */
  private int effects(Draft draft) {
    if (arguments.contains(draft) || draft.equals(chain)) {
      return 0;
    } else if (draft instanceof Draft.Call call) {
      return effects(call.meaning);
    } else if (draft instanceof Draft.Alternatives forms) {
      return effects(forms.options.get(0));
    } else if (!(draft instanceof Draft.Node node)) {
      return 0;
    } else {
      int own = node.op.isChained() ? Opcode.CHAINED : 0;
      own |= node.op == Op.PLAIN_LOAD || node.op == Op.SET_FPENV ? Opcode.READS_MEMORY : 0;
      own |= node.op == Op.PLAIN_STORE || node.op == Op.GET_FPENV ? Opcode.WRITES_MEMORY : 0;
      return node.operands.stream()
          .mapToInt(this::effects)
          .reduce(own, (one, other) -> one | other);
    }
  }

  private Mistake fault(String message) {
    return new Mistake(
        Tag.INSTRUCTION, site, method.getSimpleName() + " is no valid instruction: " + message);
  }
}
