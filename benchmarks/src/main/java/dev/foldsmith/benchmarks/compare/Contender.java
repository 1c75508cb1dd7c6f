package dev.foldsmith.benchmarks.compare;

import com.sun.management.OperatingSystemMXBean;
import dev.foldsmith.benchmarks.tools.Command;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** One side of a race. */
interface Contender {
  Figures runOnce() throws IOException;

  /** A whole process, with its children. GNU time tells their CPU time and memory. */
  static Contender of(Command command) {
    return () -> {
      Path report = Files.createTempFile("foldsmith", ".time");
      try {
        long start = System.nanoTime();
        Command.of("time", "-f", "%U %S %M", "-o", report, command.words()).run();
        double seconds = (System.nanoTime() - start) / 1e9;
        double[] used =
            Stream.of(Files.readString(report).strip().split(" "))
                .mapToDouble(Double::parseDouble)
                .toArray();
        return Figures.ofRun(seconds, used[0] + used[1], used[2] * 1024 / 1e6);
      } finally {
        Files.delete(report);
      }
    };
  }

  /** Work in this JVM. */
  static Contender inProcess(Runnable work) {
    OperatingSystemMXBean system = ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class);
    return () -> {
      long cpu = system.getProcessCpuTime();
      long start = System.nanoTime();
      work.run();
      return Figures.ofRun(
          (System.nanoTime() - start) / 1e9, (system.getProcessCpuTime() - cpu) / 1e9, 0);
    };
  }
}
