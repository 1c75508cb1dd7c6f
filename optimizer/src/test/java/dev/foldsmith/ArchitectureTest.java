package dev.foldsmith;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which module and package may use which. */
final class ArchitectureTest {
  private static final JavaClasses PRODUCT =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("dev.foldsmith");

  /** A package, and all else that it may use besides the JDK. Others' packages end in two dots. */
  @ParameterizedTest
  @CsvSource({
    "runtime,           ''",
    "runtime.number,    ''",
    "runtime.ir,        runtime.number",
    "runtime.validity,  runtime.number runtime.ir",
    "runtime.text,      runtime.number runtime.ir runtime.validity",
    "runtime.semantics, runtime.number runtime.ir",
    "runtime.analysis,  runtime.number runtime.ir runtime.semantics",
    "runtime.rules,     runtime.number runtime.ir runtime.semantics runtime.analysis",
    "runtime.combine,   runtime.number runtime.ir runtime.semantics runtime.analysis runtime.rules",
    "runtime.witness,   runtime.number runtime.ir runtime.text runtime.analysis runtime.rules",
    "dsl,               runtime",
    "prover,            runtime com.microsoft.z3..",
    "processor,         runtime dsl prover com.palantir.javapoet.. com.sun.source.. com.google.auto.service..",
    "patterns,          runtime dsl",
    "x86,               runtime dsl",
    "api,               runtime patterns x86",
    "cli,               runtime x86 api prover org.apache.commons.cli.."
  })
  void usesOnly(String user, String used) {
    String[] allowed =
        Stream.of((user + " java.. javax.. org.jspecify.. " + used).strip().split(" +"))
            .map(ArchitectureTest::pattern)
            .toArray(String[]::new);
    classes()
        .that()
        .resideInAPackage(pattern(user))
        .should()
        .onlyDependOnClassesThat()
        .resideInAnyPackage(allowed)
        .check(PRODUCT);
  }

  private static String pattern(String name) {
    return name.endsWith("..") ? name : "dev.foldsmith." + name + "..";
  }

  @Test
  void onlyVerifyLoadsTheProver() {
    noClasses()
        .that()
        .resideInAPackage(pattern("cli"))
        .and()
        .haveNameNotMatching(".*\\.Verification(\\$.*)?")
        .should()
        .dependOnClassesThat()
        .resideInAPackage(pattern("prover"))
        .check(PRODUCT);
  }

  @Test
  void noPackagesFormACycle() {
    slices().matching("dev.foldsmith.(**)").should().beFreeOfCycles().check(PRODUCT);
  }

  @Test
  void checksNeverWrite() {
    noClasses()
        .that()
        .resideInAnyPackage(
            pattern("processor.model"), pattern("processor.read"), pattern("processor.check"))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(pattern("processor.write"))
        .check(PRODUCT);
  }
}
