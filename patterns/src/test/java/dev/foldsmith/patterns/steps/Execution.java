package dev.foldsmith.patterns.steps;

import static dev.foldsmith.patterns.steps.Memory.number;
import static dev.foldsmith.patterns.steps.Memory.require;

import dev.foldsmith.runtime.ir.Atomicity;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.semantics.ConstantFolder;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.Source;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;

/**
 * One run of a function that may loop, touch memory and call the C library. Values are constants,
 * which the constant folder computes; a pointer is its address as an integer.
 */
final class Execution {
  private static final int OBSERVED_BYTES = 16;
  private static final int MAX_BLOCKS = 10_000;
  private static final long[] EDGES = {
    0, 1, -1, 2, 3, 4, 7, 8, 15, 16, 97, 127, 128, 255, 1L << 31
  };

  private static final Function LITTLE_ENDIAN =
      IrReader.read(Source.of("empty.ll", "define void @f() { ret void }")).function("f");

  private final Function function;
  private final DataLayout layout;
  private final Type address;
  private final Memory memory;
  private final Libc libc;
  private final Map<Node, Node> values = new HashMap<>();
  private final List<Node> observed = new ArrayList<>();

  /** The orderings of the fences since the last observation. */
  private int fenced;

  /** How many stack objects are live, which {@code @depth} gives. */
  private long stackDepth;

  private Execution(Function function) {
    this.function = function;
    this.layout = function.module().dataLayout();
    this.address = Type.integer(layout.pointerWidth(Type.PTR));
    this.memory = new Memory(layout);
    this.libc = new Libc(memory);
  }

  /**
   * What is passed to {@code @see}, the result, the bytes behind each pointer argument and what is
   * printed; nothing if the run is undefined. The seed chooses the arguments.
   */
  static List<Node> run(Function function, long seed) {
    try {
      return new Execution(function).run(new Random(seed));
    } catch (Memory.Undefined e) {
      return List.of();
    }
  }

  private List<Node> run(Random random) {
    List<Long> buffers = new ArrayList<>();
    for (Node argument : function.arguments()) {
      if (argument.type().isPointer()) {
        long buffer = buffers.isEmpty() || random.nextBoolean() ? buffer(random) : buffers.get(0);
        buffers.add(buffer);
        values.put(argument, Constants.of(address, buffer));
      } else {
        boolean mayBePoison = !function.argumentAttributes(argument).has("noundef");
        values.put(argument, anyValue(argument.type(), mayBePoison, random));
      }
    }
    for (Global global : function.module().globals()) {
      if (global.initializer() != null) {
        long start = memory.allocate(layout.allocationSize(global.valueType()));
        memory.store(start, global.initializer());
        values.put(global.address(), Constants.of(address, start));
      }
    }
    runBlocks();
    buffers.forEach(start -> observed.add(memory.load(start, Type.array(OBSERVED_BYTES, Type.I8))));
    libc.output().chars().forEach(c -> observed.add(Constants.of(Type.I8, c)));
    return observed;
  }

  private long buffer(Random random) {
    long start = memory.allocate(OBSERVED_BYTES);
    for (int i = 0; i < OBSERVED_BYTES; i++) {
      memory.setByte(start + i, Constants.of(Type.I8, "\0abc\377".charAt(random.nextInt(5))));
    }
    return start;
  }

  private static Node anyValue(Type type, boolean mayBePoison, Random random) {
    if (type.isVector()) {
      Node[] lanes = new Node[(int) type.length()];
      Arrays.setAll(lanes, i -> anyValue(type.scalar(), mayBePoison, random));
      return Constants.composite(type, lanes);
    } else if (mayBePoison && random.nextInt(12) == 0) {
      return Constants.poison(type);
    }
    long edge = EDGES[random.nextInt(random.nextBoolean() ? 6 : EDGES.length)];
    return Constants.of(type, random.nextInt(4) == 0 ? random.nextLong() : edge);
  }

  private void runBlocks() {
    Block from = function.entry();
    Block block = from;
    for (int entered = 0; ; entered++) {
      require(entered < MAX_BLOCKS);
      enter(from, block);
      Node exit = block.terminator();
      for (Node node = block.firstNonPhi(); node != exit; node = node.next()) {
        values.put(node, valueFor(node.op(), node));
      }
      if (exit.op() == Op.RET) {
        observed.add(
            exit.operandCount() == 0 ? Constants.TRUE : returned(valueOf(exit.operand(0))));
        return;
      }
      from = block;
      block = successor(exit);
    }
  }

