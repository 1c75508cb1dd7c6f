package dev.foldsmith.runtime.combine;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.rules.RuleSet;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.IrWriter;
import dev.foldsmith.runtime.text.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads and folds the small modules of these tests. */
final class Modules {
  static final RuleSet NO_RULES = new RuleSet(List.of());

  private Modules() {}

  static Module read(String text) {
    return IrReader.read(Source.of("test.ll", text));
  }

  static String fold(String text, Pass pass, RuleSet rules) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    IrWriter.write(read(text), () -> function -> Combiner.run(function, pass, rules, null), 1, out);
    return out.toString(UTF_8);
  }

  static String fold(String text) throws IOException {
    return fold(text, Pass.INSTCOMBINE, NO_RULES);
  }

  /** The body of a function, with its local names numbered as they appear and no debug records. */
  static String body(Function function) {
    String text = IrWriter.toString(function);
    Map<String, String> names = new HashMap<>();
    return Pattern.compile("%[\\w.]+")
        .matcher(text.substring(text.indexOf('(', text.indexOf('@'))).replaceAll(" *#dbg_.*\n", ""))
        .replaceAll(name -> names.computeIfAbsent(name.group(), key -> "%v" + names.size()));
  }
}
