package dev.foldsmith.runtime.semantics;

import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Word;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The values of one interpreted call. A value that depends on undef is worked out afresh at each
 * read, since each read may differ; any other is worked out once.
 */
public final class Frame<W extends Word<W>> {
  private static final int MAX_REREADS = 20_000;
  private static final int MAX_REREAD_DEPTH = 100;

  private final Machine<W> chooser;
  private final PathMachine<W> machine;
  private final InstructionMeanings<W> meanings;
  private final Map<Node, Value<W>> firsts = new HashMap<>();
  private final Map<Node, Value<W>> unread = new HashMap<>();
  private final Map<Node, Supplier<Value<W>>> varying = new HashMap<>();
  private final @Nullable Surroundings<W> surroundings;
  private int rereads;
  private int depth;

  /** Undef is chosen by {@code chooser}, which replays nothing. */
  Frame(
      Machine<W> chooser,
      PathMachine<W> machine,
      InstructionMeanings<W> meanings,
      @Nullable Surroundings<W> surroundings) {
    this.surroundings = surroundings;
    this.chooser = chooser;
    this.machine = machine;
    this.meanings = meanings;
  }

  /** A machine whose undefined behaviour counts only where the current instruction runs. */
  public Machine<W> machine() {
    return machine;
  }

  /** The condition under which branches lead to the current instruction. */
  public W path() {
    return machine.path();
  }

  /** Whether every call so far has returned. */
  public W isRunning() {
    return machine.isRunning();
  }

  /** Ends the run at the current instruction, where a condition holds. */
  public void stopIf(W condition) {
    machine.stopIf(condition);
  }

  /** Evaluates a node now, for its effects and its first read, and keeps how if it varies. */
  public void define(
      Node node, boolean varies, Attributes attributes, Supplier<Value<W>> evaluation) {
    Supplier<Value<W>> constrained =
        () -> meanings.constrain(attributes, node.type(), evaluation.get());
    Value<W> first = constrained.get();
    unread.put(node, first);
    firsts.put(node, first);
    if (ValueAttributes.requireDefined(attributes)) {
      requireDefined(first, varies ? withoutEffects(constrained) : first);
    } else if (varies) {
      varying.put(node, constrained);
    }
  }

  /** Whether two reads of a value may differ. */
  public boolean varies(Node node) {
    for (int i = 0; node.op() == Op.COMPOSITE && i < node.operandCount(); i++) {
      if (varies(node.operand(i))) {
        return true;
      }
    }
    return node.op() == Op.UNDEF || varying.containsKey(node);
  }

  public Value<W> read(Node node) {
    if (node.id() < 0) {
      return constant(node, true);
    }
    Supplier<Value<W>> evaluation = varying.get(node);
    if (evaluation == null) {
      return Objects.requireNonNull(unread.get(node), "a value is read before it is defined");
    }
    Value<W> first = unread.remove(node);
    return first != null ? first : withoutEffects(evaluation);
  }

  /** The first value that a node had. This is no read, so nothing may be concluded from it. */
  public Value<W> glance(Node node) {
    return node.id() < 0 ? constant(node, false) : Objects.requireNonNull(firsts.get(node));
  }

  /** Reads a value where attributes describe it. */
  public Value<W> read(Node node, Attributes attributes) {
    Value<W> value = meanings.constrain(attributes, node.type(), read(node));
    if (ValueAttributes.requireDefined(attributes)) {
      requireDefined(
          value, varies(node) ? meanings.constrain(attributes, node.type(), read(node)) : value);
    }
    return value;
  }

  /** Reads an integer where poison and undef are undefined behaviour, as in a branch. */
  W readDefined(Node node) {
    Value<W> value = read(node);
    requireDefined(value, varies(node) ? read(node) : value);
    return Values.bits(value);
  }

  /** Reads a shuffle's mask, in which undef stands for poison. */
  Value<W> readMask(Node mask) {
    return constant(mask, false);
  }

  private void requireDefined(Value<W> value, Value<W> again) {
    W any = machine.path();
    machine.undefinedIf(Values.anyPoison(value, any).or(Values.refines(again, value, any).not()));
  }

  private Value<W> withoutEffects(Supplier<Value<W>> evaluation) {
    if (++rereads > MAX_REREADS || depth == MAX_REREAD_DEPTH) {
      throw new UnsupportedException("so many reads of values that may be undef");
    }
    W path = machine.path();
    machine.setPath(path.zero());
    depth++;
    Value<W> value = evaluation.get();
    depth--;
    machine.setPath(path);
    return value;
  }

  private Value<W> constant(Node node, boolean undefIsChosen) {
    Type type = node.type();
    meanings.requireSupported(type);
    if (type.isVector() || type.isAggregate()) {
      List<Value<W>> members = new ArrayList<>();
      for (int i = 0; i < type.length(); i++) {
        Node member = Constants.member(node, i);
        if (member == null) {
          throw new UnsupportedException("a constant expression");
        }
        members.add(constant(member, undefIsChosen));
      }
      return new Value.Group<>(members);
    }
    W always = machine.constant(1, 1);
    Value<W> zero = Values.zero(machine, type);
    Value<W> poison = Values.poisonIf(always, zero);
    return switch (node.op()) {
      case CONSTANT -> new Value.Number<>(node.bits().asWord(always), always.not());
      case NULL -> zero;
      case POISON -> poison;
      case UNDEF -> undefIsChosen ? Values.freeze(chooser, poison) : poison;
      case GLOBAL -> {
        if (surroundings == null) {
          throw new UnsupportedException("the address of " + node.global());
        }
        yield surroundings.addressOf(node.global(), this);
      }
      default -> throw new UnsupportedException("a constant expression");
    };
  }
}
