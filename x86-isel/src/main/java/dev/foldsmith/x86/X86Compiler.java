package dev.foldsmith.x86;

import dev.foldsmith.runtime.dag.UnsupportedConstructException;
import dev.foldsmith.runtime.dag.stages.Dag;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.rules.RuleObserver;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.text.IrException;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.IrWriter;
import dev.foldsmith.runtime.text.Source;
import dev.foldsmith.runtime.text.Translator;
import dev.foldsmith.x86.emit.AssemblyBuffer;
import dev.foldsmith.x86.emit.DataEmitter;
import dev.foldsmith.x86.emit.MachinePasses;
import dev.foldsmith.x86.lower.legalise.X86Target;
import dev.foldsmith.x86.lower.prepare.Prepare;
import dev.foldsmith.x86.lower.schedule.Scheduler;
import dev.foldsmith.x86.lower.vector.Packer;
import dev.foldsmith.x86.machine.MachineFunction;
import dev.foldsmith.x86.machine.Symbols;
import dev.foldsmith.x86.machine.UnsupportedException;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Compiles one module into AT&amp;T assembly for x86-64 Linux. */
public final class X86Compiler implements Supplier<Translator> {
  private static final int OUTPUT_BUFFER = 1 << 17;

  private final Source source;
  private final Module module;
  private final RuleSet rules;
  private final CodeOptions options;
  private final @Nullable RuleObserver observer;
  private final Symbols symbols;

  /** The rules that kept undoing each other, by function, in the order of the text. */
  private final Map<Integer, Map.Entry<Global, List<String>>> loops = new TreeMap<>();

  /**
   * Reads all of the module but the bodies of its functions.
   *
   * @throws IrException if that is faulty, or is for another target
   */
  public X86Compiler(
      Source source, RuleSet rules, CodeOptions options, @Nullable RuleObserver observer) {
    this.source = source;
    this.module = IrReader.read(source, "x86_64-unknown-linux-gnu");
    this.rules = rules;
    this.options = options;
    this.observer = observer;
    checkTarget();
    this.symbols = new Symbols(module, options.forProgram());
    if (symbols.options().has("kcfi")) {
      throw new IrException(source, "cannot compile a module with the flag kcfi");
    }
  }

  private void checkTarget() {
    if (options.triple().isEmpty() && !CodeOptions.isSupported(module.triple())) {
      throw new IrException(source, CodeOptions.refusal(module.triple()));
    }
    DataLayout layout = module.dataLayout();
    if (layout.isBigEndian() || layout.pointerWidth(Type.PTR) != Long.SIZE) {
      throw new IrException(source, "cannot compile for this data layout, which is not x86-64's");
    }
  }

  /**
   * Writes the assembly. The bytes do not depend on the number of threads. After an exception the
   * stream holds only a part of them.
   *
   * @throws IrException for the first function that is faulty or cannot be compiled
   */
  public void write(OutputStream output, int threads) throws IOException {
    // Batches are small, and each write to a file is dear.
    OutputStream stream = new BufferedOutputStream(output, OUTPUT_BUFFER);
    AssemblyBuffer text = new AssemblyBuffer();
    DataEmitter data = new DataEmitter(symbols, text);
    boolean isWatched = observer != null || options.inspector() != null;
    try {
      data.begin();
      text.writeTo(stream);
      text.clear();
      IrWriter.translate(module, this, isWatched ? 1 : threads, stream);
      data.emit();
    } catch (UnsupportedConstructException e) {
      throw new IrException(source, e.position(), String.valueOf(e.getMessage()));
    } catch (UnsupportedException e) {
      throw new IrException(source, e.position(), String.valueOf(e.getMessage()));
    }
    text.writeTo(stream);
    stream.flush();
  }

  public Module module() {
    return module;
  }

  /** Takes a function of {@link #module} as far as machine code with virtual registers. */
  public MachineFunction schedule(Function function) {
    return new Worker().schedule(function);
  }

  /** The functions in which rules kept undoing each other, each with those rules. */
  public synchronized List<Map.Entry<Global, List<String>>> loops() {
    return new ArrayList<>(loops.values());
  }

  private synchronized void noteLoop(Global function, List<String> burners) {
    loops.put(function.position(), Map.entry(function, burners));
  }

  @Override
  public Translator get() {
    return new Worker();
  }

  /** Takes one thread's functions through every stage. */
  private final class Worker implements Translator {
    private final AssemblyBuffer text = new AssemblyBuffer();

    @Override
    public void translate(Function function, OutputStream out) throws IOException {
      if (function.global().linkage() == Global.Linkage.AVAILABLE_EXTERNALLY) {
        return;
      }
      MachineFunction machine = schedule(function);
      show(Stage.SCHEDULE, machine);
      MachinePasses passes = new MachinePasses(machine);
      passes.allocate();
      show(Stage.ALLOCATE, machine);
      passes.layOut();
      show(Stage.LAYOUT, machine);
      text.clear();
      passes.emit(text);
      text.writeTo(out);
    }

    private MachineFunction schedule(Function function) {
      select(function);
      return Scheduler.run(function, symbols);
    }

    private void select(Function function) {
      Prepare.run(function, symbols.options(), options.optimises());
      Dag dag = Dag.build(function, X86Target.INSTANCE, rules, observer);
      show(Stage.BUILD, function);
      if (options.optimises()) {
        dag.combine();
      }
      show(Stage.COMBINE, function);
      if (options.optimises() && dag.hasVectors()) {
        Packer.run(function, dag);
      }
      dag.legalise();
      show(Stage.LEGALISE, function);
      if (options.optimises()) {
        dag.combine();
      }
      show(Stage.RECOMBINE, function);
      dag.select();
      show(Stage.SELECT, function);
      if (observer != null) {
        observer.finished(function);
      }
      if (!dag.burners().isEmpty()) {
        noteLoop(function.global(), dag.burners());
      }
    }

    private void show(Stage stage, Function dag) {
      Inspector inspector = options.inspector();
      if (inspector != null) {
        inspector.after(stage, new StageViews.OfDag(dag));
      }
    }

    private void show(Stage stage, MachineFunction code) {
      Inspector inspector = options.inspector();
      if (inspector != null) {
        inspector.after(stage, new StageViews.OfMachineCode(code));
      }
    }
  }
}
