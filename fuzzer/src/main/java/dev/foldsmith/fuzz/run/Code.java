package dev.foldsmith.fuzz.run;

import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.combine.calls.LibraryCalls;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.text.IrException;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The functions of a program, read and checked. */
public final class Code {
  /** How the name of each global that a program defines begins. */
  public static final String OWN = "my_";

  /** The function that is run, which is given the buffer. */
  public static final String ENTRY = OWN + "run";

  /** The function under test, which {@link #ENTRY} calls with values from the buffer. */
  public static final String SUBJECT = OWN + "subject";

  /**
   * Added to a function's name, it names one in C that calls it. That puts a zero {@code i64} and a
   * zero {@code double} before the arguments, so that none stays in its place.
   */
  public static final String THROUGH_C = "_through_c";

  private final Map<String, Function> functions = new LinkedHashMap<>();

  /** Throws {@link IrException} if the text is not valid. */
  public Code(String text) {
    Module module = IrReader.read(Source.of("program.ll", text));
    for (Global global : module.globals()) {
      if (global.isFunction() && !global.isDeclaration()) {
        Function function = module.function(global.name());
        LibraryCalls.recogniseAll(function);
        functions.put(global.name(), function);
      }
    }
  }

  public Function function(String name) {
    return requireNonNull(functions.get(name), name);
  }

  public List<Node> instructions() {
    return functions.values().stream().flatMap(each -> instructions(each).stream()).toList();
  }

  public static List<Node> instructions(Function function) {
    List<Node> all = new ArrayList<>();
    for (Block block : function.blocks()) {
      for (Node node = block.first(); node != null; node = node.next()) {
        all.add(node);
      }
    }
    return all;
  }
}
