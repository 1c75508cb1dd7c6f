package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Writes modules, and for tests and traces single functions and nodes. */
public final class IrWriter {
  private IrWriter() {}

  /**
   * Reads and checks each function, hands it to a transform, and writes it. The bytes do not depend
   * on the number of threads. After an exception the stream holds only a part of the module.
   *
   * @param transforms called on each thread that takes part, for a transform of its own
   * @throws IrException for the first faulty body in the text
   */
  public static void write(
      Module module,
      Supplier<? extends Consumer<Function>> transforms,
      int threads,
      OutputStream stream)
      throws IOException {
    new Pipeline(ModuleIndex.of(module), transforms, null, threads, stream).run();
  }

  /** Checks each function and writes it unchanged. */
  public static void write(Module module, int threads, OutputStream stream) throws IOException {
    new Pipeline(ModuleIndex.of(module), null, null, threads, stream).run();
  }

  /**
   * Reads and checks each function, and writes only what a translator makes of it, in order.
   *
   * @param translators called on each thread that takes part
   */
  public static void translate(
      Module module, Supplier<? extends Translator> translators, int threads, OutputStream stream)
      throws IOException {
    new Pipeline(ModuleIndex.of(module), null, translators, threads, stream).run();
  }

  /** A whole function, from {@code define} to its closing brace and a newline. */
  public static String toString(Function function) {
    Global global = function.global();
    Module module = function.module();
    Output out = new Output(1024);
    ModuleIndex.of(module).edits.copy(module.text(), global.position(), global.contentStart(), out);
    new BodyPrinter(out, module).print(function);
    return out.put('\n').toString();
  }

  /** An instruction of a function; or an argument or a constant, after its type. */
  public static String toString(Function function, Node node) {
    Output out = new Output(128);
    InstructionPrinter printer = new InstructionPrinter(out, function.module());
    if (node.op().form() == Op.Form.LEAF) {
      printer.values.typed(node);
    } else {
      printer.print(node);
    }
    return out.toString();
  }
}
