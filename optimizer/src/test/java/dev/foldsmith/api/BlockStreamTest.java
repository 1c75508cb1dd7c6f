package dev.foldsmith.api;

import static com.google.common.truth.Truth.assertThat;
import static dev.foldsmith.api.BlockStream.BLOCK_BYTES;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.util.Random;
import org.junit.jupiter.api.Test;

final class BlockStreamTest {
  @Test
  void onlyWholeBlocksGoOutUntilItIsFlushed() throws IOException {
    Random random = new Random(1);
    byte[] bytes = new byte[20 * BLOCK_BYTES + 7];
    random.nextBytes(bytes);
    ByteArrayOutputStream file = new ByteArrayOutputStream();
    BlockStream stream = new BlockStream(Channels.newChannel(file));
    for (int at = 0; at < bytes.length; ) {
      stream.write(bytes[at++]);
      int length = Math.min(bytes.length - at, random.nextInt(3 * BLOCK_BYTES));
      stream.write(bytes, at, length);
      at += length;
      assertThat(file.size()).isEqualTo(at - at % BLOCK_BYTES);
    }
    stream.flush();
    assertThat(file.toByteArray()).isEqualTo(bytes);
  }
}
