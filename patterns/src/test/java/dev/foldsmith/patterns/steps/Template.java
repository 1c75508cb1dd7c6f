package dev.foldsmith.patterns.steps;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Fills in a text at random. {@code $(a|b)} is one of the two, {@code $(1..4)} a number, and {@code
 * $(a|b)*3} a list of three. {@code $X(a|b)} also names the choice, and {@code $X} repeats it.
 */
final class Template {
  private final Random random;
  private final Map<Character, String> named = new HashMap<>();

  Template(Random random) {
    this.random = random;
  }

  String fill(String text) {
    StringBuilder out = new StringBuilder();
    int at = 0;
    while (at < text.length()) {
      char next = text.charAt(at++);
      if (next != '$') {
        out.append(next);
        continue;
      }
      char name = text.charAt(at) == '(' ? ' ' : text.charAt(at++);
      if (!text.startsWith("(", at) || named.containsKey(name)) {
        out.append(Objects.requireNonNull(named.get(name), "$" + name));
        continue;
      }
      List<String> options = new ArrayList<>();
      at = readOptions(text, at + 1, options);
      boolean isList = text.startsWith("*", at);
      int count = isList ? Character.digit(text.charAt(at + 1), 10) : 1;
      at += isList ? 2 : 0;
      String choice =
          IntStream.range(0, count)
              .mapToObj(i -> choose(options))
              .collect(Collectors.joining(", "));
      if (name != ' ') {
        named.put(name, choice);
      }
      out.append(choice);
    }
    return out.toString();
  }

  /** Returns the position after the closing parenthesis. */
  private static int readOptions(String text, int first, List<String> options) {
    int start = first;
    int depth = 0;
    for (int at = first; ; at++) {
      char next = text.charAt(at);
      if (depth == 0 && (next == '|' || next == ')')) {
        options.add(text.substring(start, at));
        start = at + 1;
      }
      depth += next == '(' ? 1 : next == ')' ? -1 : 0;
      if (depth < 0) {
        return at + 1;
      }
    }
  }

  private String choose(List<String> options) {
    String option = options.get(random.nextInt(options.size()));
    if (!option.matches("-?\\d+\\.\\.\\d+")) {
      return fill(option);
    }
    String[] ends = option.split("\\.\\.", -1);
    return Integer.toString(
        random.nextInt(Integer.parseInt(ends[0]), Integer.parseInt(ends[1]) + 1));
  }
}
