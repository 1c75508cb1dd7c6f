package dev.foldsmith.x86.rules;

import dev.foldsmith.testkit.RuleTests;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

final class RulesTest {
  @TestFactory
  Stream<DynamicTest> everyCaseFires() {
    return RuleTests.inPackage(RulesTest.class.getPackageName());
  }
}
