package dev.foldsmith.api;

import dev.foldsmith.runtime.text.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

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
    return new Source(name, read(in, in.available()));
  }

  /** A pipe holds more than it reports, and a file may change, so the size is only a guess. */
  private static byte[] read(InputStream in, long likelySize) throws IOException {
    List<byte[]> parts = new ArrayList<>();
    int size = 0;
    for (int room = checked(likelySize); ; room = nextRoom(parts.size(), size)) {
      byte[] part = new byte[room];
      int count = fill(part, in);
      parts.add(part);
      size = checked((long) size + count);
      if (count < room) {
        return size == parts.get(0).length ? parts.get(0) : joined(parts, size);
      }
    }
  }

  /** The second part is most often needed only to see the end. */
  private static int nextRoom(int parts, int size) {
    return parts == 1 ? 1 : Math.max(BYTES_PER_READ, size / 8);
  }

  private static int fill(byte[] part, InputStream in) throws IOException {
    int at = 0;
    while (at < part.length) {
      int count = in.read(part, at, Math.min(BYTES_PER_READ, part.length - at));
      if (count < 0) {
        break;
      }
      at += count;
    }
    return at;
  }

  private static byte[] joined(List<byte[]> parts, int size) {
    byte[] whole = new byte[size];
    int at = 0;
    for (byte[] part : parts) {
      int count = Math.min(part.length, size - at);
      System.arraycopy(part, 0, whole, at, count);
      at += count;
    }
    return whole;
  }

  private static int checked(long size) throws IOException {
    if (size > MAX_BYTES) {
      throw new IOException("it is larger than 2 GB");
    }
    return (int) size;
  }
}
