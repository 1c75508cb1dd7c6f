package dev.foldsmith.prover;

import static com.google.common.truth.Truth.assertThat;
import static dev.foldsmith.prover.Claims.INT;
import static dev.foldsmith.prover.Claims.constant;
import static dev.foldsmith.prover.Claims.fold;
import static dev.foldsmith.prover.Claims.integer;
import static dev.foldsmith.prover.Claims.node;
import static dev.foldsmith.prover.Claims.test;
import static dev.foldsmith.prover.Claims.variable;
import static dev.foldsmith.prover.Claims.with;

import dev.foldsmith.prover.claim.Claim;
import dev.foldsmith.prover.claim.Expr;
import dev.foldsmith.prover.solver.Digests;
import dev.foldsmith.prover.solver.Ledger;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Op;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

final class VerdictCacheTest {
  private static final String EDITION = Digests.of("edition");
  private static final Verdict UNKNOWN = new Verdict.Undecided("it was not kept");

  private final Expr.Variable x = variable("x", INT);
  private final Expr.Constant c = constant("c", INT);
  private final Expr.Operation match = node(Op.OR, x, c);
  private final Claim claim = fold(match, c, test("eq", c, integer(-1, INT)));

  @TempDir Path folder;

  private Verdict kept(Claim asked) {
    try (VerdictCache cache = new VerdictCache(folder)) {
      return cache.get(asked, () -> UNKNOWN);
    }
  }

  private Verdict.Proved keep() {
    try (VerdictCache cache = new VerdictCache(folder)) {
      return (Verdict.Proved) cache.get(claim, () -> Verdicts.of(claim));
    }
  }

  @Test
  void aProofComesBackWithItsExample() {
    Example example = keep().example();
    Example again = ((Verdict.Proved) kept(claim)).example();
    assertThat(again.typeOf(INT)).isEqualTo(example.typeOf(INT));
    assertThat(again.valueOf(c)).isEqualTo(example.valueOf(c));
    assertThat(again.valueOf(x)).isEqualTo(example.valueOf(x));
  }

  @Test
  void itAnswersNoOtherClaim() {
    keep();
    List<Claim> others =
        List.of(
            claim.withGuards(List.of()),
            fold(match, c, test("ne", c, integer(-1, INT))),
            fold(match, c, test("eq", c, integer(1, INT))),
            fold(match, x, claim.guards().get(0)),
            fold(with(Flags.DISJOINT, match), c, claim.guards().get(0)),
            Claims.by(new Claim.Bounded(4), claim),
            new Claim(match, claim.guards(), claim.conclusion(), claim.standard(), false));
    others.forEach(other -> assertThat(kept(other)).isEqualTo(UNKNOWN));
  }

  @ParameterizedTest
  @ValueSource(strings = {"IntegerMeanings", "Axioms", "Analysis", "Flags", "Masks", "WorkerMain"})
  void aChangeOfCodeMakesAnotherEdition(String changed) {
    ClassLoader own = Prover.class.getClassLoader();
    ClassLoader edited =
        new ClassLoader(own) {
          @Override
          public InputStream getResourceAsStream(String name) {
            return name.endsWith("/" + changed + ".class")
                ? new ByteArrayInputStream(new byte[1])
                : super.getResourceAsStream(name);
          }
        };
    assertThat(new CodeDigest(edited).of(Prover.class))
        .isNotEqualTo(new CodeDigest(own).of(Prover.class));
  }

  private void add(String edition, String key, String finding) {
    try (Ledger ledger = new Ledger(folder, edition)) {
      ledger.add(key, finding);
    }
  }

  private String find(String edition, String key) {
    try (Ledger ledger = new Ledger(folder, edition)) {
      return ledger.find(key);
    }
  }

  @Test
  void noDamagedByteOrCutMakesAnotherFinding() throws IOException {
    add(EDITION, "a", "yes");
    Path file = folder.resolve(EDITION);
    String whole = Files.readString(file);
    for (int i = 1; i < whole.length(); i++) {
      Files.writeString(file, whole.substring(0, i) + "é" + whole.substring(i + 1));
      assertThat(find(EDITION, "a")).isNull();
      Files.writeString(file, whole.substring(0, i));
      assertThat(find(EDITION, "a")).isNull();
      add(EDITION, "b", "no");
      assertThat(find(EDITION, "b")).isEqualTo("no");
    }
  }

  @Test
  void aLineServesNoOtherEditionOrKey() throws IOException {
    add(EDITION, "a", "yes");
    String line = Files.readString(folder.resolve(EDITION));
    Files.writeString(folder.resolve("other"), line);
    Files.writeString(folder.resolve(EDITION), line.replace("\na ", "\nb "));
    assertThat(find("other", "a")).isNull();
    assertThat(find(EDITION, "b")).isNull();
  }

  @Test
  void buildsAtOnceLoseNothing() {
    IntStream.range(0, 100).parallel().forEach(i -> add(EDITION, "key" + i, "finding" + i));
    IntStream.range(0, 100)
        .forEach(i -> assertThat(find(EDITION, "key" + i)).isEqualTo("finding" + i));
  }

  @Test
  void oldEditionsGoAndOtherFilesStay() throws IOException {
    Files.writeString(folder.resolve("notes"), "");
    IntStream.range(0, 40).forEach(i -> add(Digests.of("" + i), "a", "yes"));
    try (Stream<Path> files = Files.list(folder)) {
      assertThat(files.count()).isEqualTo(33);
    }
    assertThat(Files.exists(folder.resolve("notes"))).isTrue();
  }

  @Test
  void aFolderThatCannotBeWrittenIsDoneWithout() throws IOException {
    folder = Files.createFile(folder.resolve("not a folder"));
    keep();
    assertThat(kept(claim)).isEqualTo(UNKNOWN);
  }
}
