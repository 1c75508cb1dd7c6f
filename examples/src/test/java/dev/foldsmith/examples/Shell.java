package dev.foldsmith.examples;

import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * A user's shell, with {@code foldsmith} and {@code mvn} on its path and the checkout in {@code
 * $FOLDSMITH}.
 */
final class Shell {
  static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

  /** How a command ended, and all that it printed on both streams. */
  record Result(int status, String output) {}

  private final Path folder;
  private final Map<String, String> environment = new HashMap<>();

  Shell(Path folder) {
    this.folder = folder;
    environment.put("FOLDSMITH", CHECKOUT.toString());
    environment.put("JAVA_HOME", System.getProperty("java.home"));
    environment.put(
        "PATH",
        String.join(
            File.pathSeparator,
            CHECKOUT.toString(),
            System.getProperty("maven.home") + "/bin",
            System.getenv("PATH")));
  }

  /** Makes Maven use this local repository. */
  Shell withRepository(Path repository) {
    environment.put(
        "MAVEN_OPTS",
        // From JDK 24 on, the JVM would warn of Maven's own use of Unsafe.
        "-Dsun.misc.unsafe.memory.access=allow -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Dmaven.repo.local="
            + repository);
    return this;
  }

  Result run(String command) throws IOException, InterruptedException {
    ProcessBuilder builder =
        new ProcessBuilder("sh", "-c", command)
            .directory(folder.toFile())
            .redirectErrorStream(true);
    builder.environment().putAll(environment);
    Process process = builder.start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    // Maven resets the terminal's colours even when it is quiet, and a JVM announces inherited
    // options.
    return new Result(
        process.waitFor(), output.replaceAll("\033\\[[\\d;]*m|(?m)^(NOTE: )?Picked up .*\n", ""));
  }

  /** The output of a command that must succeed. */
  String output(String command) throws IOException, InterruptedException {
    Result result = run(command);
    assertWithMessage("%s printed:\n%s", command, result.output())
        .that(result.status())
        .isEqualTo(0);
    return result.output();
  }
}
