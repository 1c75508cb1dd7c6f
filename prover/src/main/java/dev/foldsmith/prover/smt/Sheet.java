package dev.foldsmith.prover.smt;

import dev.foldsmith.prover.solver.Query;
import java.math.BigInteger;
import java.util.HashSet;
import java.util.Set;

/** A script of declarations and assertions over numbers, written as it goes. */
public final class Sheet {
  private final StringBuilder text = new StringBuilder();
  private final Set<String> functions = new HashSet<>();
  private int names;

  /** Applies a function to whatever the arguments print as. */
  public static String call(String function, Object... arguments) {
    StringBuilder call = new StringBuilder("(").append(function);
    for (Object argument : arguments) {
      call.append(' ').append(argument);
    }
    return call.append(')').toString();
  }

  public static String numeral(BigInteger value) {
    return value.signum() < 0 ? call("-", value.negate()) : value.toString();
  }

  public String declare(String sort) {
    String name = "n" + names++;
    text.append("(declare-const ").append(name).append(' ').append(sort).append(")\n");
    return name;
  }

  public String define(String sort, String expression) {
    if (!expression.startsWith("(")) {
      return expression;
    }
    String name = declare(sort);
    state(call("=", name, expression));
    return name;
  }

  /** A function of which nothing is known. */
  public String function(String name, int arity, String argument, String result) {
    String symbol = "|" + name + "/" + arity + "|";
    if (functions.add(symbol)) {
      text.append(call("declare-fun", symbol, "(" + (argument + " ").repeat(arity) + ")", result));
    }
    return symbol;
  }

  public void state(String truth) {
    text.append("(assert ").append(truth).append(")\n");
  }

  public void stateIf(String condition, String truth) {
    state(call("=>", condition, truth));
  }

  public Query toQuery(String check, int effort) {
    return new Query(text.toString(), check, 0, 0, effort);
  }
}
