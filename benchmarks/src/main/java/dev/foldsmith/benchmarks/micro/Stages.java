package dev.foldsmith.benchmarks.micro;

import dev.foldsmith.api.InputFile;
import dev.foldsmith.api.Packs;
import dev.foldsmith.benchmarks.tools.Failure;
import dev.foldsmith.runtime.combine.Combiner;
import dev.foldsmith.runtime.combine.Pass;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.Source;
import dev.foldsmith.x86.CodeOptions;
import dev.foldsmith.x86.X86Compiler;
import dev.foldsmith.x86.emit.MachinePasses;
import dev.foldsmith.x86.machine.MachineFunction;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.options.CommandLineOptionException;
import org.openjdk.jmh.runner.options.CommandLineOptions;
import org.openjdk.jmh.runner.options.OptionsBuilder;

/**
 * Times the reader, the matchers and the allocator on one thread, compiled as the launcher has it.
 */
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
    value = 1,
    jvmArgsAppend = {"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"})
public class Stages {
  private static final RuleSet RULES = new RuleSet(Packs.onClassPath());

  /** Runs JMH on the IR of one program, with any more of JMH's own options. */
  public static void run(Path raw, Path optimised, List<String> options) throws IOException {
    try {
      new Runner(
              new OptionsBuilder()
                  .parent(new CommandLineOptions(options.toArray(String[]::new)))
                  .param("raw", raw.toString())
                  .param("optimised", optimised.toString())
                  .shouldFailOnError(true)
                  .build())
          .run();
    } catch (CommandLineOptionException | RunnerException e) {
      throw new Failure("JMH: " + e.getMessage());
    }
  }

  private static List<Function> bodies(Module module) {
    return module.globals().stream()
        .filter(global -> global.isFunction() && global.contentStart() >= 0)
        .map(global -> module.function(global.name()))
        .toList();
  }

  /** A module that is yet to be folded. */
  @State(Scope.Thread)
  public static class Text {
    @Param("")
    public String raw = "";

    Source source = Source.of("", "");

    @Setup
    public void read() throws IOException {
      source = InputFile.read(Path.of(raw));
    }
  }

  /** Its functions, which each call changes. */
  @State(Scope.Thread)
  public static class Parsed {
    List<Function> functions = List.of();

    @Setup(Level.Invocation)
    public void parse(Text text) {
      functions = bodies(IrReader.read(text.source));
    }
  }

  /** Its functions once no rule fires, so that only matching is left. */
  @State(Scope.Thread)
  public static class Folded {
    List<Function> functions = List.of();

    @Setup
    public void fold(Text text) {
      functions = bodies(IrReader.read(text.source));
      combine(functions);
    }
  }

  /** Machine code with virtual registers. */
  @State(Scope.Thread)
  public static class Scheduled {
    @Param("")
    public String optimised = "";

    List<MachineFunction> functions = List.of();

    @Setup(Level.Invocation)
    public void schedule() throws IOException {
      X86Compiler compiler =
          new X86Compiler(InputFile.read(Path.of(optimised)), RULES, CodeOptions.DEFAULT, null);
      functions = bodies(compiler.module()).stream().map(compiler::schedule).toList();
    }
  }

  private static void combine(List<Function> functions) {
    for (Function function : functions) {
      Combiner.run(function, Pass.INSTCOMBINE, RULES, null);
    }
  }

  @Benchmark
  public List<Function> read(Text text) {
    return bodies(IrReader.read(text.source));
  }

  @Benchmark
  public void fold(Parsed parsed) {
    combine(parsed.functions);
  }

  @Benchmark
  public void match(Folded folded) {
    combine(folded.functions);
  }

  @Benchmark
  public void allocate(Scheduled scheduled) {
    for (MachineFunction function : scheduled.functions) {
      new MachinePasses(function).allocate();
    }
  }
}
