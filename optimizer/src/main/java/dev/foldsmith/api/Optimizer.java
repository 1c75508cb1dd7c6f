package dev.foldsmith.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.runtime.combine.Pass;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.rules.RuleCase;
import dev.foldsmith.runtime.rules.RuleObserver;
import dev.foldsmith.runtime.rules.RulePack;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.text.IrException;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.IrWriter;
import dev.foldsmith.runtime.text.Source;
import dev.foldsmith.x86.CodeOptions;
import dev.foldsmith.x86.X86Compiler;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads textual LLVM IR, and folds it or compiles it. An optimizer is immutable, and threads may
 * share one that has no observer.
 *
 * <pre>{@code
 * String folded = Optimizer.standard().fold(text);
 * String assembly = Optimizer.standard().compile(folded);
 * }</pre>
 *
 * <p>Each {@code fold} and {@code compile} throws {@link IrException} for the first fault in its
 * input.
 */
public final class Optimizer {
  private final RuleSet rules;
  private final List<Pass> passes;
  private final int threads;
  private final @Nullable RuleObserver observer;

  private Optimizer(
      RuleSet rules, List<Pass> passes, int threads, @Nullable RuleObserver observer) {
    this.rules = rules;
    this.passes = passes;
    this.threads = threads;
    this.observer = observer;
  }

  /** Runs {@code instcombine} with {@link Packs#onClassPath()}, on every core. */
  public static Optimizer standard() {
    return of(Packs.onClassPath());
  }

  /**
   * Runs {@code instcombine} with exactly these packs, on every core. A pattern class takes the
   * place of one with its qualified name in an earlier pack.
   */
  public static Optimizer of(List<? extends RulePack> packs) {
    int cores = Runtime.getRuntime().availableProcessors();
    return new Optimizer(
        new RuleSet(packs).withoutSuperseded(), List.of(Pass.INSTCOMBINE), cores, null);
  }

  /** Runs these passes on each function, in order. With none it only checks its input. */
  public Optimizer withPasses(List<Pass> passes) {
    return new Optimizer(rules, List.copyOf(passes), threads, observer);
  }

  /** Folds this many functions at once. The output is the same for any number. */
  public Optimizer withThreads(int threads) {
    if (threads < 1) {
      throw new IllegalArgumentException("there must be at least one thread, not " + threads);
    }
    return new Optimizer(rules, passes, threads, observer);
  }

  /** How many functions it folds at once. */
  public int threads() {
    return threads;
  }

  /** Tells an observer of each fold. Functions are then folded one at a time, in order. */
  public Optimizer withObserver(RuleObserver observer) {
    return new Optimizer(rules, passes, threads, observer);
  }

  /**
   * Never fires the folds of this name, which {@link RuleNames} describes.
   *
   * @throws IllegalArgumentException if there is none
   */
  public Optimizer without(String name) {
    RuleNames.requireFold(name, rules.cases());
    RuleSet rest = rules.without(rule -> RuleNames.matches(name, rule));
    return new Optimizer(rest, passes, threads, observer);
  }

  /** Describes every case of every rule in its packs. */
  public List<RuleCase> rules() {
    return rules.cases();
  }

  /**
   * Folds the text of a module.
   *
   * @throws IllegalStateException if rules keep undoing each other
   */
  public String fold(String module) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    List<String> warnings;
    try {
      warnings = fold(Source.of("<string>", module), out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return text(out, warnings);
  }

  private static String text(ByteArrayOutputStream out, List<String> warnings) {
    if (!warnings.isEmpty()) {
      throw new IllegalStateException(String.join("\n", warnings));
    }
    return out.toString(UTF_8);
  }

  /** Folds one file into another, or into itself, as {@link #fold(Source, Path)} does. */
  public List<String> fold(Path input, Path output) throws IOException {
    return fold(InputFile.read(input), output);
  }

  /**
   * Folds a module into a file. After any failure the file is as it was.
   *
   * @return the warnings of {@link #fold(Source, OutputStream)}
   */
  public List<String> fold(Source input, Path output) throws IOException {
    Module module = IrReader.read(input);
    try (OutputFile file = new OutputFile(output)) {
      List<String> warnings = write(module, file.stream());
      file.commit();
      return warnings;
    }
  }

  /**
   * Folds a module into a stream, which it leaves open. After a failure the stream may hold a part
   * of the module.
   *
   * @return a warning for each function in which rules kept undoing each other. Such a function is
   *     written correctly, but not fully folded.
   */
  public List<String> fold(Source input, OutputStream output) throws IOException {
    return write(IrReader.read(input), output);
  }

  /**
   * Compiles the text of a module into assembly for x86-64 Linux.
   *
   * @throws IrException also for a construct that cannot be compiled
   * @throws IllegalStateException if rules keep undoing each other
   */
  public String compile(String module) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      return text(out, compile(Source.of("<string>", module), CodeOptions.DEFAULT, out));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Compiles a module into a file, and returns warnings. After any failure the file is as it was.
   */
  public List<String> compile(Source input, CodeOptions options, Path output) throws IOException {
    X86Compiler compiler = new X86Compiler(input, rules, options, observer);
    try (OutputFile file = new OutputFile(output)) {
      List<String> warnings = write(compiler, file.stream());
      file.commit();
      return warnings;
    }
  }

  /** Compiles a module into a stream, as {@link #fold(Source, OutputStream)} folds one. */
  public List<String> compile(Source input, CodeOptions options, OutputStream output)
      throws IOException {
    return write(new X86Compiler(input, rules, options, observer), output);
  }

  private List<String> write(X86Compiler compiler, OutputStream output) throws IOException {
    compiler.write(output, threads);
    List<String> warnings = new ArrayList<>();
    for (Map.Entry<Global, List<String>> loop : compiler.loops()) {
      warnings.add(Folding.warning(loop.getKey(), loop.getValue()));
    }
    return warnings;
  }

  private List<String> write(Module module, OutputStream output) throws IOException {
    Folding folding = new Folding(rules, passes, observer);
    IrWriter.write(module, folding, observer == null ? threads : 1, output);
    return folding.warnings();
  }
}
