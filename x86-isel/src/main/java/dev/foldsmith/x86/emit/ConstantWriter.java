package dev.foldsmith.x86.emit;

import dev.foldsmith.runtime.ir.Constants;
import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Opaque;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.x86.machine.Symbols;
import dev.foldsmith.x86.machine.UnsupportedException;
import java.math.BigInteger;
import java.util.BitSet;

/** Writes the bytes of an initializer. */
final class ConstantWriter {
  private static final int STRING_LINE = 256;

  /** A few words of IR can stand for a vector of any length. */
  private static final int MAX_LANES = 1 << 16;

  private final Symbols symbols;
  private final DataLayout layout;
  private final Global owner;
  private final AssemblyBuffer out;

  /** Zeros that have yet to be written, so that runs of them take one line. */
  private long zeros;

  private ConstantWriter(Symbols symbols, Global owner, AssemblyBuffer out) {
    this.symbols = symbols;
    this.layout = symbols.module().dataLayout();
    this.owner = owner;
    this.out = out;
  }

  static void write(Node constant, Symbols symbols, Global owner, AssemblyBuffer out) {
    ConstantWriter writer = new ConstantWriter(symbols, owner, out);
    // A variable of no size still has an address of its own.
    writer.write(constant, Math.max(1, writer.layout.allocationSize(constant.type())));
    writer.flushZeros();
  }

  static boolean isBlank(Node constant) {
    return Constants.isZero(constant) || constant.op() == Op.UNDEF || constant.op() == Op.POISON;
  }

  /** Whether the dynamic linker may have to write to it. */
  static boolean holdsAddresses(Node constant) {
    for (int i = 0; i < constant.operandCount(); i++) {
      if (holdsAddresses(constant.operand(i))) {
        return true;
      }
    }
    return constant.op() == Op.GLOBAL;
  }

  /** Writes a constant, and pads it to {@code room} bytes. */
  private void write(Node constant, long room) {
    Type type = constant.type();
    if (isBlank(constant)) {
      zeros += room;
      return;
    }
    if (type.isVector() && type.length() > MAX_LANES) {
      throw new UnsupportedException(owner, "a constant as large as " + type);
    }
    long written;
    if (constant.op() == Op.OPAQUE && constant.opaque().kind() == Opaque.Kind.STRING) {
      written = writeString(constant.opaque().bytes());
    } else if (constant.op() == Op.OPAQUE && constant.opaque().op() == Op.BITCAST) {
      write(constant.operand(0), room);
      return;
    } else if (type.isVector() && layout.sizeInBits(type.scalar()) % 8 != 0) {
      written = writeBits(packLanes(constant), layout.storeSize(type));
    } else if (type.isAggregate() || type.isVector()) {
      written = writeMembers(constant);
    } else if (constant.op() == Op.CONSTANT && type.width() > Long.SIZE) {
      written = writeBits(constant.bits().unsignedValue(), layout.storeSize(type));
    } else if (constant.op() == Op.CONSTANT) {
      written = writeWord(constant.bits().unsignedLong(), (int) layout.storeSize(type));
    } else {
      written = writeExpression(constant);
    }
    zeros += room - written;
  }

  private long writeMembers(Node constant) {
    Type type = constant.type();
    long step = 0;
    if (type.kind() != Type.Kind.STRUCT) {
      step =
          type.isVector() ? layout.storeSize(type.scalar()) : layout.allocationSize(type.member(0));
    }
    long offset = 0;
    for (int i = 0; i < type.length(); i++) {
      long end = offset + step;
      if (type.kind() == Type.Kind.STRUCT) {
        end = i + 1 < type.length() ? layout.fieldOffset(type, i + 1) : layout.allocationSize(type);
      }
      write(member(constant, i), end - offset);
      offset = end;
    }
    return offset;
  }

  private Node member(Node constant, int index) {
    boolean splat = constant.op() == Op.OPAQUE && constant.opaque().kind() == Opaque.Kind.SPLAT;
    Node member = splat ? constant.operand(0) : Constants.member(constant, index);
    if (member == null) {
      throw new UnsupportedException(owner, "a constant expression of type " + constant.type());
    }
    return member;
  }

  private BigInteger packLanes(Node vector) {
    int width = vector.type().width();
    BitSet packed = new BitSet();
    for (int i = 0; i < vector.type().length(); i++) {
      Node lane = member(vector, i);
      if (lane.op() != Op.CONSTANT && !isBlank(lane)) {
        throw new UnsupportedException(owner, "a constant expression in a " + vector.type());
      }
      for (int bit = 0; lane.op() == Op.CONSTANT && bit < width; bit++) {
        packed.set(i * width + bit, lane.bits().testBit(bit));
      }
    }
    byte[] bytes = packed.toByteArray();
    byte[] reversed = new byte[bytes.length];
    for (int i = 0; i < bytes.length; i++) {
      reversed[bytes.length - 1 - i] = bytes[i];
    }
    return new BigInteger(1, reversed);
  }

  private long writeBits(BigInteger bits, long size) {
    byte[] bytes = bits.toByteArray();
    for (long at = 0; at < size; at += 8) {
      long word = 0;
      for (int i = 0; i < 8 && at + i < bytes.length; i++) {
        word |= (bytes[(int) (bytes.length - 1 - at - i)] & 0xFFL) << (8 * i);
      }
      writeWord(word, (int) Math.min(8, size - at));
    }
    return size;
  }

  private long writeWord(long word, int size) {
    flushZeros();
    for (int done = 0; done < size; ) {
      int piece = Integer.highestOneBit(size - done);
      out.line(directive(piece), (word >>> (8 * done)) & (-1L >>> (64 - 8 * piece)));
      done += piece;
    }
    return size;
  }

  private static String directive(long size) {
    return size == 1 ? ".byte " : size == 2 ? ".short " : size == 4 ? ".long " : ".quad ";
  }

  private long writeExpression(Node constant) {
    LinkExpression value = LinkExpression.of(constant, symbols, owner);
    long size = layout.storeSize(constant.type());
    long bits = layout.sizeInBits(constant.type());
    if (value.isNumber()) {
      return writeWord(value.offset() & -1L >>> -bits, (int) size);
    }
    if (Long.bitCount(size) != 1 || bits != 8 * size || value.plus() == null) {
      throw new UnsupportedException(owner, "an address as a constant " + constant.type());
    }
    flushZeros();
    // Any directive would take this name for the distance to the table.
    if (value.plus().name().equals("_GLOBAL_OFFSET_TABLE_") && value.minus() == null) {
      out.put("\t.reloc ., R_X86_64_").putNumber(bits).put(", ");
      zeros += size;
    } else {
      out.put('\t').put(directive(size));
    }
    value.writeTo(out);
    out.put('\n');
    return size;
  }

  private long writeString(byte[] bytes) {
    int end = bytes.length;
    while (end > 0 && bytes[end - 1] == 0) {
      end--;
    }
    for (int start = 0; start < end; start += STRING_LINE) {
      flushZeros();
      out.put("\t.ascii \"");
      for (int i = start; i < Math.min(end, start + STRING_LINE); i++) {
        int c = bytes[i] & 0xFF;
        if (c < ' ' || c > '~' || c == '"' || c == '\\') {
          out.put('\\').put((char) ('0' + (c >> 6)));
          out.put((char) ('0' + (c >> 3 & 7))).put((char) ('0' + (c & 7)));
        } else {
          out.put((char) c);
        }
      }
      out.put("\"\n");
    }
    return end;
  }

  private void flushZeros() {
    if (zeros > 0) {
      out.line(".zero ", zeros);
      zeros = 0;
    }
  }
}
