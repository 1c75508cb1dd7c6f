package dev.foldsmith.x86.rules;

import dev.foldsmith.prover.encode.Memory;
import dev.foldsmith.runtime.ir.DenormalModes;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opcode;
import dev.foldsmith.runtime.ir.Opcode.Role;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FpExceptions;
import dev.foldsmith.runtime.semantics.Denormals;
import dev.foldsmith.runtime.semantics.Values;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** What the processor made of one state, beside what the instruction's declaration allows. */
record Comparison(Variant variant, State before, State after) {
  private static final int MEMORY_BYTES = 40;
  private static final int MXCSR_MODES = 0xffc0;

  /** How they differ under the model's usual choices, unless some choices make them agree. */
  Optional<String> difference() {
    Map<String, Bits> inputs = inputs();
    Meaning.Outcome usual = variant.meaning.evaluate(inputs, this::byteAt, 0);
    Optional<String> first = difference(usual);
    for (int choices = 1; first.isPresent() && choices < 1 << usual.choiceCount(); choices++) {
      if (difference(variant.meaning.evaluate(inputs, this::byteAt, choices)).isEmpty()) {
        return Optional.empty();
      }
    }
    return first.map(what -> variant + ": " + what + " on " + describeInputs());
  }

  private Map<String, Bits> inputs() {
    Map<String, Bits> inputs = new HashMap<>();
    variant
        .operands()
        .forEach(
            i ->
                inputs.put(variant.meaning.inputOf(variant.meaning.operands().get(i)), operand(i)));
    boolean isX87 =
        variant.type(Opcode.RESULT) == Type.X86_FP80
            || variant.operands().anyMatch(i -> variant.type(i) == Type.X86_FP80);
    int modes =
        isX87
            ? 0
            : mode(Samples.FLUSH_TO_ZERO) << Denormals.MODE_WIDTH
                | mode(Samples.DENORMALS_ARE_ZERO);
    inputs.put("modes FLOAT", Bits.of(Denormals.DECLARED_WIDTH, modes));
    inputs.put("modes DOUBLE", Bits.of(Denormals.DECLARED_WIDTH, modes));
    inputs.put("rounding", Bits.of(2, mxcsr(State.ENVIRONMENT) >> Samples.ROUNDING_SHIFT));
    inputs.put("environment", after.read(State.ENVIRONMENT, 256));
    return inputs;
  }

  private Bits operand(int index) {
    return variant.described(index).role() == Role.IMMEDIATE
        ? variant.immediate(index)
        : before.read(variant.offset(index), variant.type(index).width());
  }

  private int mode(int bit) {
    return (mxcsr(State.ENVIRONMENT) & bit) == 0 ? DenormalModes.IEEE : DenormalModes.PRESERVE_SIGN;
  }

  private long mxcsr(int environment) {
    return after.read(environment + State.MXCSR, Integer.SIZE).unsignedLong();
  }

  private Bits byteAt(long address) {
    return before.read(State.MEMORY + Math.toIntExact(address - Variant.MEMORY_ADDRESS), Byte.SIZE);
  }

  private Optional<String> difference(Meaning.Outcome model) {
    Bits trapped = after.read(State.TRAPPED, 1);
    if (trapped.isTrue() || model.run().given().undefined().isTrue()) {
      return differs("whether it traps", trapped, model.run().given().undefined());
    }
    return differs("whether it is poison", Bits.FALSE, model.result().poison())
        .or(() -> result(model))
        .or(() -> memory(model))
        .or(() -> environment(model))
        .or(this::bystanders);
  }

  private Optional<String> result(Meaning.Outcome model) {
    Role role = variant.opcode.result().role();
    if (role == Role.NONE) {
      return Optional.empty();
    }
    Bits actual = after.read(variant.offset(Opcode.RESULT), variant.type(Opcode.RESULT).width());
    actual = role == Role.GLUED ? actual.and(actual.constant(Samples.MODELLED_FLAGS)) : actual;
    return differs("the result", actual, model.result().bits());
  }

