package dev.foldsmith.api;

import dev.foldsmith.runtime.text.Source;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a module's text into memory. */
public final class InputFile {
  /** The largest array that a JVM allocates. */
  private static final long MAX_BYTES = Integer.MAX_VALUE - 8;

  /** The JDK copies each read through native memory of its size, so one read would double ours. */
  private static final int BYTES_PER_READ = 1 << 18;

  private InputFile() {}

  /** Reads a file of up to 2 GB, or a pipe. */
  public static Source read(Path path) throws IOException {
    long size = Files.size(path);
    if (size > MAX_BYTES) {
      throw new IOException("it is larger than 2 GB");
    }
    if (size <= BYTES_PER_READ) {
      return new Source(path.toString(), Files.readAllBytes(path));
    }
    byte[] bytes = new byte[(int) size];
    try (InputStream in = Files.newInputStream(path)) {
      for (int at = 0, count; at < size; at += count) {
        count = in.readNBytes(bytes, at, Math.min(BYTES_PER_READ, bytes.length - at));
        if (count == 0) {
          throw new IOException("it shrank while it was being read");
        }
      }
    }
    return new Source(path.toString(), bytes);
  }
}
