package dev.foldsmith.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.ParameterSpec;
import dev.foldsmith.runtime.analysis.Facts;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.rules.Rewriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;

/**
 * The code of one matcher as it grows: a run of tests, inside a loop for each commutation. It may
 * be cut into parts, a method each, so that the JIT compiles only as far as real nodes get.
 */
final class Body {
  /** The names of a matcher's own parameters and locals. */
  static final String ROOT = "root";

  static final String REWRITER = "rewriter";
  static final String FACTS = "facts";
  static final String KNOWN = "known";
  private static final String FAILED = "failed";
  private static final String RESULT = "result";

  /** A test that fails sets its bit in an {@code int}. */
  private static final int TESTS_PER_PART = Integer.SIZE - 1;

  private final NameAllocator names = new NameAllocator();
  private final List<ParameterSpec> locals = new ArrayList<>();
  private final List<Part> parts = new ArrayList<>();
  private final Matcher matcher;
  private final boolean isFold;
  private Part part;
  private int orders;

  private static final class Part {
    final String name;
    final List<ParameterSpec> inScope;
    final int firstTest;
    final CodeBlock.Builder code = CodeBlock.builder();
    final List<String> reasons = new ArrayList<>();
    int loops;
    boolean mayFail;

    Part(String name, List<ParameterSpec> inScope, int firstTest) {
      this.name = name;
      this.inScope = List.copyOf(inScope);
      this.firstTest = firstTest;
    }
  }

  Body(Matcher matcher, boolean isFold) {
    this.matcher = matcher;
    this.isFold = isFold;
    List.of(FAILED, RESULT).forEach(names::newName);
    addLocal(Node.class, ROOT);
    addLocal(isFold ? Rewriter.class : Bits.class, isFold ? REWRITER : KNOWN);
    addLocal(Facts.class, FACTS);
    part = new Part(matcher.method(), locals, 0);
    parts.add(part);
  }

  private String addLocal(Class<?> type, String name) {
    String unique = names.newName(name);
    locals.add(ParameterSpec.builder(type, unique).build());
    return unique;
  }

  /** Declares a local, and returns the name that it got. */
  String declare(Class<?> type, String name, CodeBlock value) {
    String unique = addLocal(type, name);
    part.code.addStatement("$T $N = $L", type, unique, value);
    return unique;
  }

  /** Declares a local that the next expression assigns, and that no other reads. */
  String temporary(Class<?> type, String name) {
    String unique = names.newName(name);
    part.code.addStatement("$T $N", type, unique);
    return unique;
  }

  void statement(CodeBlock statement) {
    part.code.addStatement(statement);
  }

  /** Gives up on this operand order where {@code condition} holds; {@code --explain} says why. */
  void failIf(CodeBlock condition, String why) {
    part.code.beginControlFlow("if ($L)", condition);
    if (isFold) {
      part.code.addStatement("$N |= 1 << $L", FAILED, part.reasons.size());
      part.reasons.add(why.replace('\n', ' '));
    }
    giveUp();
    if (part.reasons.size() == TESTS_PER_PART) {
      continueIn("From" + (part.firstTest + TESTS_PER_PART));
    }
  }

  void failQuietlyIf(CodeBlock condition) {
    part.code.beginControlFlow("if ($L)", condition);
    giveUp();
  }

  private void giveUp() {
    part.mayFail = true;
    part.code
        .addStatement(part.loops > 0 ? "continue" : isFold ? "break match" : "return " + KNOWN)
        .endControlFlow();
  }

  /** Runs all that follows for both operand orders; returns the name of the first's index. */
  String forBothOrders() {
    String order = addLocal(int.class, orders++ == 0 ? "order" : "order" + orders);
    part.loops++;
    part.code.beginControlFlow("for (int $1N = 0; $1N < 2; $1N++)", order);
    return order;
  }

  /** Puts all that follows of a fold in a method of its own. */
  void continueIn(String suffix) {
    part = new Part(matcher.method() + "$" + suffix, locals, part.firstTest + part.reasons.size());
    parts.add(part);
  }

  /** The matcher, and then the methods that it continues in. */
  List<MethodSpec.Builder> finish() {
    List<MethodSpec.Builder> methods = new ArrayList<>();
    Set<String> mentioned = new HashSet<>(Set.of(REWRITER));
    CodeBlock next = null;
    for (int i = parts.size() - 1; i >= 0; i--) {
      Part each = parts.get(i);
      if (i > 0) {
        mentioned.addAll(Arrays.asList(each.code.build().toString().split("[^\\p{L}\\p{N}_$]+")));
      }
      List<ParameterSpec> parameters =
          i == 0
              ? each.inScope
              : each.inScope.stream().filter(local -> mentioned.contains(local.name())).toList();
      if (next != null) {
        handOver(each, next);
      }
      methods.add(
          0,
          MethodSpec.methodBuilder(each.name)
              .addModifiers(i == 0 ? Modifier.PUBLIC : Modifier.PRIVATE, Modifier.STATIC)
              .returns(isFold ? Node.class : Bits.class)
              .addParameters(parameters)
              .addCode(close(each)));
      String arguments =
          parameters.stream().map(ParameterSpec::name).collect(Collectors.joining(", "));
      next = CodeBlock.of("$N($L)", each.name, arguments);
    }
    return methods;
  }

  private static void handOver(Part from, CodeBlock call) {
    if (from.loops == 0) {
      from.code.addStatement("return $L", call);
    } else {
      from.code
          .addStatement("$T $N = $L", Node.class, RESULT, call)
          .beginControlFlow("if ($N != null)", RESULT)
          .addStatement("return $N", RESULT)
          .endControlFlow();
    }
  }

  private CodeBlock close(Part done) {
    for (int i = 0; i < done.loops; i++) {
      done.code.endControlFlow();
    }
    if (!isFold) {
      return done.code.addStatement("return $N", KNOWN).build();
    } else if (!done.mayFail && done.loops == 0) {
      return done.code.build();
    }
    CodeBlock.Builder code = CodeBlock.builder();
    if (!done.reasons.isEmpty()) {
      code.addStatement("int $N = 0", FAILED);
    }
    code.beginControlFlow("match:").add(done.code.build()).endControlFlow();
    if (!done.reasons.isEmpty()) {
      code.beginControlFlow("if ($N.isExplaining())", REWRITER)
          .addStatement(
              "$N.missed($L, $L, $N, $S)",
              REWRITER,
              matcher.index(),
              done.firstTest,
              FAILED,
              String.join("\n", done.reasons))
          .endControlFlow();
    }
    return code.addStatement("return null").build();
  }
}