  private Optional<String> memory(Meaning.Outcome model) {
    Memory<Bits> memory = model.run().memoryAfter();
    Bits expected = before.read(State.MEMORY, Byte.SIZE * MEMORY_BYTES);
    if (variant.opcode.has(Opcode.WRITES_MEMORY)) {
      State written = before.copy();
      for (int i = 0; i < MEMORY_BYTES; i++) {
        Bits address = Bits.of(Long.SIZE, Variant.MEMORY_ADDRESS + i);
        written.write(
            State.MEMORY + i, memory.byteAt(variant.meaning.effects(), null, address).bits());
      }
      expected = written.read(State.MEMORY, expected.width());
    }
    return differs("memory", after.read(State.MEMORY, expected.width()), expected);
  }

  private Optional<String> environment(Meaning.Outcome model) {
    Bits expected = Values.bits(model.run().memoryAfter().environment(variant.meaning.effects()));
    Bits actual = after.read(State.ENVIRONMENT_AFTER, expected.width());
    Op op = variant.meaning.body().op();
    return differs("the control words and tags", controls(actual), controls(expected))
        .or(
            () ->
                op.isStrict()
                    ? differs("the exceptions", raised(), model.run().given().exceptions())
                    : Optional.empty());
  }

  private static Bits controls(Bits environment) {
    int tags = Byte.SIZE * State.X87_TAGS;
    int mxcsr = Byte.SIZE * State.MXCSR;
    Bits modes = environment.extract(mxcsr + 15, mxcsr).and(Bits.of(16, MXCSR_MODES));
    return modes.concat(environment.extract(tags + 15, tags)).concat(environment.extract(15, 0));
  }

  /** MXCSR has IEEE's five in their usual order, and after the first one for denormal operands. */
  private Bits raised() {
    long status = mxcsr(State.ENVIRONMENT_AFTER);
    return Bits.of(FpExceptions.WIDTH, (status & 1) | (status >> 1 & ~1));
  }

  /** Only the result, the clobbered registers and the destroyed operands may change. */
  private Optional<String> bystanders() {
    State expected = before.copy();
    for (int index = Opcode.RESULT; index < variant.opcode.operands().size(); index++) {
      Opcode.Operand operand = variant.described(index);
      if (operand.role() == Role.REGISTER
          && (index == Opcode.RESULT || operand.access() == Opcode.Access.DESTROYED)) {
        int offset = variant.offset(index);
        expected.write(offset, after.read(offset, offset < State.SLOTS ? Long.SIZE : 128));
      }
    }
    for (int number = 0; number < State.REGISTER_COUNT; number++) {
      if ((variant.opcode.clobbers() >> number & 1) != 0) {
        expected.write(State.register(number), after.read(State.register(number), Long.SIZE));
      }
    }
    int registers = Long.SIZE * State.REGISTER_COUNT;
    int slots = Byte.SIZE * (State.SIZE - State.SLOTS);
    return differs("the other registers", after.read(0, registers), expected.read(0, registers))
        .or(
            () ->
                differs(
                    "the other slots",
                    after.read(State.SLOTS, slots),
                    expected.read(State.SLOTS, slots)));
  }

  private static Optional<String> differs(String what, Bits actual, Bits expected) {
    return actual.equals(expected)
        ? Optional.empty()
        : Optional.of("%s is %s, not %s".formatted(what, hex(actual), hex(expected)));
  }

  private String describeInputs() {
    return variant.operands().mapToObj(i -> hex(operand(i))).collect(Collectors.joining(", "))
        + " with memory %s and MXCSR %x"
            .formatted(hex(before.read(State.MEMORY, 80)), mxcsr(State.ENVIRONMENT));
  }

  private static String hex(Bits bits) {
    return "0x" + bits.unsignedValue().toString(16);
  }
}
