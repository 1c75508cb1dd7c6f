package dev.foldsmith.runtime.text;

import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Node;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** The sample modules, and short ways to run text through the reader and the writer. */
final class Samples {
  /** Each is in the layout that the writer prints. */
  static final List<String> NAMES = List.of("values.ll", "control.ll", "debug.ll");

  private Samples() {}

  static String load(String name) {
    try (InputStream in = Samples.class.getResourceAsStream(name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static Module read(String text) {
    return IrReader.read(Source.of("in.ll", text));
  }

  static String rewrite(String text, int threads, Consumer<Function> transform) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      IrWriter.write(read(text), () -> transform, threads, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toString(StandardCharsets.UTF_8);
  }

  static String copy(String text) {
    return rewrite(text, 1, function -> {});
  }

  /** Writes every instruction from its structure, none from its text. */
  static String reprint(String text) {
    return rewrite(text, 1, function -> nodes(function).forEach(node -> node.setTextEnd(0)));
  }

  static List<Node> nodes(Function function) {
    List<Node> nodes = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Node node = block.first(); node != null; node = node.next()) {
        nodes.add(node);
      }
    }
    return nodes;
  }

  static Node named(Function function, String name) {
    return nodes(function).stream()
        .filter(node -> node.name().equals(name))
        .findFirst()
        .orElseThrow();
  }
}
