package dev.foldsmith.x86.machine;

import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A function's machine code. Its first block is the entry, which nothing may jump to. Once it is
 * built, {@code new emit.MachinePasses(function).run(buffer)} takes it to text, and {@code new
 * emit.DataEmitter(symbols, buffer)} writes what goes before the first function and after the last.
 */
public final class MachineFunction {
  private final Global global;
  private final Symbols symbols;
  private final int number;
  private final ArrayList<Virtual> virtuals = new ArrayList<>();
  private final ArrayList<@Nullable Constant> recipes = new ArrayList<>();
  private final ArrayList<FrameSlot> slots = new ArrayList<>();
  private final List<PoolEntry> pool = new ArrayList<>();
  private final Map<Key, Virtual> constants = new HashMap<>();
  private final Map<Key, Symbol> pooled = new HashMap<>();
  private final List<@Nullable Symbol> typeInfos = new ArrayList<>();
  private final Map<@Nullable Symbol, Integer> typeIds = new HashMap<>();
  private final List<Integer> filters = new ArrayList<>();
  private int filterBytes;
  private List<MachineBlock> blocks = new ArrayList<>();
  private int blockCount;
  private long outgoingBytes;
  private boolean dynamicStack;
  private boolean framePointer;
  private @Nullable FrameSlot canary;
  private boolean usesX87Registers;

  /** What tells one constant from another. */
  private static final class Key {
    private final Object what;
    private final long first;
    private final long second;

    Key(Object what, long first, long second) {
      this.what = what;
      this.first = first;
      this.second = second;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key that
          && what.equals(that.what)
          && first == that.first
          && second == that.second;
    }

    @Override
    public int hashCode() {
      return what.hashCode() + Long.hashCode((first * 31 + second) * 0x9E3779B97F4A7C15L);
    }
  }

  public MachineFunction(Global global, Symbols symbols) {
    this.global = global;
    this.symbols = symbols;
    this.number = symbols.number(global);
  }

  public MachineBlock newBlock() {
    MachineBlock block = new MachineBlock(this, blockCount++);
    blocks.add(block);
    return block;
  }

  /** A register of the class that the type has. */
  public Virtual newVirtual(Type type) {
    return newVirtual(type, null);
  }

  private Virtual newVirtual(Type type, @Nullable Constant recipe) {
    Virtual virtual = new Virtual(virtuals.size(), type);
    virtuals.add(virtual);
    recipes.add(recipe);
    return virtual;
  }

  /**
   * A register that holds these bits, and is usable anywhere without a definition. The allocator
   * makes it where it is needed, or before a loop if a register is to spare, and never spills it.
   */
  public Virtual constant(Type type, long bits) {
    return constant(type, bits, 0);
  }

  /** A constant of up to 128 bits, of any register class. */
  public Virtual constant(Type type, long low, long high) {
    RegisterClass registers = RegisterClass.of(type);
    boolean general = registers == RegisterClass.GENERAL;
    long bits = general && type.isInteger() && type.width() <= 32 ? low & 0xFFFFFFFFL : low;
    Key key = new Key(general ? Type.I64 : type, bits, general ? 0 : high);
    Virtual known = constants.get(key);
    if (known == null) {
      if (general || (registers == RegisterClass.XMM && (low | high) == 0)) {
        known = newVirtual(type, new Constant(Constant.Kind.NUMBER, bits, null));
      } else {
        int size = type.isVector() || type.width() > 64 ? 16 : type.width() > 32 ? 8 : 4;
        known = newVirtual(type, new Constant(Constant.Kind.LOAD, 0, pooled(size, low, high)));
      }
      constants.put(key, known);
    }
    return known.as(type);
  }

  /** A constant whose bits do not matter, which costs no instruction. */
  public Virtual undefined(Type type) {
    return RegisterClass.of(type) == RegisterClass.X87
        ? constant(type, 0)
        : newVirtual(type, new Constant(Constant.Kind.UNDEFINED, 0, null));
  }

  /** The constant that is the address of a symbol, through the GOT unless it is local. */
  public Virtual addressOf(Symbol symbol) {
    if (symbol.isFar()) {
      // Not the GOT: the linker would turn that load into a lea, which cannot reach.
      Symbol pointer = new Symbol(symbols.pointerTo(symbol), true);
      return fromAddress(Constant.Kind.LOAD, Address.at(pointer, 0));
    }
    return symbol.isLocal()
        ? addressOf(Address.at(symbol, 0))
        : fromAddress(Constant.Kind.LOAD, Address.at(symbol, Address.Relocation.GOTPCREL));
  }

  /** The constant that is an address without registers: in the frame, or at a local symbol. */
  public Virtual addressOf(Address address) {
    return fromAddress(Constant.Kind.ADDRESS, address);
  }

