package dev.foldsmith.processor.write;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.NameAllocator;
import java.util.List;

/** The body of one matcher as it grows: a run of tests, inside a loop for each commutation. */
final class Body {
  /** The names of a matcher's own parameters and locals. */
  static final String ROOT = "root";

  static final String REWRITER = "rewriter";
  static final String FACTS = "facts";
  static final String KNOWN = "known";

  private final CodeBlock.Builder code = CodeBlock.builder();
  private final NameAllocator names = new NameAllocator();
  private final int caseIndex;
  private final boolean isFold;
  private int loops;
  private int tests;

  Body(int caseIndex, boolean isFold) {
    this.caseIndex = caseIndex;
    this.isFold = isFold;
    List.of(ROOT, REWRITER, FACTS, KNOWN).forEach(names::newName);
  }

  /** Declares a local, and returns the name that it got. */
  String declare(Class<?> type, String name, CodeBlock value) {
    String unique = names.newName(name);
    code.addStatement("$T $N = $L", type, unique, value);
    return unique;
  }

  void statement(CodeBlock statement) {
    code.addStatement(statement);
  }

  /** Gives up on this operand order where {@code condition} holds; {@code --explain} says why. */
  void failIf(CodeBlock condition, String why) {
    code.beginControlFlow("if ($L)", condition);
    if (isFold) {
      code.addStatement("$N.missed($L, $L, $S)", REWRITER, caseIndex, tests++, why);
    }
    giveUp();
    code.endControlFlow();
  }

  void failQuietlyIf(CodeBlock condition) {
    code.beginControlFlow("if ($L)", condition);
    giveUp();
    code.endControlFlow();
  }

  /** Runs all that follows for both operand orders; returns the name of the first's index. */
  String forBothOrders() {
    String order = names.newName(loops++ == 0 ? "order" : "order" + loops);
    code.beginControlFlow("for (int $1N = 0; $1N < 2; $1N++)", order);
    return order;
  }

  CodeBlock finish() {
    boolean endIsReached = loops > 0 || !isFold;
    for (; loops > 0; loops--) {
      code.endControlFlow();
    }
    if (endIsReached) {
      giveUp();
    }
    return code.build();
  }

  private void giveUp() {
    code.addStatement(loops > 0 ? "continue" : isFold ? "return null" : "return " + KNOWN);
  }
}
