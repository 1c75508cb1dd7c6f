/**
 * JUnit 5 tests for rule packs: {@link RuleTests} for each case, {@link GoldenTests} for IR files.
 */
package dev.foldsmith.testkit;
