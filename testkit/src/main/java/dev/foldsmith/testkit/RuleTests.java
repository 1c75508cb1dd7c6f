package dev.foldsmith.testkit;

import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.RulePack;
import dev.foldsmith.runtime.rules.RuleSet;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

/**
 * Makes a test for every case of some rules. A proof is about a rule's model; these tests are about
 * the code that was generated from it.
 *
 * <pre>
 * &#64;TestFactory
 * Stream&lt;DynamicTest&gt; everyRule() {
 *   return RuleTests.of(MyRules.class);
 * }
 * </pre>
 *
 * <p>A fold must fire on its witness, and give valid IR that refines the witness on the solver's
 * input and on seeded others. A licensed fold may change the value, so it need only give valid IR.
 * The same goes for one that touches memory or selects an instruction. A fact must be answered, and
 * the answer must be true on those inputs.
 *
 * <p>Each method throws {@link AssertionError} if it finds no rules, so that a build that has
 * skipped the processor cannot pass.
 */
public final class RuleTests {
  private RuleTests() {}

  /** The tests of a pattern class. */
  public static Stream<DynamicTest> of(Class<?> patternClass) {
    String name = patternClass.getCanonicalName();
    return tests(ClassPath.packs(), name::equals, name);
  }

  /** The tests of every pattern class in a package or below it. */
  public static Stream<DynamicTest> inPackage(String name) {
    return tests(ClassPath.packs(), each -> each.startsWith(name + "."), "the package " + name);
  }

  /** The tests of a pack, which need not be on the class path. */
  public static Stream<DynamicTest> of(RulePack pack) {
    return tests(List.of(pack), each -> true, pack.getClass().getName());
  }

  private static Stream<DynamicTest> tests(
      List<RulePack> packs, Predicate<String> classes, String what) {
    List<DynamicTest> tests = new ArrayList<>();
    boolean isGenerated = false;
    for (RulePack pack : packs) {
      RuleSet rules = new RuleSet(List.of(pack));
      for (RuleCase rule : rules.cases()) {
        if (classes.test(rule.patternClass())) {
          isGenerated = true;
          tests.add(dynamicTest(CaseCheck.title(rule), () -> new CaseCheck(rules, rule).run()));
        }
      }
    }
    if (!isGenerated) {
      throw ClassPath.noRules(what);
    }
    return tests.stream();
  }
}
