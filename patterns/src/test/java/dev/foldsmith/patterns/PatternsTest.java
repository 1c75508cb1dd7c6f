package dev.foldsmith.patterns;

import dev.foldsmith.testkit.GoldenTests;
import dev.foldsmith.testkit.RuleTests;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

final class PatternsTest {
  @TestFactory
  Stream<DynamicTest> everyCaseFiresAndRefines() {
    return RuleTests.inPackage(PatternsTest.class.getPackageName());
  }

  @TestFactory
  Stream<DynamicTest> golden() throws IOException {
    return GoldenTests.in(Path.of("src/test/golden"));
  }
}