  private Node returned(Node value) {
    long excluded = function.global().returnAttributes().number("nofpclass");
    boolean isExcluded =
        excluded != 0
            && value.op() == Op.CONSTANT
            && (value.type().format().classOf(value.bits()).unsignedLong() & excluded) != 0;
    return isExcluded ? Constants.poison(value.type()) : value;
  }

  private void enter(Block from, Block block) {
    Map<Node, Node> incoming = new HashMap<>();
    for (Node phi = block.first(); phi.op() == Op.PHI; phi = phi.next()) {
      for (int i = 0; i < phi.operandCount(); i++) {
        if (phi.incomingBlock(i) == from) {
          incoming.put(phi, valueOf(phi.operand(i)));
        }
      }
    }
    values.putAll(incoming);
  }

  private Block successor(Node exit) {
    require(exit.op() != Op.UNREACHABLE);
    long condition = exit.operandCount() == 0 ? 1 : number(valueOf(exit.operand(0)));
    if (exit.op() == Op.BR) {
      return exit.successor(1 - (int) condition);
    }
    for (int i = 1; i < exit.operandCount(); i++) {
      if (number(exit.operand(i)) == condition) {
        return exit.successor(i);
      }
    }
    return exit.successor(0);
  }

  private Node valueOf(Node operand) {
    return switch (operand.op()) {
      case NULL -> Constants.of(address, 0);
      case OPAQUE -> valueFor(operand.opaque().op(), operand);
      case POISON, UNDEF -> Constants.poison(asNumber(operand.type()));
      default -> values.getOrDefault(operand, operand);
    };
  }

  private Type asNumber(Type type) {
    return type.isPointer() ? address : type;
  }

  /** Of an instruction or a constant expression. */
  private Node valueFor(Op op, Node node) {
    Node[] a = new Node[node.argumentCount()];
    Arrays.setAll(a, i -> valueOf(node.operand(i)));
    Type type = asNumber(node.type());
    return switch (op) {
      case ALLOCA -> {
        stackDepth++;
        long size = number(a[0]) * layout.allocationSize(node.elementType());
        yield Constants.of(address, memory.allocate(size));
      }
      case GEP -> offset(node, a);
      case LOAD -> memory.load(number(a[0]), type);
      case STORE -> {
        memory.store(number(a[1]), a[0]);
        yield a[0];
      }
      case FENCE -> {
        fenced |= orderingsOf(node.atomicity().ordering());
        yield Constants.TRUE;
      }
      case CMPXCHG -> {
        Node found = memory.load(number(a[0]), a[1].type());
        boolean succeeds = number(found) == number(a[1]);
        memory.store(number(a[0]), succeeds ? a[2] : found);
        yield Constants.composite(type, found, Constants.of(Type.I1, Bits.of(succeeds)));
      }
      case CALL -> call(node.callee().name(), type, a);
      case PTRTOINT, INTTOPTR, ADDRSPACECAST -> resized(Op.ZEXT, a[0], type);
      case BITCAST -> bitcast(a[0], type);
      default -> compute(op, node, type, a);
    };
  }

  private static int orderingsOf(Atomicity.Ordering ordering) {
    return switch (ordering) {
      case ACQUIRE -> 0b001;
      case RELEASE -> 0b010;
      case ACQ_REL -> 0b011;
      default -> 0b111;
    };
  }

  private Node compute(Op op, Node node, Type type, Node[] a) {
    for (int i = 0; op.mayBeUndefined() && i < (type.isVector() ? type.length() : 1); i++) {
      Node left = type.isVector() ? Constants.member(a[0], i) : a[0];
      Node right = type.isVector() ? Constants.member(a[1], i) : a[1];
      boolean mayBeLeast = left.op() != Op.CONSTANT || left.bits().equals(left.bits().signedMin());
      boolean isSigned = op == Op.SDIV || op == Op.SREM;
      require(number(right) != 0 && !(isSigned && mayBeLeast && right.bits().signedLong() == -1));
    }
    Predicate predicate = op.hasPredicate() ? node.predicate() : null;
    Node value = ConstantFolder.fold(function, op, type, node.flags(), predicate, a);
    return node.callSite() == null ? value : withinRange(node.callSite(), value);
  }

  private static Node withinRange(CallSite site, Node value) {
    String range = site.returnAttributes().value("range");
    if (range == null || value.op() != Op.CONSTANT) {
      return value;
    }
    String[] ends = range.split(",", -1);
    boolean holds =
        number(value) >= Long.parseLong(ends[0]) && number(value) < Long.parseLong(ends[1]);
    return holds ? value : Constants.poison(value.type());
  }

