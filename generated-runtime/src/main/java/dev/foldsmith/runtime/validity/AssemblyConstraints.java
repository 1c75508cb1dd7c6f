package dev.foldsmith.runtime.validity;

import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks the constraints of inline assembly against its call. What their letters mean is left. */
public final class AssemblyConstraints {
  private final Type type;
  private final Attributes[] parameters;

  /** For an output and the number of an alternative, the argument that is tied to it. */
  private final Map<List<Integer>, Integer> ties = new HashMap<>();

  private int results;
  private int outputs;
  private int arguments;
  private int labels;
  private boolean sawInput;
  private boolean sawClobber;

  private AssemblyConstraints(Type type, Attributes[] parameters) {
    this.type = type;
    this.parameters = parameters;
  }

  /** {@code labels} is how many indirect destinations the call has. */
  public static void check(String constraints, Type type, Attributes[] parameters, int labels) {
    AssemblyConstraints seen = new AssemblyConstraints(type, parameters);
    if (!constraints.isEmpty()) {
      for (String constraint : constraints.split(",", -1)) {
        seen.add(constraint);
      }
    }
    Type result = type.result();
    boolean isStruct = result.kind() == Type.Kind.STRUCT;
    long results = result == Type.VOID ? 0 : isStruct ? result.length() : 1;
    require(!type.isVariadic(), "cannot be variadic");
    require(
        seen.results == results && isStruct == (results > 1),
        "with " + seen.results + " direct outputs cannot return " + result);
    require(
        seen.arguments == parameters.length,
        "has constraints for " + seen.arguments + " arguments, not " + parameters.length);
    require(seen.labels == labels, "has constraints for " + seen.labels + " labels, not " + labels);
  }

  private void add(String constraint) {
    boolean isClobber = constraint.startsWith("~");
    boolean isOutput = constraint.startsWith("=");
    boolean isLabel = constraint.startsWith("!");
    int at = isClobber || isOutput || isLabel ? 1 : 0;
    boolean isIndirect = constraint.startsWith("*", at);
    at += isIndirect ? 1 : 0;
    while (constraint.startsWith("%", at) || (isOutput && constraint.startsWith("&", at))) {
      at++;
    }
    require(
        (!isClobber || constraint.startsWith("~{")) && areCodes(constraint, at, isOutput),
        "has the malformed constraint '" + constraint + "'");
    require(
        isClobber || !(sawClobber || (isOutput && sawInput)),
        "must list its outputs, then its inputs, then its clobbers");
    sawClobber |= isClobber;
    sawInput |= !isOutput;
    outputs += isOutput ? 1 : 0;
    if (isLabel) {
      labels++;
    } else if (isOutput && !isIndirect) {
      results++;
    } else if (!isClobber) {
      addArgument(constraint, isIndirect);
    }
  }

  private void addArgument(String constraint, boolean isIndirect) {
    int index = arguments++;
    if (index < type.parameterCount()) {
      require(
          parameters[index].has("elementtype") == isIndirect,
          (isIndirect ? "needs" : "allows no")
              + " 'elementtype' for the constraint '"
              + constraint
              + "'");
    }
  }

  /** Letters, registers in braces, and the numbers of outputs that an input is tied to. */
  private boolean areCodes(String constraint, int from, boolean isOutput) {
    int end = constraint.length();
    if (from == end || "&#*".indexOf(constraint.charAt(from)) >= 0) {
      return false;
    }
    int alternative = 0;
    for (int at = from; at < end; ) {
      char c = constraint.charAt(at++);
      if (c == '|') {
        alternative++;
      } else if (c == '{') {
        at = constraint.indexOf('}', at) + 1;
        if (at == 0) {
          return false;
        }
      } else if (c == '^' || c == '@') {
        // The length of a code of several letters is 2, or the digit that follows.
        at += c == '@' && at < end ? 1 + Math.max(0, constraint.charAt(at) - '0') : 2;
        if (at > end) {
          return false;
        }
      } else if (isDigit(c)) {
        int tied = c - '0';
        while (tied < outputs && at < end && isDigit(constraint.charAt(at))) {
          tied = 10 * tied + constraint.charAt(at++) - '0';
        }
        if (isOutput || tied >= outputs) {
          return false;
        }
        Integer other = ties.put(List.of(tied, alternative), arguments);
        require(other == null || other == arguments, "ties two inputs to output " + tied);
      }
    }
    return true;
  }

  private static void require(boolean holds, String otherwise) {
    if (!holds) {
      throw new Violation("inline assembly " + otherwise);
    }
  }

  private static boolean isDigit(char c) {
    return c >= '0' && c <= '9';
  }
}
