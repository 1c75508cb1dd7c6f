package dev.foldsmith.prover.program;

import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Word;
import dev.foldsmith.runtime.semantics.Frame;
import dev.foldsmith.runtime.semantics.Machine;
import dev.foldsmith.runtime.semantics.Surroundings;
import dev.foldsmith.runtime.semantics.UnsupportedException;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/**
 * What other code can see of one run of a function: its calls in order, each with its arguments and
 * the memory at that time, and the memory when it returns. A call may do anything, or never return.
 */
public final class Trace<W extends Word<W>> implements Surroundings<W> {
  private static final int MOST_CALLS = 200;

  /** One look at arguments and memory. Two looks differ only through undef. */
  record View<W extends Word<W>>(Value<W> arguments, Snapshot<W> memory) {}

  /** Control leaves the function. The epoch is the number of calls before. */
  record Exit<W extends Word<W>>(int manner, W happens, W epoch, View<W> first, View<W> again) {}

  /** A call with its arguments, or an access with the value that it moves, for reports. */
  public record Deed<W extends Word<W>>(Node node, W happens, List<Value<W>> values) {}

  private static final int RETURN = -1;

  private final Outside<W> outside;
  private final Machine<W> machine;
  private final Heap<W> heap;
  private final List<Exit<W>> exits = new ArrayList<>();
  private final List<Deed<W>> deeds = new ArrayList<>();
  private W epoch;

  public Trace(Outside<W> outside, Machine<W> machine, Function function, String side) {
    this.outside = outside;
    this.machine = machine;
    heap = new Heap<>(outside, machine, function, side);
    epoch = machine.constant(Byte.SIZE, 0);
  }

  @Override
  public Value<W> addressOf(Global global, Frame<W> frame) {
    return heap.addressOf(global, frame);
  }

  @Override
  public void execute(Node node, Frame<W> frame) {
    if (Callees.isPure(node)) {
      compute(node, frame);
    } else if (Callees.isCall(node)) {
      call(node, frame);
    } else if (node.op() == Op.LOAD) {
      heap.load(node, epoch, frame);
      note(node, node, node.operand(0), frame);
    } else if (node.op() == Op.STORE) {
      heap.store(node, epoch, frame);
      note(node, node.operand(0), node.operand(1), frame);
    } else {
      Value<W> slot = heap.allocate(node);
      frame.define(node, false, Attributes.NONE, () -> slot);
    }
  }

  private void note(Node access, Node value, Node pointer, Frame<W> frame) {
    deeds.add(
        new Deed<>(
            access,
            frame.path().and(frame.isRunning()),
            List.of(frame.glance(value), frame.glance(pointer))));
  }

  public List<Deed<W>> deeds() {
    return deeds;
  }

  @Override
  public void finish(Frame<W> frame) {
    exits.add(exit(RETURN, frame.isRunning(), heap.varies(frame), List::of, frame));
  }

  private Exit<W> exit(
      int manner, W happens, boolean varies, Supplier<List<Value<W>>> arguments, Frame<W> frame) {
    View<W> first = new View<>(new Value.Group<>(arguments.get()), heap.snapshot(epoch, frame));
    View<W> again =
        varies
            ? new View<>(new Value.Group<>(arguments.get()), heap.snapshot(epoch, frame))
            : first;
    return new Exit<>(manner, happens, epoch, first, again);
  }

  private void call(Node node, Frame<W> frame) {
    if (exits.size() == MOST_CALLS) {
      throw new UnsupportedException("so many calls");
    }
    int manner = outside.numberOf(Callees.mannerOf(node));
    exits.add(
        exit(
            manner,
            frame.path().and(frame.isRunning()),
            heap.varies(frame) || argumentsVary(node, frame),
            () -> arguments(node, frame),
            frame));
    Exit<W> made = exits.get(exits.size() - 1);
    deeds.add(new Deed<>(node, made.happens, Values.members(made.first.arguments)));
    List<W> keys = List.of(epoch);
    W stops = machine.unknown("call stops", machine.constant(1, 0), keys);
    CallSite site = node.callSite();
    if (site != null && site.alwaysReturns()) {
      frame.machine().undefinedIf(stops);
    }
    frame.stopIf(stops);
    if (site != null && site.has("noreturn")) {
      frame.stopIf(stops.not());
    }
    epoch = frame.path().pick(epoch.plus(epoch.constant(1)), epoch);
    if (node.type() != Type.VOID) {
      frame.define(
          node,
          outside.allowsUndef(),
          Promises.of(node),
          () -> outside.result(machine, "call of " + manner, node.type(), keys));
    }
  }

