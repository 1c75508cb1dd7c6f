package dev.foldsmith.x86.rules;

import dev.foldsmith.runtime.number.Bits;
import java.math.BigInteger;

/** The registers and memory around one instruction, laid out as in {@code processor.c}. */
@SuppressWarnings("ArrayRecordComponent") // It is a buffer, and is never compared.
record State(byte[] bytes) {
  static final int REGISTER_COUNT = 20;
  static final int FLAGS = 160;
  static final int VARIANT = 168;
  static final int TAKEN = 176;
  static final int TRAPPED = 184;
  static final int ENVIRONMENT = 192;
  static final int ENVIRONMENT_AFTER = 224;
  static final int MEMORY = 256;

  /** Where the {@code x86_fp80} values are, 16 bytes to each. */
  static final int SLOTS = 320;

  static final int SIZE = 384;

  // Within an environment.
  static final int X87_TAGS = 8;
  static final int MXCSR = 28;

  static int register(int number) {
    return Long.BYTES * number;
  }

  Bits read(int offset, int width) {
    BigInteger value = BigInteger.ZERO;
    for (int i = (width - 1) / Byte.SIZE; i >= 0; i--) {
      value = value.shiftLeft(Byte.SIZE).or(BigInteger.valueOf(bytes[offset + i] & 0xff));
    }
    return Bits.of(width, value);
  }

  /** Writes a whole number of bytes, and leaves what is above them. */
  void write(int offset, Bits value) {
    BigInteger number = value.unsignedValue();
    for (int i = 0; i < value.width() / Byte.SIZE; i++) {
      bytes[offset + i] = number.shiftRight(i * Byte.SIZE).byteValue();
    }
  }

  State copy() {
    return new State(bytes.clone());
  }
}
