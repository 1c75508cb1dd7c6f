package dev.foldsmith.x86.emit;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** A growing buffer of text. Strings put in it have a character for each byte. */
public final class AssemblyBuffer {
  private byte[] bytes = new byte[1 << 12];
  private int size;

  private void reserve(int more) {
    if (more > bytes.length - size) {
      long wanted = Math.max((long) size + more, Math.min(2L * size, Integer.MAX_VALUE - 16));
      bytes = Arrays.copyOf(bytes, Math.toIntExact(wanted));
    }
  }

  public AssemblyBuffer put(char c) {
    if (size == bytes.length) {
      reserve(1);
    }
    bytes[size++] = (byte) c;
    return this;
  }

  @SuppressWarnings("deprecation") // This overload copies low bytes, which is what is wanted.
  public AssemblyBuffer put(String text) {
    int length = text.length();
    reserve(length);
    text.getBytes(0, length, bytes, size);
    size += length;
    return this;
  }

  public AssemblyBuffer putNumber(long number) {
    if (number <= Integer.MIN_VALUE || number > Integer.MAX_VALUE) {
      return put(Long.toString(number));
    }
    reserve(11);
    if (number < 0) {
      bytes[size++] = '-';
    }
    int left = Math.abs((int) number);
    int digits = 1;
    for (long limit = 10; left >= limit; limit *= 10) {
      digits++;
    }
    size += digits;
    for (int at = size - 1; digits > 0; digits--) {
      // Division by ten, which C1 would leave to the divider.
      int tenth = (int) ((left * 0xCCCCCCCDL) >>> 35);
      bytes[at--] = (byte) ('0' + left - 10 * tenth);
      left = tenth;
    }
    return this;
  }

  /** Puts a directive or an instruction that ends with a number, as a line. */
  public void line(String start, long number) {
    put('\t').put(start).putNumber(number).put('\n');
  }

  public void line(String start, String end) {
    put('\t').put(start).put(end).put('\n');
  }

  public void line(String text) {
    put('\t').put(text).put('\n');
  }

  public int size() {
    return size;
  }

  public void clear() {
    size = 0;
  }

  public void writeTo(OutputStream stream) throws IOException {
    // A file stream copies each write through a native buffer of the same size.
    int chunk = 1 << 18;
    for (int at = 0; at < size; at += chunk) {
      stream.write(bytes, at, Math.min(chunk, size - at));
    }
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, StandardCharsets.UTF_8);
  }
}
