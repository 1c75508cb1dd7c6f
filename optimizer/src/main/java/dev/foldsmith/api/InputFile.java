package dev.foldsmith.api;

import dev.foldsmith.runtime.text.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** Reads a module's text into memory. */
public final class InputFile {
  /** The largest array that a JVM allocates. */
  private static final long MAX_BYTES = Integer.MAX_VALUE - 8;

  /** The JDK copies each read through native memory of its size, so one read would double ours. */
  private static final int BYTES_PER_READ = 1 << 18;

  private InputFile() {}

  /** Reads a file or a pipe, of up to 2 GB. */
  public static Source read(Path path) throws IOException {
    long size = Files.size(path);
    try (InputStream in = Files.newInputStream(path)) {
      return new Source(path.toString(), read(in, size));
    }
  }

  /** Reads the rest of a stream, up to 2 GB, and leaves it open. */
  public static Source read(String name, InputStream in) throws IOException {
    return new Source(name, read(in, 0));
  }

  /** The size that a file reports is only a guess: that of a pipe is 0, and a file may change. */
  private static byte[] read(InputStream in, long likelySize) throws IOException {
    byte[] bytes = new byte[checked(likelySize)];
    int size = 0;
    while (true) {
      if (size == bytes.length) {
        int next = in.read();
        if (next < 0) {
          return bytes;
        }
        long room = Math.min(Math.max(2L * size, BYTES_PER_READ), MAX_BYTES);
        bytes = Arrays.copyOf(bytes, checked(Math.max(room, size + 1L)));
        bytes[size++] = (byte) next;
      }
      int count = in.read(bytes, size, Math.min(BYTES_PER_READ, bytes.length - size));
      if (count < 0) {
        return Arrays.copyOf(bytes, size);
      }
      size += count;
    }
  }

  private static int checked(long size) throws IOException {
    if (size > MAX_BYTES) {
      throw new IOException("it is larger than 2 GB");
    }
    return (int) size;
  }
}
