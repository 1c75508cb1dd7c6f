package dev.foldsmith.cli;

import dev.foldsmith.runtime.combine.Pass;
import java.util.ArrayList;
import java.util.List;

/** Reads the value of {@code -passes}, in the spelling of LLVM's {@code opt}. */
final class Pipeline {
  private final String text;
  private int at;

  private Pipeline(String text) {
    this.text = text;
  }

  /** The passes in order. {@code verify} adds none, since reading always checks. */
  static List<Pass> parse(String text) throws Failure {
    return new Pipeline(text).passes();
  }

  private List<Pass> passes() throws Failure {
    List<Pass> passes = new ArrayList<>();
    int open = 0;
    do {
      String name = name();
      while ((name.equals("function") || name.equals("module")) && accept('(')) {
        open++;
        name = name();
      }
      switch (name) {
        case "instcombine" -> passes.add(Pass.INSTCOMBINE);
        case "instsimplify" -> passes.add(Pass.INSTSIMPLIFY);
        case "verify" -> {}
        default ->
            throw Failure.usage(
                "unknown pass '" + name + "' (there are instcombine, instsimplify and verify)");
      }
      while (open > 0 && accept(')')) {
        open--;
      }
    } while (accept(','));
    if (open > 0 || at < text.length()) {
      throw Failure.usage("the brackets do not match in -passes=" + text);
    }
    return passes;
  }

  /** A name, less any {@code <parameters>}. Those tune LLVM's iteration, and mean nothing here. */
  private String name() {
    int start = at;
    while (at < text.length() && "<(),".indexOf(text.charAt(at)) < 0) {
      at++;
    }
    String name = text.substring(start, at).strip();
    int close = text.indexOf('>', at);
    if (close >= 0 && accept('<')) {
      at = close + 1;
    }
    return name;
  }

  private boolean accept(char wanted) {
    boolean found = at < text.length() && text.charAt(at) == wanted;
    at += found ? 1 : 0;
    return found;
  }
}
