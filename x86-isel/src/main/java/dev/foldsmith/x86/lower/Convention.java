package dev.foldsmith.x86.lower;

import static dev.foldsmith.x86.machine.Registers.R10;
import static dev.foldsmith.x86.machine.Registers.R8;
import static dev.foldsmith.x86.machine.Registers.R9;
import static dev.foldsmith.x86.machine.Registers.RAX;
import static dev.foldsmith.x86.machine.Registers.RCX;
import static dev.foldsmith.x86.machine.Registers.RDI;
import static dev.foldsmith.x86.machine.Registers.RDX;
import static dev.foldsmith.x86.machine.Registers.RSI;
import static dev.foldsmith.x86.machine.Registers.XMM0;
import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.dag.Parts;
import dev.foldsmith.runtime.ir.Attribute;
import dev.foldsmith.runtime.ir.Attributes;
import dev.foldsmith.runtime.ir.CallSite;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Type;
import java.util.ArrayList;
import org.jspecify.annotations.Nullable;

/**
 * Where the System V ABI puts the arguments or the result of one call. The front end has already
 * classified C's structs, so each member of an aggregate is placed by its own type, as in LLVM.
 */
public final class Convention {
  public static final int GENERAL_ARGUMENTS = 6;
  public static final int XMM_ARGUMENTS = 8;
  public static final int SLOT = 8;
  public static final int XMM_BYTES = 16;

  /** The modifier of the {@code alloca} that must lie above all others. */
  public static final String CANARY = "canary";

  private static final int[] ARGUMENT_REGISTERS = {RDI, RSI, RDX, RCX, R8, R9};
  private static final int[] RESULT_REGISTERS = {RAX, RDX, RCX};
  private static final int XMM_SCALAR_RESULTS = 2;
  private static final int XMM_VECTOR_RESULTS = 4;
  private static final int X87_RESULTS = 2;

  private final boolean isResult;
  private final int[] generals;
  private final ArrayList<Piece> pieces = new ArrayList<>();
  private int generalCount;
  private int xmmCount;
  private int x87Count;
  private long stackBytes;
  private long stackAlignment = XMM_BYTES;
  private int argument;
  private int part;

  private Convention(boolean isResult) {
    this.isResult = isResult;
    this.generals = isResult ? RESULT_REGISTERS : ARGUMENT_REGISTERS;
  }

  public static Convention ofResult(Type type) {
    Convention result = new Convention(true);
    if (type != Type.VOID) {
      result.place(type);
    }
    return result;
  }

  /** The parameters of a function, after the hidden pointer if its result needs one. */
  public static Convention ofParameters(Global function, Convention result) {
    Convention convention = after(result);
    Type type = function.valueType();
    for (int i = 0; i < type.parameterCount(); i++) {
      Attributes attributes = function.parameterAttributes(i);
      convention.add(type.parameter(i), attributes, Attributes.NONE, function.module());
    }
    return convention;
  }

  /** The arguments of a call, after the hidden pointer if its result needs one. */
  public static Convention ofArguments(Node call, Convention result, Module module) {
    Convention convention = after(result);
    CallSite site = requireNonNull(call.callSite());
    for (int i = 0; i < site.argumentCount(); i++) {
      Type type = Parts.argumentType(call, i);
      convention.add(type, site.parameterAttributes(i), declared(site, i), module);
    }
    return convention;
  }

  /** What the callee's declaration says of a parameter, which holds for its calls too. */
  public static Attributes declared(CallSite site, int parameter) {
    Global callee = site.callee();
    return callee == null ? Attributes.NONE : callee.parameterAttributes(parameter);
  }

  /** Whether a call, were it {@code musttail}, would pass on its caller's variable arguments. */
  public static boolean jumpForwardsUnnamed(Global caller, CallSite site) {
    return caller.valueType().isVariadic() && caller.valueType() == site.functionType();
  }

  public static int argumentRegister(int index) {
    return ARGUMENT_REGISTERS[index];
  }

  /** The bytes that each lane takes in an XMM register; 0 if the lanes travel as scalars. */
  public static int laneBytes(Type vector) {
    long lanes = vector.length();
    int width = vector.scalar().isPointer() ? Long.SIZE : vector.width();
    if (width == 1 && lanes > 1 && lanes <= 2 * XMM_BYTES && Long.bitCount(lanes) == 1) {
      return (int) Math.max(1, XMM_BYTES / lanes);
    }
    boolean fits = width >= Byte.SIZE && width <= Long.SIZE && Integer.bitCount(width) == 1;
    return fits && lanes > 1 ? width / Byte.SIZE : 0;
  }

  private static Convention after(Convention result) {
    Convention convention = new Convention(false);
    convention.generalCount = result.needsMemory() ? 1 : 0;
    return convention;
  }

