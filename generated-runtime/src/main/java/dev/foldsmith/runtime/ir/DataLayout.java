package dev.foldsmith.runtime.ir;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The sizes and alignments of types on a target. Sizes are in bytes unless they say otherwise. */
public final class DataLayout {
  /** What a module without a {@code target datalayout} has. */
  public static final DataLayout DEFAULT = new DataLayout("");

  private static final String DEFAULTS =
      "i1:8-i8:8-i16:16-i32:32-i64:32:64-f16:16-f32:32-f64:64-f128:128-v64:64-v128:128-a:0:64-p:64:64";

  private record Alignment(long abi, long preferred) {}

  private record Pointer(int width, int indexWidth, Alignment alignment) {}

  /** A struct's alignment, and the offsets of its fields followed by its size. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Fields(DataLayout layout, long alignment, long[] offsets, boolean fixed) {}

  private final TreeMap<Integer, Alignment> integers = new TreeMap<>();

  /** What {@link #integers} comes to at each narrow width that has been asked about. */
  private final @Nullable Alignment[] ofWidth = new Alignment[Long.SIZE + 1];

  private final Map<Integer, Alignment> floats = new HashMap<>();
  private final Map<Integer, Alignment> vectors = new HashMap<>();
  private final Map<Integer, Pointer> pointers = new HashMap<>();
  private final Set<Integer> nativeWidths = new HashSet<>();
  private final Set<Integer> nonIntegral = new HashSet<>();

  private Alignment aggregates = new Alignment(1, 8);
  private Pointer defaultPointer = new Pointer(64, 64, new Alignment(8, 8));
  private boolean known = true;
  private boolean bigEndian;
  private int programSpace;
  private int allocaSpace;
  private int globalSpace;

