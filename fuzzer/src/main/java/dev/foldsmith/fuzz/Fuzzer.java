package dev.foldsmith.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.foldsmith.api.Optimizer;
import dev.foldsmith.fuzz.generate.Generator;
import dev.foldsmith.fuzz.generate.Program;
import dev.foldsmith.fuzz.judge.CodeJudge;
import dev.foldsmith.fuzz.judge.Fault;
import dev.foldsmith.fuzz.judge.FoldJudge;
import dev.foldsmith.fuzz.judge.Judge;
import dev.foldsmith.fuzz.judge.Processor;
import dev.foldsmith.fuzz.judge.ProofJudge;
import dev.foldsmith.fuzz.shrink.Shrinker;
import dev.foldsmith.prover.Prover;
import dev.foldsmith.runtime.combine.Pass;
import dev.foldsmith.runtime.dag.inspect.DagChecker;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.RuleObserver;
import dev.foldsmith.runtime.text.Source;
import dev.foldsmith.x86.CodeOptions;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Runs checks on the programs of many seeds, and shrinks the first failure of each kind. */
public final class Fuzzer implements AutoCloseable {
  private static final int BATCH = 200;

  /** A check of the whole DAG at every rewrite takes quadratic time. */
  private static final int MOST_CHECKED_NODES = 200;

  private final Optimizer optimizer;
  private final Generator generator;
  private final Path folder;
  private final Map<Check, Judge> judges = new EnumMap<>(Check.class);
  private final Map<String, List<Long>> failures = new TreeMap<>();
  private @Nullable Prover prover;

  /** Tests an optimizer, and keeps its files in a folder. */
  public Fuzzer(Optimizer optimizer, List<Check> checks, Path folder) throws IOException {
    this.optimizer = optimizer.withThreads(1);
    this.generator = new Generator(optimizer.rules());
    this.folder = folder;
    for (Check check : checks) {
      judges.put(check, judgeFor(check));
    }
  }

  private Judge judgeFor(Check check) throws IOException {
    return switch (check) {
      case COMBINE -> new FoldJudge(optimizer);
      case SIMPLIFY -> new FoldJudge(optimizer.withPasses(List.of(Pass.INSTSIMPLIFY)));
      case VERIFY -> {
        prover = Prover.open(folder.resolve("proofs"));
        yield new ProofJudge(optimizer, prover);
      }
      case COMPILE -> new CodeJudge(optimizer::compile, new Processor(folder));
      case COMPILE_PLAINLY ->
          new CodeJudge(text -> compileChecked(text, false), new Processor(folder));
      case COMBINE_AND_COMPILE ->
          new CodeJudge(text -> compileChecked(optimizer.fold(text), true), new Processor(folder));
    };
  }

  private String compileChecked(String text, boolean optimises) throws IOException {
    RuleObserver checker =
        new RuleObserver() {
          @Override
          public void fired(RuleCase rule, Node root, Node replacement, List<Node> built) {
            Function function = requireNonNull(root.block()).function();
            if (function.nodeCount() < MOST_CHECKED_NODES) {
              DagChecker.check(function);
            }
          }

          @Override
          public void finished(Function function) {
            DagChecker.check(function);
          }
        };
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    CodeOptions options = new CodeOptions(optimises, true, "", null);
    List<String> warnings =
        optimizer.withObserver(checker).compile(Source.of("program.ll", text), options, out);
    if (!warnings.isEmpty()) {
      throw new IllegalStateException(String.join("\n", warnings));
    }
    return out.toString(UTF_8);
  }

  /** Tries so many seeds from the first on, and reports at most {@code most} faults of a kind. */
  public void run(long first, long count, int most, Consumer<Failure> report) throws IOException {
    for (long start = first; start < first + count; start += BATCH) {
      List<Program> batch =
          LongStream.range(start, Math.min(start + BATCH, first + count))
              .mapToObj(generator::write)
              .toList();
      for (Map.Entry<Check, Judge> each : judges.entrySet()) {
        Check check = each.getKey();
        List<Program> taken = batch.stream().filter(check::takes).toList();
        for (Map.Entry<Integer, Fault> found : each.getValue().judge(taken).entrySet()) {
          Program program = taken.get(found.getKey());
          List<Long> seeds =
              failures.computeIfAbsent(
                  check + ", " + found.getValue().kind(), key -> new ArrayList<>());
          seeds.add(program.seed());
          if (seeds.size() <= most) {
            Shrinker.Shrunk small = Shrinker.shrink(each.getValue(), program, found.getValue());
            report.accept(new Failure(check, small.program(), small.fault()));
          }
        }
      }
    }
  }

  public Program program(long seed) {
    return generator.write(seed);
  }

  /** How many runs a check has compared, or pairs proved. */
  public int checks(Check check) {
    return requireNonNull(judges.get(check)).checks();
  }

  /** The seeds that have failed, by check and kind of fault. */
  public Map<String, List<Long>> failures() {
    return Collections.unmodifiableMap(failures);
  }

  @Override
  public void close() {
    if (prover != null) {
      prover.close();
    }
  }
}
