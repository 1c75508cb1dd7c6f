package dev.foldsmith.cli;

import dev.foldsmith.prover.Prover;
import dev.foldsmith.prover.Refinement;
import dev.foldsmith.runtime.combine.calls.LibraryCalls;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.text.IrWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Pairs up functions, puts each pair to the prover, and reports in order. */
final class Verification {
  static final int PROVED = 0;
  static final int WRONG = 1;
  static final int BAD_INPUT = 2;
  static final int UNDECIDED = 3;

  private record Pair(Function source, Function target) {
    String title() {
      return source.name().equals(target.name())
          ? source.global().toString()
          : source.global() + " => " + target.global();
    }

    /** Named structs of two modules are different types, though they may be spelled alike. */
    boolean agreesInType() {
      return source.global().valueType().toString().equals(target.global().valueType().toString());
    }
  }

  private final List<Pair> pairs = new ArrayList<>();

  private Verification() {}

  /** In one module each {@code @src…} goes with its {@code @tgt…}; in two, namesakes do. */
  static Verification of(List<Module> modules, boolean onlyChanged) throws Failure {
    Verification all = new Verification();
    Module before = modules.get(0);
    Module after = modules.get(modules.size() - 1);
    for (Global global : before.globals()) {
      String name = global.name();
      if (!isDefinition(global) || (modules.size() == 1 && !name.startsWith("src"))) {
        continue;
      }
      Global twin =
          after.global(modules.size() == 1 ? "tgt" + name.substring("src".length()) : name);
      if (twin != null && isDefinition(twin)) {
        all.pairs.add(new Pair(before.function(name), after.function(twin.name())));
      } else if (modules.size() == 1) {
        throw Failure.input(
            global + " has no @tgt" + name.substring("src".length()) + " beside it");
      }
    }
    if (all.pairs.isEmpty()) {
      throw Failure.input(
          modules.size() == 1
              ? "found no @src and @tgt to compare"
              : "the two modules define no function of the same name");
    }
    for (Pair pair : all.pairs) {
      if (!pair.agreesInType()) {
        throw Failure.input(
            pair.title()
                + ": the types differ, "
                + pair.source.global().valueType()
                + " and "
                + pair.target.global().valueType());
      }
    }
    all.pairs.removeIf(
        pair ->
            onlyChanged && IrWriter.toString(pair.source).equals(IrWriter.toString(pair.target)));
    return all;
  }

  private static boolean isDefinition(Global global) {
    return global.isFunction() && !global.isDeclaration();
  }

  /** Returns the exit status: wrong if any pair is, else undecided if any is. */
  int run(Terminal terminal) throws Failure {
    ExecutorService pool = Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    int wrong = 0;
    int open = 0;
    try (Prover prover = Prover.open()) {
      List<CompletableFuture<Refinement>> verdicts =
          pairs.stream()
              .map(pair -> CompletableFuture.supplyAsync(() -> verify(pair, prover), pool))
              .toList();
      for (int i = 0; i < pairs.size(); i++) {
        terminal.progress("verifying " + (i + 1) + " of " + pairs.size());
        Refinement verdict = verdicts.get(i).join();
        terminal.clearProgress();
        terminal.print(Terminal.visible(pairs.get(i).title() + ": " + describe(verdict)) + "\n");
        wrong += verdict instanceof Refinement.Fails ? 1 : 0;
        open += verdict instanceof Refinement.Open ? 1 : 0;
      }
    } finally {
      pool.shutdownNow();
    }
    if (pairs.size() != 1) {
      terminal.print(
          (pairs.size() - wrong - open) + " proved, " + wrong + " wrong, " + open + " undecided\n");
    }
    return wrong > 0 ? WRONG : open > 0 ? UNDECIDED : PROVED;
  }

  private static Refinement verify(Pair pair, Prover prover) {
    LibraryCalls.recogniseAll(pair.source);
    LibraryCalls.recogniseAll(pair.target);
    return prover.verify(pair.source, pair.target);
  }

  private static String describe(Refinement verdict) {
    if (verdict instanceof Refinement.Fails fails) {
      return "wrong: " + fails.fault() + "\n  " + String.join("\n  ", fails.counterexample());
    }
    return verdict instanceof Refinement.Open open ? "undecided: " + open.reason() : "proved";
  }
}
