package dev.foldsmith.prover.solver;

import static com.google.common.truth.Truth.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.DataOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

final class SolverTest {
  private static final Duration PATIENT = Duration.ofMinutes(1);
  private static final Query SEVEN = query("(assert (= v0 #x07))", 0);
  private static final Reply IS_SEVEN = new Reply(Reply.Status.SAT, List.of(BigInteger.valueOf(7)));

  private static final String FACTORS =
      "(declare-const a (_ BitVec 64))(declare-const b (_ BitVec 64))"
          + "(assert (distinct (bvadd (bvmul (bvudiv a b) b) (bvurem a b)) a))";

  @TempDir Path cache;

  private static Query query(String assertions, int wishes) {
    return new Query(
        "(declare-const v0 (_ BitVec 8))" + assertions, "(check-sat)", 1, wishes, 1_000_000);
  }

  private Reply ask(Query query) {
    try (Solver solver = new Solver(cache)) {
      return solver.check(query);
    }
  }

  private List<Path> entries() throws IOException {
    try (Stream<Path> files = Files.walk(cache)) {
      return files.filter(Files::isRegularFile).toList();
    }
  }

  @Test
  void aCachedAnswerStartsNoWorker() {
    assertThat(ask(SEVEN)).isEqualTo(IS_SEVEN);
    try (Solver solver = new Solver(cache, () -> List.of("false"), PATIENT)) {
      assertThat(solver.check(SEVEN)).isEqualTo(IS_SEVEN);
    }
  }

  @Test
  void aDamagedEntryIsAMiss() throws IOException {
    assertThat(ask(SEVEN)).isEqualTo(IS_SEVEN);
    Path entry = entries().get(0);
    String whole = Files.readString(entry);
    for (String damaged : List.of("", "UNSAT", whole.replace("SAT 07", "UNSAT"))) {
      Files.writeString(entry, damaged);
      assertThat(ask(SEVEN)).isEqualTo(IS_SEVEN);
      assertThat(Files.readString(entry)).isEqualTo(whole);
    }
  }

  @Test
  void anEntryDoesNotAnswerAnotherQuery() throws IOException {
    assertThat(ask(SEVEN)).isEqualTo(IS_SEVEN);
    Path seven = entries().get(0);
    assertThat(ask(query("(assert false)", 0)).status()).isEqualTo(Reply.Status.UNSAT);
    Path other = entries().stream().filter(path -> !path.equals(seven)).findFirst().orElseThrow();
    Files.writeString(seven, Files.readString(other));
    assertThat(ask(SEVEN)).isEqualTo(IS_SEVEN);
  }

  @Test
  void aCacheThatCannotBeWrittenIsDoneWithout() throws IOException {
    try (Solver solver = new Solver(Files.createFile(cache.resolve("not a folder")))) {
      assertThat(solver.check(SEVEN)).isEqualTo(IS_SEVEN);
    }
  }

  @Test
  void aCrashIsNoAnswerAndTheNextQueryGetsANewWorker() throws IOException {
    Deque<List<String>> commands = new ArrayDeque<>(List.of(List.of("false"), Worker.z3()));
    try (Solver solver = new Solver(cache, commands::pop, PATIENT)) {
      assertThat(assertThrows(SolverException.class, () -> solver.check(SEVEN)))
          .hasMessageThat()
          .contains("crashed");
      assertThat(entries()).isEmpty();
      assertThat(solver.check(SEVEN)).isEqualTo(IS_SEVEN);
    }
  }

  @Test
  void aHangIsNoAnswer() {
    try (Solver solver = new Solver(cache, () -> List.of("sleep", "600"), Duration.ofMillis(50))) {
      assertThat(assertThrows(SolverException.class, () -> solver.check(SEVEN)))
          .hasMessageThat()
          .contains("no answer");
    }
  }

  @Test
  void aWorkerThatSpinsIsEnded() {
    Set<ProcessHandle> before = ProcessHandle.current().children().collect(Collectors.toSet());
    List<String> spin = List.of("sh", "-c", "while :; do :; done");
    try (Solver solver = new Solver(cache, () -> spin, Duration.ofMillis(100))) {
      assertThrows(SolverException.class, () -> solver.check(SEVEN));
    }
    assertThat(before).containsAtLeastElementsIn(ProcessHandle.current().children().toList());
  }

  @Test
  void anAnswerCutShortByACrashIsNotBelieved() throws IOException {
    List<String> dying = List.of("sh", "-c", "head -c 1 >/dev/null; printf 'answer SAT 0'");
    try (Solver solver = new Solver(cache, () -> dying, PATIENT)) {
      assertThrows(SolverException.class, () -> solver.check(SEVEN));
    }
    assertThat(entries()).isEmpty();
  }

  @Test
  void twoSolversShareACache() throws IOException {
    assertThat(Stream.of(SEVEN, SEVEN).parallel().map(this::ask).toList())
        .containsExactly(IS_SEVEN, IS_SEVEN);
    assertThat(entries()).hasSize(1);
  }

  @Test
  void anAnswerAfterAnErrorIsNotBelieved() {
    assertThrows(SolverException.class, () -> ask(query("(assert nonsense)(assert false)", 0)));
  }

  @Test
  void effortRunsOut() {
    assertThat(ask(query(FACTORS, 0)).status()).isEqualTo(Reply.Status.UNKNOWN);
  }

  @Test
  void earlierWishesWin() {
    String wishes =
        "(declare-const w0 Bool)(declare-const w1 Bool)(declare-const w2 Bool)"
            + "(assert (=> w0 (bvult v0 #x08)))(assert (=> w1 (= v0 #x09)))(assert (=> w2 (bvugt v0 #x06)))";
    assertThat(ask(query(wishes, 3))).isEqualTo(IS_SEVEN);
  }

  @Test
  void closingEndsTheWorkers() {
    Set<ProcessHandle> before = ProcessHandle.current().children().collect(Collectors.toSet());
    assertThat(ask(SEVEN)).isEqualTo(IS_SEVEN);
    assertThat(before).containsAtLeastElementsIn(ProcessHandle.current().children().toList());
  }

  @Test
  void aBusyWorkerEndsWhenItsParentsPipeCloses() throws IOException, InterruptedException {
    Process worker = new ProcessBuilder(Worker.z3()).start();
    try (DataOutputStream queries = new DataOutputStream(worker.getOutputStream())) {
      SEVEN.writeTo(queries);
      queries.flush();
      assertThat(worker.inputReader(StandardCharsets.UTF_8).readLine()).contains("SAT");
      new Query(FACTORS, "(check-sat)", 0, 0, 0).writeTo(queries);
    }
    assertThat(worker.waitFor()).isEqualTo(0);
  }
}
