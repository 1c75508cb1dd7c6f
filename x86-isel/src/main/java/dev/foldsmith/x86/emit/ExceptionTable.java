package dev.foldsmith.x86.emit;

import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.x86.machine.Edge;
import dev.foldsmith.x86.machine.Instruction;
import dev.foldsmith.x86.machine.LandingPad;
import dev.foldsmith.x86.machine.MachineBlock;
import dev.foldsmith.x86.machine.MachineFunction;
import dev.foldsmith.x86.machine.Symbol;
import dev.foldsmith.x86.machine.Symbols;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The table that a personality routine reads: which calls lead to which pads, for which types. */
final class ExceptionTable {
  /** An indirect, signed, four-byte offset from where it stands. */
  private static final int INDIRECT_OFFSET = 0x9B;

  private static final int OFFSET = 0x1B;
  private static final int OMITTED = 0xFF;
  private static final int ULEB128 = 1;

  /** Any other personality is told of each frame that it is named by. */
  private static final List<String> IDLE_WITHOUT_PADS =
      List.of("__gxx_personality_v0", "__gcc_personality_v0", "rust_eh_personality");

  private final MachineFunction function;
  private final OperandWriter operands;
  private final AssemblyBuffer out;
  private final String prefix;

  /** The pad of each stretch of code. Stretch {@code n} runs from label {@code n} to the next. */
  private final List<@Nullable MachineBlock> stretches = new ArrayList<>();

  private final Map<List<Integer>, Integer> chains = new HashMap<>();

  /** Pairs of a selector and the distance to the next pair. */
  private final List<Integer> actions = new ArrayList<>();

  private int actionBytes;

  private ExceptionTable(MachineFunction function, OperandWriter operands, AssemblyBuffer out) {
    this.function = function;
    this.operands = operands;
    this.out = out;
    this.prefix = ".Leh" + function.number() + "_";
  }

  static @Nullable ExceptionTable ifNeeded(
      MachineFunction function, OperandWriter operands, AssemblyBuffer out) {
    Node personality = function.global().personality();
    if (personality == null || personality.op() != Op.GLOBAL) {
      return null;
    }
    boolean isNeeded = !IDLE_WITHOUT_PADS.contains(personality.global().name());
    for (MachineBlock block : function.blocks()) {
      isNeeded |= block.unwindEdge() != null;
    }
    return isNeeded ? new ExceptionTable(function, operands, out) : null;
  }

  void begin() {
    Global personality = Objects.requireNonNull(function.global().personality()).global();
    Symbols symbols = function.symbols();
    out.line(
        ".cfi_personality " + INDIRECT_OFFSET + ", ", symbols.pointerTo(symbols.of(personality)));
    out.line(".cfi_lsda " + OFFSET + ", ", prefix + "table");
    startStretch(null);
  }

  private void startStretch(@Nullable MachineBlock pad) {
    out.put(prefix).putNumber(stretches.size()).put(":\n");
    stretches.add(pad);
  }

  /** Only calls and inline assembly unwind, so a stretch lasts until one with another pad. */
  void beforeCall(MachineBlock block, Instruction call) {
    Edge unwind = call == block.invoke() ? block.unwindEdge() : null;
    MachineBlock pad = unwind == null ? null : unwind.to();
    if (pad != stretches.get(stretches.size() - 1)) {
      startStretch(pad);
    }
  }

  void end() {
    out.put(prefix).putNumber(stretches.size()).put(":\n");
  }

  void emit() {
    boolean typed = !function.typeInfos().isEmpty() || !function.filters().isEmpty();
    out.put("\t.p2align 2\n").put(prefix).put("table:\n");
    out.line(".byte ", OMITTED);
    out.line(".byte ", typed ? INDIRECT_OFFSET : OMITTED);
    if (typed) {
      distance("types", "header");
    }
    out.line(".byte ", ULEB128);
    distance("actions", "sites");
    for (int i = 0; i < stretches.size(); i++) {
      emitStretch(i, stretches.get(i));
    }
    out.put(prefix).put("actions:\n");
    for (int number : actions) {
      out.line(".sleb128 ", number);
    }
    if (typed) {
      emitTypes();
    }
  }

  /** The distance to a label, from just after the number. */
  private void distance(String to, String from) {
    out.put("\t.uleb128 ").put(prefix).put(to).put('-').put(prefix).put(from).put('\n');
    out.put(prefix).put(from).put(":\n");
  }

  private void emitStretch(int number, @Nullable MachineBlock pad) {
    out.put("\t.uleb128 ").put(prefix).putNumber(number).put('-').put(prefix).put("0, ");
    out.put(prefix).putNumber(number + 1L).put('-').put(prefix).putNumber(number).put(", ");
    if (pad == null) {
      out.put("0, 0\n");
    } else {
      operands.label(pad);
      int action = action(Objects.requireNonNull(pad.landingPad()));
      out.put('-').put(prefix).put("0, ").putNumber(action).put('\n');
    }
  }

  /** One more than where the pad's chain of actions starts; zero if it only cleans up. */
  private int action(LandingPad pad) {
    if (pad.selectors().isEmpty()) {
      return 0;
    }
    List<Integer> selectors = new ArrayList<>(pad.selectors());
    if (pad.isCleanup()) {
      selectors.add(0);
    }
    Integer known = chains.putIfAbsent(selectors, actionBytes + 1);
    if (known != null) {
      return known;
    }
    int start = actionBytes + 1;
    for (int i = 0; i < selectors.size(); i++) {
      int selector = selectors.get(i);
      actions.add(selector);
      actions.add(i + 1 < selectors.size() ? 1 : 0);
      int bits = 33 - Integer.numberOfLeadingZeros(selector < 0 ? ~selector : selector);
      actionBytes += (bits + 6) / 7 + 1;
    }
    return start;
  }

  /** Types count backwards from their label, and filters forwards. */
  private void emitTypes() {
    List<@Nullable Symbol> types = function.typeInfos();
    for (int i = types.size() - 1; i >= 0; i--) {
      Symbol type = types.get(i);
      out.line(".long ", type == null ? "0" : function.symbols().pointerTo(type) + "-.");
    }
    out.put(prefix).put("types:\n");
    for (int id : function.filters()) {
      out.line(".uleb128 ", id);
    }
  }
}