  /** A call without effects is a function of its arguments, so it may move or go. */
  private void compute(Node node, Frame<W> frame) {
    String name = "call of " + outside.numberOf(Callees.mannerOf(node));
    CallSite site = node.callSite();
    frame.define(
        node,
        outside.allowsUndef() || argumentsVary(node, frame),
        Promises.of(node),
        () -> {
          List<W> keys = new ArrayList<>(List.of(machine.constant(1, 0)));
          arguments(node, frame).forEach(argument -> addKeys(argument, keys));
          if (site == null || !site.has("speculatable")) {
            frame.machine().undefinedIf(machine.unknown(name + " fails", keys.get(0), keys));
          }
          return node.type() == Type.VOID
              ? new Value.Group<>(List.of())
              : outside.result(machine, name, node.type(), keys);
        });
  }

  private void addKeys(Value<W> value, List<W> keys) {
    if (value instanceof Value.Group<W> group) {
      group.members().forEach(member -> addKeys(member, keys));
      return;
    }
    W poison = Values.anyPoison(value, epoch);
    keys.add(poison);
    keys.add(poison.pick(Values.bits(value).zero(), Values.bits(value)));
    if (value instanceof Value.Pointer<W> pointer) {
      keys.add(poison.pick(pointer.allocation().zero(), pointer.allocation()));
    }
  }

  private static boolean argumentsVary(Node node, Frame<?> frame) {
    for (int i = 0; i < node.argumentCount(); i++) {
      if (frame.varies(node.operand(i))) {
        return true;
      }
    }
    return false;
  }

  private List<Value<W>> arguments(Node node, Frame<W> frame) {
    List<Value<W>> arguments = new ArrayList<>();
    for (int i = 0; i < node.argumentCount(); i++) {
      arguments.add(frame.read(node.operand(i), Promises.ofArgument(node, i)));
    }
    if (Callees.isIndirect(node)) {
      arguments.add(frame.read(node.operand(node.operandCount() - 1), Promises.DEFINED));
    }
    return arguments;
  }

  /** Whether the function comes to its end. */
  public W returns() {
    return exits.get(exits.size() - 1).happens;
  }

  /** Whether it makes the calls of {@code before}, with arguments that refine theirs. */
  public W callsAs(Trace<W> before, boolean twice) {
    return pairsUp(
        before,
        (was, is) -> {
          W first = Values.refines(is.first.arguments, was.first.arguments, epoch);
          return twice
              ? first.and(Values.refines(is.again.arguments, was.again.arguments, epoch))
              : first;
        });
  }

  /** Whether its memory refines that of {@code before} wherever control leaves them both. */
  public W storesAs(Trace<W> before, boolean twice) {
    return pairsUp(
        before,
        (was, is) -> {
          W first = refines(is, is.first.memory, was.first.memory);
          return twice ? first.and(refines(is, is.again.memory, was.again.memory)) : first;
        });
  }

  public W loadsOnlyAs(Trace<W> before) {
    return heap.loadsOnlyAs(before.heap);
  }

  private W refines(Exit<W> exit, Snapshot<W> after, Snapshot<W> before) {
    Snapshot.Origin<W> origin =
        (allocation, address) -> outside.cellAt(machine, exit.epoch, allocation, address);
    return after
        .mirrors(before, epoch)
        .or(after.refines(before, origin, exit.manner == RETURN, epoch));
  }

  /** Each run has one exit in each of its epochs, so it is enough to look from one side. */
  private W pairsUp(Trace<W> before, BiFunction<Exit<W>, Exit<W>, W> agree) {
    W all = machine.constant(1, 1);
    for (Exit<W> was : before.exits) {
      W isAnswered = all.zero();
      for (Exit<W> is : exits) {
        W meets = is.happens.and(is.epoch.eq(was.epoch));
        if (is.manner == was.manner && !meets.equals(meets.zero())) {
          isAnswered = isAnswered.or(meets.and(agree.apply(was, is)));
        }
      }
      all = all.and(was.happens.implies(isAnswered));
    }
    return all;
  }

  /** For each exit in order, the words that other code can see there. */
  public List<List<W>> sights() {
    List<List<W>> sights = new ArrayList<>();
    for (Exit<W> exit : exits) {
      for (View<W> view : List.of(exit.first, exit.again)) {
        Values.members(view.arguments).forEach(argument -> sights.add(Values.scalars(argument)));
        for (Snapshot.Write<W> write : view.memory.writes()) {
          sights.add(write.cells().stream().map(Cell::bits).toList());
        }
      }
    }
    return sights;
  }
}
