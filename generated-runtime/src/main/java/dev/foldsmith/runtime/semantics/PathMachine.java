package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.FloatOp;
import dev.foldsmith.runtime.number.FpExceptions;
import dev.foldsmith.runtime.number.Word;
import java.util.ArrayList;
import java.util.List;

/**
 * A machine for code that may not run: it gathers undefined behaviour and exceptions only on the
 * current path. It can also replay a step's choices, for when the step is evaluated again.
 */
final class PathMachine<W extends Word<W>> implements Machine<W> {
  private final Machine<W> base;
  private W path;
  private W isRunning;
  private W undefined;
  private W exceptions;
  private List<W> choices = new ArrayList<>();
  private int choicesUsed;

  PathMachine(Machine<W> base) {
    this.base = base;
    path = base.constant(1, 1);
    isRunning = path;
    undefined = base.constant(1, 0);
    exceptions = base.constant(FpExceptions.WIDTH, 0);
  }

  /** The condition under which the current step runs. */
  W path() {
    return path;
  }

  void setPath(W path) {
    this.path = path;
  }

  W isRunning() {
    return isRunning;
  }

  void stopIf(W condition) {
    isRunning = isRunning.andNot(path.and(condition));
  }

  W undefined() {
    return undefined;
  }

  W exceptions() {
    return exceptions;
  }

  /** Takes the next choices from this list, and adds to it those that it lacks. */
  void chooseFrom(List<W> choices) {
    this.choices = choices;
    choicesUsed = 0;
  }

  @Override
  public W choose(W usual) {
    if (choicesUsed == choices.size()) {
      choices.add(base.choose(usual));
    }
    return choices.get(choicesUsed++);
  }

  @Override
  public void undefinedIf(W condition) {
    undefined = undefined.or(path.and(isRunning).and(condition));
  }

  @Override
  public void raise(W raised) {
    exceptions = exceptions.or(path.pick(raised, raised.zero()));
  }

  @Override
  public W constant(int width, long value) {
    return base.constant(width, value);
  }

  @Override
  public W inputMode(FloatFormat format) {
    return base.inputMode(format);
  }

  @Override
  public W outputMode(FloatFormat format) {
    return base.outputMode(format);
  }

  @Override
  public W dynamicRounding() {
    return base.dynamicRounding();
  }

  @Override
  public W compute(FloatOp op, FloatFormat format, W rounding, List<W> operands) {
    return base.compute(op, format, rounding, operands);
  }

  @Override
  public W computeExceptions(FloatOp op, FloatFormat format, W rounding, List<W> operands) {
    return base.computeExceptions(op, format, rounding, operands);
  }

  @Override
  public W convert(FloatFormat from, FloatFormat to, W rounding, W value) {
    return base.convert(from, to, rounding, value);
  }

  @Override
  public W convertExceptions(FloatFormat from, FloatFormat to, W rounding, W value) {
    return base.convertExceptions(from, to, rounding, value);
  }

  @Override
  public W fromInteger(FloatFormat to, boolean signed, W rounding, W value) {
    return base.fromInteger(to, signed, rounding, value);
  }

  @Override
  public W fromIntegerExceptions(FloatFormat to, boolean signed, W rounding, W value) {
    return base.fromIntegerExceptions(to, signed, rounding, value);
  }

  @Override
  public W toInteger(FloatFormat from, boolean signed, W value, W like) {
    return base.toInteger(from, signed, value, like);
  }

  @Override
  public W fitsInteger(FloatFormat from, boolean signed, W value, W like) {
    return base.fitsInteger(from, signed, value, like);
  }

  @Override
  public W unknown(String function, W like, List<W> arguments) {
    return base.unknown(function, like, arguments);
  }

  @Override
  public void axiom(W truth) {
    base.axiom(truth);
  }
}
