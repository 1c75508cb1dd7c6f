package dev.foldsmith.runtime.text;

import java.nio.charset.StandardCharsets;

/** The bytes of an input, and the name that diagnostics give it. */
public final class Source {
  private final String name;
  private final byte[] bytes;

  /** Keeps the array, which must not change afterwards. */
  public Source(String name, byte[] bytes) {
    this.name = name;
    this.bytes = bytes;
  }

  public static Source of(String name, String text) {
    return new Source(name, text.getBytes(StandardCharsets.UTF_8));
  }

  public String name() {
    return name;
  }

  public byte[] bytes() {
    return bytes;
  }

  /** Where the text starts, after any byte-order mark. */
  int start() {
    return startsWith(0xEF, 0xBB, 0xBF) ? 3 : 0;
  }

  boolean startsWith(int... prefix) {
    for (int i = 0; i < prefix.length; i++) {
      if (i == bytes.length || bytes[i] != (byte) prefix[i]) {
        return false;
      }
    }
    return true;
  }
}
