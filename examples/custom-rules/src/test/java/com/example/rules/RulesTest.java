package com.example.rules;

import dev.foldsmith.testkit.GoldenTests;
import dev.foldsmith.testkit.RuleTests;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

final class RulesTest {
  @TestFactory
  Stream<DynamicTest> everyRule() {
    return RuleTests.inPackage("com.example.rules");
  }

  @TestFactory
  Stream<DynamicTest> golden() throws IOException {
    return GoldenTests.in(Path.of("src/test/golden"));
  }
}