  /** It is defined as a store and a load. */
  private Node bitcast(Node value, Type type) {
    if (type.width() % Byte.SIZE != 0 || value.type().width() % Byte.SIZE != 0) {
      // Only truth values are narrower, and no template asks in which order they are packed.
      return ConstantFolder.fold(LITTLE_ENDIAN, Op.BITCAST, type, 0, null, value);
    }
    Memory scratch = new Memory(layout);
    long start = scratch.allocate(layout.storeSize(type));
    scratch.store(start, value);
    return scratch.load(start, type);
  }

  private Node offset(Node gep, Node[] a) {
    boolean isConstant = gep.op() == Op.OPAQUE;
    int flags = isConstant ? gep.opaque().flags() : gep.flags();
    int wrap = (flags & Flags.NUW) | ((flags & Flags.NUSW) != 0 ? Flags.NSW : 0);
    Type indexed = isConstant ? gep.opaque().elementType() : gep.elementType();
    Node pointer = a[0];
    for (int i = 1; i < a.length; i++) {
      Node bytes;
      if (i > 1 && indexed.kind() == Type.Kind.STRUCT) {
        bytes = Constants.of(address, layout.fieldOffset(indexed, (int) number(a[i])));
        indexed = indexed.member((int) number(a[i]));
      } else {
        indexed = i == 1 ? indexed : indexed.member(0);
        Node size = Constants.of(address, layout.allocationSize(indexed));
        bytes = fold(Op.MUL, wrap, address, resized(Op.SEXT, a[i], address), size);
      }
      Node next = fold(Op.ADD, flags & Flags.NUW, address, pointer, bytes);
      pointer =
          next.op() == Op.POISON || keepsFlags(flags, pointer, bytes, next)
              ? next
              : Constants.poison(address);
    }
    return pointer;
  }

  private boolean keepsFlags(int flags, Node from, Node bytes, Node to) {
    boolean wraps = to.bits().ult(from.bits()).isTrue() != bytes.bits().isNegative().isTrue();
    boolean strays = number(bytes) != 0 && !memory.areInOneObject(number(from), number(to));
    return !(wraps && (flags & Flags.NUSW) != 0) && !(strays && (flags & Flags.INBOUNDS) != 0);
  }

  private Node call(String callee, Type type, Node[] a) {
    String name = callee.replaceFirst("^llvm\\.", "").replaceAll("\\.[a-z]\\w*\\d\\b", "");
    switch (name) {
      case "see" -> {
        observed.addAll(List.of(a));
        observed.add(Constants.of(Type.I8, fenced));
        fenced = 0;
      }
      case "assume" -> require(number(a[0]) != 0);
      case "lifetime.start", "lifetime.end", "experimental.noalias.scope.decl" -> {}
      case "stackrestore" -> stackDepth = number(a[0]);
      case "stacksave", "depth" -> {
        return Constants.of(type, stackDepth);
      }
      case "same", "launder.invariant.group", "strip.invariant.group" -> {
        return a[0];
      }
      case "fabs", "floor", "ceil", "rint" -> {
        return fold(Op.valueOf(name.toUpperCase(Locale.ROOT)), 0, type, a);
      }
      case "ptrmask" -> {
        return fold(Op.AND, 0, address, a);
      }
      case "objectsize" -> {
        return Constants.of(type, Math.max(0, memory.bytesLeft(number(a[0]))));
      }
      default -> {
        if (name.startsWith("vector.") || name.startsWith("masked.")) {
          return new VectorIntrinsics(function, memory).call(name, type, a);
        }
        return callLibrary(name, type, a);
      }
    }
    return Constants.TRUE;
  }

  private Node callLibrary(String name, Type type, Node[] a) {
    long[] numbers = new long[a.length];
    for (int i = 0; i < a.length; i++) {
      require(a[i].op() == Op.CONSTANT);
      numbers[i] = a[i].bits().signedLong();
    }
    require(!name.equals("abs") || numbers[0] != Integer.MIN_VALUE);
    return Constants.of(type == Type.VOID ? Type.I1 : type, libc.call(name, numbers));
  }

  private Node resized(Op extension, Node value, Type type) {
    Op op = value.type().width() > type.width() ? Op.TRUNC : extension;
    return value.type() == type ? value : fold(op, 0, type, value);
  }

  private Node fold(Op op, int flags, Type type, Node... operands) {
    return ConstantFolder.fold(function, op, type, flags, null, operands);
  }
}