  /** Reads a layout string, or throws {@link IllegalArgumentException} with what is wrong. */
  public DataLayout(String text) {
    for (String part : (text.isEmpty() ? DEFAULTS : DEFAULTS + "-" + text).split("-", -1)) {
      try {
        read(part);
      } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
        throw new IllegalArgumentException("malformed data layout part '" + part + "'", e);
      }
    }
  }

  /**
   * The layout of a module that names a target but gives no layout. LLVM then takes the target's
   * own. Unless that is x86-64's, only the pointer width and the byte order are known here, and no
   * type has a fixed size.
   */
  public static DataLayout impliedBy(String triple) {
    String architecture = triple.split("-", -1)[0];
    if (architecture.isEmpty() || architecture.equals("unknown")) {
      return DEFAULT;
    }
    boolean narrow =
        triple.endsWith("x32")
            || triple.endsWith("ilp32")
            || triple.endsWith("abin32")
            || architecture.endsWith("_32");
    if (architecture.equals("x86_64") && !narrow) {
      return new DataLayout("p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64");
    }
    boolean wide =
        architecture.contains("64")
            || " amdgcn s390x sparcv9 bpf bpfel bpfeb ve ".contains(" " + architecture + " ");
    boolean tiny = architecture.equals("avr") || architecture.equals("msp430");
    DataLayout guess = new DataLayout(tiny ? "p:16:8" : wide && !narrow ? "" : "p:32:32");
    guess.known = false;
    guess.bigEndian = isBigEndian(architecture);
    return guess;
  }

  private static boolean isBigEndian(String architecture) {
    for (String family : new String[] {"powerpc", "ppc", "mips", "sparc", "tce"}) {
      if (architecture.startsWith(family)) {
        return !architecture.endsWith("le") && !architecture.endsWith("el");
      }
    }
    return architecture.contains("eb")
        || architecture.endsWith("be")
        || " s390x systemz m68k lanai ppu ".contains(" " + architecture + " ");
  }

  private void read(String part) {
    String[] fields = part.substring(1).split(":", -1);
    switch (part.charAt(0)) {
      case 'e', 'E' -> {
        require(part.length() == 1);
        bigEndian = part.equals("E");
      }
      case 'i', 'f', 'v' -> {
        char kind = part.charAt(0);
        int width = width(fields[0]);
        Alignment alignment = alignment(fields, 1);
        require(fields.length <= 3 && (kind != 'i' || width != 8 || alignment.abi == 1));
        (kind == 'i' ? integers : kind == 'f' ? floats : vectors).put(width, alignment);
      }
      case 'a' -> {
        require(fields.length <= 3 && (fields[0].isEmpty() || number(fields[0]) == 0));
        fields[1] = number(fields[1]) == 0 ? "8" : fields[1];
        aggregates = alignment(fields, 1);
      }
      case 'p' -> readPointer(fields);
      case 'P' -> programSpace = number(part.substring(1));
      case 'A' -> allocaSpace = number(part.substring(1));
      case 'G' -> globalSpace = number(part.substring(1));
      case 'S' -> bytes(part.substring(1));
      case 'F' -> {
        require(part.charAt(1) == 'i' || part.charAt(1) == 'n');
        bytes(part.substring(2));
      }
      case 'm' -> require(part.length() == 3 && "elmoxwa".contains(fields[1]));
      case 'n' -> {
        boolean spaces = fields[0].equals("i");
        for (int i = spaces ? 1 : 0; i < fields.length; i++) {
          (spaces ? nonIntegral : nativeWidths).add(width(fields[i]));
        }
      }
      default -> require(part.charAt(0) == 's');
    }
  }

  private void readPointer(String[] fields) {
    String head = fields[0];
    int digits = 0;
    while (head.startsWith("u", digits) || head.startsWith("e", digits)) {
      digits++;
    }
    int end = head.indexOf('(') < 0 ? head.length() : head.indexOf('(');
    require(end == head.length() || (head.endsWith(")") && end < head.length() - 2));
    int space = digits == end ? 0 : number(head.substring(digits, end));
    int width = width(fields[1]);
    Pointer pointer =
        new Pointer(width, fields.length > 4 ? width(fields[4]) : width, alignment(fields, 2));
    require(pointer.indexWidth <= width && fields.length <= 5 && (digits == 0 || space != 0));
    pointers.put(space, pointer);
    if (space == 0) {
      defaultPointer = pointer;
    }
    if (digits > 0) {
      nonIntegral.add(space);
    }
  }

  private static Alignment alignment(String[] fields, int at) {
    long abi = bytes(fields[at]);
    long preferred = fields.length > at + 1 ? bytes(fields[at + 1]) : abi;
    require(preferred >= abi);
    return new Alignment(abi, preferred);
  }

  private static long bytes(String bits) {
    int count = number(bits);
    require(count % 8 == 0 && Integer.bitCount(count) == 1 && count < 1 << 16);
    return count / 8;
  }

  private static int width(String text) {
    int width = number(text);
    require(width > 0);
    return width;
  }

  private static int number(String text) {
    int number = Integer.parseInt(text);
    require(Character.isDigit(text.charAt(0)) && number < 1 << 24);
    return number;
  }

  private static void require(boolean condition) {
    if (!condition) {
      throw new IllegalArgumentException();
    }
  }

  public boolean isBigEndian() {
    return bigEndian;
  }

  /** Whether the target has registers of this many bits. */
  public boolean isLegalInteger(int width) {
    return nativeWidths.contains(width);
  }

  /** Whether pointers in an address space have no stable value as integers. */
  public boolean isNonIntegral(int addressSpace) {
    return addressSpace != 0 && nonIntegral.contains(addressSpace);
  }

  public int programAddressSpace() {
    return programSpace;
  }

  public int allocaAddressSpace() {
    return allocaSpace;
  }

  public int globalAddressSpace() {
    return globalSpace;
  }

  /** The bits in a pointer, or in each of a vector of pointers. */
  public int pointerWidth(Type pointer) {
    return pointer(pointer).width;
  }

  /** The bits in the offsets that {@code getelementptr} adds to such a pointer. */
  public int indexWidth(Type pointer) {
    return pointer(pointer).indexWidth;
  }

  /**
   * Whether such a pointer has no bits besides its address. Only the address takes part in a
   * comparison.
   */
  public boolean isOnlyAddress(Type pointer) {
    return pointerWidth(pointer) == indexWidth(pointer);
  }

  private Pointer pointer(Type type) {
    int space = type.addressSpace();
    return space == 0 ? defaultPointer : pointers.getOrDefault(space, defaultPointer);
  }

  /** Whether its size is a known number: not scalable, opaque or a target's secret. */
  public boolean hasFixedSize(Type type) {
    return known
        && switch (type.kind()) {
          case INTEGER, FLOAT, POINTER -> true;
          case VECTOR, ARRAY -> !type.isScalable() && hasFixedSize(type.member(0));
          case STRUCT -> !type.isOpaque() && fields(type).fixed;
          default -> type.width() > 0;
        };
  }

  /** The bits that hold a value; for a scalable vector, when {@code vscale} is 1. */
  public long sizeInBits(Type type) {
    return switch (type.kind()) {
      case POINTER -> pointerWidth(type);
      case VECTOR -> type.length() * sizeInBits(type.scalar());
      case ARRAY, STRUCT -> 8 * storeSize(type);
      default -> type.width();
    };
  }

  /** The bytes that a store may overwrite. */
  public long storeSize(Type type) {
    return switch (type.kind()) {
      case ARRAY -> type.length() * allocationSize(type.member(0));
      case STRUCT -> fieldOffset(type, (int) type.length());
      default -> (sizeInBits(type) + 7) / 8;
    };
  }

  /** The distance between neighbours in an array. */
  public long allocationSize(Type type) {
    Stride known = type.stride;
    if (known == null || known.layout != this) {
      known = new Stride(this, roundUp(storeSize(type), alignment(type)));
      type.stride = known;
    }
    return known.bytes;
  }

  record Stride(DataLayout layout, long bytes) {}

  public long fieldOffset(Type struct, int index) {
    return fields(struct).offsets[index];
  }

  /** The alignment that the ABI requires. */
  public long alignment(Type type) {
    return alignment(type, false);
  }

  /** The alignment that an {@code alloca} gets when it names none. */
  public long preferredAlignment(Type type) {
    return alignment(type, true);
  }

  private long alignment(Type type, boolean preferred) {
    Alignment given;
    long least = 1;
    switch (type.isBytes() ? Type.Kind.INTEGER : type.kind()) {
      case ARRAY -> {
        return alignment(type.member(0), preferred);
      }
      case STRUCT -> {
        given = type.isPacked() && !preferred ? new Alignment(1, 1) : aggregates;
        least = fields(type).alignment;
      }
      case INTEGER -> given = ofInteger(type.width());
      case POINTER -> given = pointer(type).alignment;
      case VECTOR -> given = vectors.get((int) sizeInBits(type));
      default -> given = type == Type.X86_AMX ? new Alignment(64, 64) : floats.get(type.width());
    }
    if (given == null) {
      return Math.max(1, Long.highestOneBit(2 * Math.max(1, storeSize(type)) - 1));
    }
    return Math.max(least, preferred ? given.preferred : given.abi);
  }

  private Alignment ofInteger(int width) {
    Alignment known = width < ofWidth.length ? ofWidth[width] : null;
    if (known == null) {
      Map.Entry<Integer, Alignment> fitting = integers.ceilingEntry(width);
      known = (fitting == null ? integers.lastEntry() : fitting).getValue();
      if (width < ofWidth.length) {
        ofWidth[width] = known;
      }
    }
    return known;
  }

  private Fields fields(Type struct) {
    if (struct.laidOut instanceof Fields cached && cached.layout == this) {
      return cached;
    }
    int count = (int) struct.length();
    long[] offsets = new long[count + 1];
    long offset = 0;
    long widest = 1;
    boolean fixed = true;
    for (int i = 0; i < count; i++) {
      Type field = struct.member(i);
      long alignment = struct.isPacked() ? 1 : alignment(field);
      widest = Math.max(widest, alignment);
      offsets[i] = roundUp(offset, alignment);
      offset = offsets[i] + allocationSize(field);
      fixed &= hasFixedSize(field);
    }
    offsets[count] = roundUp(offset, widest);
    Fields fields = new Fields(this, widest, offsets, fixed);
    struct.laidOut = fields;
    return fields;
  }

  private static long roundUp(long size, long alignment) {
    return (size + alignment - 1) & -alignment;
  }
}