  /** The alignment of the copy of an argument that is passed {@code byval}; 0 for any other. */
  public static long copyAlignment(Attributes written, Attributes declared, Module module) {
    Type copied = copiedType(written, declared);
    if (copied == null) {
      return 0;
    }
    long stated = Math.max(written.number("align"), declared.number("align"));
    return stated == 0 ? module.dataLayout().alignment(copied) : stated;
  }

  private static @Nullable Type copiedType(Attributes written, Attributes declared) {
    Attribute byValue = (written.has("byval") ? written : declared).get("byval");
    return byValue == null ? null : byValue.type();
  }

  private void add(Type type, Attributes written, Attributes declared, Module module) {
    Type copied = copiedType(written, declared);
    if (copied != null) {
      long alignment = copyAlignment(written, declared, module);
      long bytes = module.dataLayout().allocationSize(copied);
      onStack(Piece.Kind.BY_VALUE, 1, bytes, Math.max(bytes, 1), alignment);
    } else if (written.has("nest") || declared.has("nest")) {
      inRegister(Piece.Kind.SCALAR, 1, 0, R10);
    } else {
      place(type);
    }
    argument++;
    part = 0;
  }

  private void place(Type type) {
    if (type.isVector() && laneBytes(type) > 0) {
      placeLanes((int) type.length(), laneBytes(type));
    } else if (type.isInteger() && Parts.memberCount(type) == 2) {
      placePair();
    } else if (Parts.isSplit(type)) {
      for (int i = 0; i < Parts.memberCount(type); i++) {
        place(Parts.memberType(type, i));
      }
    } else if (type == Type.X86_FP80 && isResult && x87Count < X87_RESULTS) {
      x87Count++;
      inRegister(Piece.Kind.SCALAR, 1, 0, Piece.ON_STACK);
    } else if (type.isFloat()) {
      placeFloat(type);
    } else if (generalCount < generals.length) {
      inRegister(Piece.Kind.SCALAR, 1, 0, generals[generalCount++]);
    } else {
      onStack(Piece.Kind.SCALAR, 1, 0, SLOT, SLOT);
    }
  }

  private void placeFloat(Type type) {
    if (type != Type.X86_FP80 && xmmCount < (isResult ? XMM_SCALAR_RESULTS : XMM_ARGUMENTS)) {
      inRegister(Piece.Kind.SCALAR, 1, 0, XMM0 + xmmCount++);
    } else {
      int size = type.width() > Long.SIZE ? XMM_BYTES : SLOT;
      onStack(Piece.Kind.SCALAR, 1, 0, size, size);
    }
  }

  /** The two words of an {@code i128} are never parted. */
  private void placePair() {
    if (generalCount + 2 <= generals.length) {
      place(Type.I64);
      place(Type.I64);
    } else {
      onStack(Piece.Kind.SCALAR, 1, 0, SLOT, 2 * SLOT);
      onStack(Piece.Kind.SCALAR, 1, 0, SLOT, SLOT);
    }
  }

  private void placeLanes(int count, int laneBytes) {
    for (int first = 0; first < count; first += XMM_BYTES / laneBytes) {
      int lanes = Math.min(count - first, XMM_BYTES / laneBytes);
      if (xmmCount < (isResult ? XMM_VECTOR_RESULTS : XMM_ARGUMENTS)) {
        inRegister(Piece.Kind.VECTOR, lanes, laneBytes, XMM0 + xmmCount++);
      } else {
        onStack(Piece.Kind.VECTOR, lanes, laneBytes, XMM_BYTES, XMM_BYTES);
      }
    }
  }

  private void inRegister(Piece.Kind kind, int lanes, long bytes, int register) {
    pieces.add(new Piece(kind, argument, part, lanes, bytes, register, 0));
    part += lanes;
  }

  private void onStack(Piece.Kind kind, int lanes, long bytes, long size, long alignment) {
    long offset = (stackBytes + alignment - 1) & -alignment;
    pieces.add(new Piece(kind, argument, part, lanes, bytes, Piece.ON_STACK, offset));
    part += lanes;
    stackBytes = offset + ((size + SLOT - 1) & -SLOT);
    stackAlignment = Math.max(stackAlignment, alignment);
  }

  public int pieceCount() {
    return pieces.size();
  }

  public Piece piece(int index) {
    return pieces.get(index);
  }

  /** Whether the registers do not suffice. Such a result goes through a hidden pointer. */
  public boolean needsMemory() {
    return stackBytes > 0;
  }

  public long stackBytes() {
    return stackBytes;
  }

  public long stackAlignment() {
    return stackAlignment;
  }

  public int generalCount() {
    return generalCount;
  }

  public int xmmCount() {
    return xmmCount;
  }
}
