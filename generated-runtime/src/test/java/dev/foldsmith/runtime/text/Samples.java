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
import java.util.Random;
import java.util.function.Consumer;

/** The sample modules, and short ways to run text through the reader and the writer. */
final class Samples {
  /** Each is in the layout that the writer prints. */
  static final List<String> NAMES = List.of("values.ll", "control.ll", "debug.ll");

  private static final String[] INSERTIONS = {
    "%",
    "@",
    "!",
    "\"",
    "{",
    "}",
    "(",
    ")",
    "[",
    "<",
    ",",
    ";",
    "/*",
    "\n",
    "\r",
    "\0",
    "-",
    "0x",
    ":",
    "99999999999999999999",
    " void ",
    " label ",
    " metadata ",
    " token ",
    " i0 ",
    "é",
    "#",
    "..."
  };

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

  /** The text with one small change: to a character, a word or a line. */
  static String mutate(String text, Random random) {
    int at = random.nextInt(text.length());
    return switch (random.nextInt(8)) {
      case 0 -> text.substring(0, at);
      case 1 -> text.substring(0, at) + text.substring(at + 1);
      case 2 ->
          text.substring(0, at)
              + INSERTIONS[random.nextInt(INSERTIONS.length)]
              + text.substring(at);
      case 3 -> shuffle(text.split("(?<=\n)"), random);
      default -> shuffle(text.split("(?<=[ ,()\n])|(?=[ ,()\n])"), random);
    };
  }

  private static String shuffle(String[] parts, Random random) {
    int victim = random.nextInt(parts.length);
    String other = parts[random.nextInt(parts.length)];
    // A part that starts alike is most likely to parse, and so to reach the checker.
    for (int tries = random.nextInt(2) * 200;
        tries > 0 && other.charAt(0) != parts[victim].charAt(0);
        tries--) {
      other = parts[random.nextInt(parts.length)];
    }
    parts[victim] = random.nextInt(5) == 0 ? "" : other;
    return String.join("", parts);
  }
}
