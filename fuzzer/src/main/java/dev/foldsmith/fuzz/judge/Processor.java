package dev.foldsmith.fuzz.judge;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.foldsmith.fuzz.run.Environment;
import dev.foldsmith.fuzz.run.Input;
import dev.foldsmith.fuzz.run.Memory;
import dev.foldsmith.fuzz.run.Outcome;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Runs code on this processor: one link and one process serve a whole batch. */
public final class Processor {
  private static final int TIMEOUT_MINUTES = 5;

  record Request(String function, Input input) {}

  /** How a call ended, as {@code wait} tells it, and what it left. */
  record Result(int status, int raised, ByteBuffer buffer) {
    @Nullable String objection(Outcome allowed) {
      if (status == 0) {
        return allowed.objectionTo(buffer, raised);
      }
      return status < 1 << Byte.SIZE
          ? "crash: signal " + (status & 0x7f)
          : "broken convention: it changes a register that it must keep, or fills the x87 stack";
    }
  }

  private final Path folder;

  /** Works in a folder that no one else uses. */
  public Processor(Path folder) throws IOException {
    this.folder = folder;
    try (InputStream driver = requireNonNull(Processor.class.getResourceAsStream("driver.c"))) {
      Files.write(folder.resolve("driver.c"), driver.readAllBytes());
    }
    execute("gcc", "-O1", "-DBUFFER=" + Memory.BUFFER, "-c", "driver.c");
  }

  List<Result> run(String assembly, String c, List<Request> requests) throws IOException {
    Files.writeString(folder.resolve("code.s"), assembly);
    Files.writeString(folder.resolve("forwarders.c"), c);
    Files.write(folder.resolve("requests"), encode(requests));
    execute("gcc", "-w", "-rdynamic", "driver.o", "code.s", "forwarders.c", "-lm", "-o", "program");
    execute(folder.resolve("program").toString(), "requests", "results");
    ByteBuffer in =
        ByteBuffer.wrap(Files.readAllBytes(folder.resolve("results")))
            .order(ByteOrder.LITTLE_ENDIAN);
    List<Result> results = new ArrayList<>();
    for (Request request : requests) {
      int size = request.input().size();
      results.add(new Result(in.getInt(), in.getInt(), in.slice(in.position(), size)));
      in.position(in.position() + size);
    }
    return results;
  }

  private static byte[] encode(List<Request> requests) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    for (Request request : requests) {
      Environment modes = request.input().environment();
      String heading =
          "%s %d %d %d %d:"
              .formatted(
                  request.function(),
                  modes.flushesInputs() ? 1 : 0,
                  modes.flushesOutputs() ? 1 : 0,
                  modes.rounding().code(),
                  request.input().size());
      out.writeBytes(heading.getBytes(UTF_8));
      out.writeBytes(request.input().image());
    }
    return out.toByteArray();
  }

  private void execute(String... command) throws IOException {
    Path log = folder.resolve("log");
    Process process =
        new ProcessBuilder(command)
            .directory(folder.toFile())
            .redirectErrorStream(true)
            .redirectOutput(log.toFile())
            .start();
    try {
      if (!process.waitFor(TIMEOUT_MINUTES, TimeUnit.MINUTES) || process.exitValue() != 0) {
        throw new IllegalStateException(command[0] + " failed: " + Files.readString(log));
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IOException(e);
    } finally {
      process.destroyForcibly();
    }
  }
}