  private Virtual fromAddress(Constant.Kind kind, Address address) {
    Object anchor = address.slot() != null ? address.slot() : address.symbol();
    if (anchor == null || address.base() != null || address.index() != null) {
      throw new IllegalArgumentException("the address is not constant");
    }
    Key key = new Key(anchor, address.displacement(), kind == Constant.Kind.LOAD ? 1 : 0);
    Virtual known = constants.get(key);
    if (known == null) {
      known = newVirtual(Type.I64, new Constant(kind, 0, address));
      constants.put(key, known);
    }
    return known;
  }

  /** Read-only data of 4, 8 or 16 bytes, aligned to its size. */
  public Address pooled(int size, long low, long high) {
    Key key = new Key(size, low, high);
    Symbol label = pooled.get(key);
    if (label == null) {
      label = label("pool", pool.size());
      pooled.put(key, label);
      pool.add(new PoolEntry(label, size, low, high));
    }
    return Address.at(label, 0);
  }

  /** A label that no other function has. */
  public Symbol label(String purpose, int index) {
    return new Symbol(".L" + purpose + number + "_" + index, true);
  }

  /** A local variable. Any alignment will do. */
  public FrameSlot newSlot(long size, long alignment) {
    FrameSlot slot =
        new FrameSlot(FrameSlot.Area.LOCAL, slots.size(), size, Math.max(1, alignment));
    slots.add(slot);
    return slot;
  }

  /** The place of a new slot that stands for one of the {@link X87Stack}'s registers. */
  public int newX87Place(int register) {
    FrameSlot slot = newSlot(16, 16);
    slot.setX87Register(register);
    usesX87Registers = true;
    return Places.of(slot);
  }

  public boolean usesX87Registers() {
    return usesX87Registers;
  }

  /** The x87 register that a place stands for, or {@link Places#NONE}. */
  public int x87Register(int place) {
    return Places.isSlot(place) ? slots.get(Places.slotIndex(place)).x87Register() : Places.NONE;
  }

  /** Puts this slot above the others, so that an overrun meets it before the return address. */
  public void setCanary(FrameSlot slot) {
    canary = slot;
  }

  public @Nullable FrameSlot canary() {
    return canary;
  }

  /** Makes room for a call's stack arguments at {@link FrameSlot#OUTGOING}. */
  public void reserveOutgoing(long bytes) {
    outgoingBytes = Math.max(outgoingBytes, (bytes + 15) & -16);
  }

  /** Says that its own instructions change {@code %rsp}: see {@link FrameSlot#DYNAMIC}. */
  public void markDynamicStack() {
    dynamicStack = true;
  }

  /** Says that its own instructions read {@code %rbp} as the frame's address. */
  public void requireFramePointer() {
    framePointer = true;
  }

  /** The selector of a caught type, as {@code llvm.eh.typeid.for} gives it. Null catches all. */
  public int typeId(@Nullable Symbol typeInfo) {
    Integer known = typeIds.putIfAbsent(typeInfo, typeInfos.size() + 1);
    if (known != null) {
      return known;
    }
    typeInfos.add(typeInfo);
    return typeInfos.size();
  }

  /** The selector of a filter that lets these {@link #typeId}s through. */
  public int filterId(List<Integer> allowed) {
    int selector = -1 - filterBytes;
    for (int id : allowed) {
      filterBytes += (38 - Integer.numberOfLeadingZeros(id)) / 7;
    }
    filterBytes++;
    filters.addAll(allowed);
    filters.add(0);
    return selector;
  }

  public Global global() {
    return global;
  }

  public Symbols symbols() {
    return symbols;
  }

  /** What its labels are numbered by. */
  public int number() {
    return number;
  }

  public List<MachineBlock> blocks() {
    return blocks;
  }

  /** Reorders its blocks, and drops those that are left out. */
  public void setBlocks(List<MachineBlock> blocks) {
    this.blocks = blocks;
  }

  /** How many blocks have ever been made. */
  public int blockCount() {
    return blockCount;
  }

  public int virtualCount() {
    return virtuals.size();
  }

  /** A register at the type that it was made with. */
  public Virtual virtual(int id) {
    return virtuals.get(id);
  }

  /** Null unless the register is a constant. */
  public @Nullable Constant recipe(int id) {
    return recipes.get(id);
  }

  public List<FrameSlot> slots() {
    return slots;
  }

  public List<PoolEntry> pool() {
    return pool;
  }

  public long outgoingBytes() {
    return outgoingBytes;
  }

  public boolean hasDynamicStack() {
    return dynamicStack;
  }

  public boolean requiresFramePointer() {
    return framePointer;
  }

  public List<@Nullable Symbol> typeInfos() {
    return typeInfos;
  }

  /** The type ids of all filters, with a zero after each filter. */
  public List<Integer> filters() {
    return filters;
  }
}
