package dev.foldsmith.cli;

import static com.google.common.truth.Truth.assertThat;
import static dev.foldsmith.cli.Outcome.EVEN_FOLDED;
import static dev.foldsmith.cli.Outcome.ODD_FOLDED;
import static dev.foldsmith.cli.Outcome.SAMPLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.foldsmith.api.Optimizer;
import dev.foldsmith.runtime.text.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where output goes, and what survives an error. */
final class OutputFilesTest {
  private static final String BROKEN = SAMPLE + "define i8 @bad() {\n  ret i16 0\n}\n";

  @TempDir Path folder;

  private Path file(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private static List<String> names(Path in) throws IOException {
    try (Stream<Path> files = Files.list(in)) {
      return files.map(path -> path.getFileName().toString()).toList();
    }
  }

  @Test
  void anErrorLeavesTheOldOutputAndNoDraft() throws IOException {
    Path output = file("out.ll", "old");
    assertThat(Outcome.of(BROKEN, "opt", "-o", output).status()).isEqualTo(1);
    assertThat(Files.readString(output)).isEqualTo("old");
    assertThat(names(folder)).containsExactly("out.ll");
  }

  @Test
  void theOutputMayBeTheInputAndKeepsItsPermissions() throws IOException {
    Path both = file("my file.ll", SAMPLE);
    Files.setPosixFilePermissions(both, PosixFilePermissions.fromString("rw-r-----"));
    assertThat(Outcome.of("", "opt", both, "-o", both)).isEqualTo(new Outcome(0, "", ""));
    assertThat(Files.readString(both)).contains(ODD_FOLDED);
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(both)))
        .isEqualTo("rw-r-----");
  }

  @Test
  void aReplacedFileKeepsItsOwnerAndGroup() throws IOException {
    Path output = file("out.ll", "old");
    assumeTrue(Files.getAttribute(output, "unix:uid").equals(0), "only root may give files away");
    Files.setAttribute(output, "unix:uid", 1234);
    Files.setAttribute(output, "unix:gid", 5678);
    assertThat(Outcome.of(SAMPLE, "opt", "-o", output).status()).isEqualTo(0);
    assertThat(Files.readAttributes(output, "unix:uid,gid"))
        .containsExactly("uid", 1234, "gid", 5678);
  }

  @Test
  void noFileIsWrittenUnderAnotherName() throws IOException {
    Path output = file("out.ll", "old");
    assertThat(Outcome.of(SAMPLE, "opt", "-o", "\"" + output + "\"").status()).isEqualTo(1);
    assertThat(Outcome.of(SAMPLE, "opt", "-o", output + "\uFFFD").err()).contains("encoding");
    assertThat(Files.readString(output)).isEqualTo("old");
    assertThat(names(folder)).containsExactly("out.ll");
  }

  @Test
  void aLinkIsWrittenThroughEvenIfItDangles() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link.ll"), Path.of("target.ll"));
    Outcome.of(SAMPLE, "opt", "-o", link);
    assertThat(Files.isSymbolicLink(link)).isTrue();
    assertThat(Files.readString(folder.resolve("target.ll"))).contains(ODD_FOLDED);
  }

  @Test
  void aPipeIsWrittenAndNotReplaced() throws IOException, InterruptedException {
    Path pipe = folder.resolve("pipe");
    assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor()).isEqualTo(0);
    Process reader = new ProcessBuilder("cat", pipe.toString()).start();
    try {
      Path link = Files.createSymbolicLink(folder.resolve("link"), pipe);
      assertThat(Outcome.of(SAMPLE, "opt", "-o", link).status()).isEqualTo(0);
      assertThat(Files.isRegularFile(pipe)).isFalse();
      assertThat(new String(reader.getInputStream().readAllBytes(), UTF_8)).contains(EVEN_FOLDED);
    } finally {
      reader.destroy();
    }
  }

  @Test
  void namesTheFileThatItCannotUse() {
    Path absent = folder.resolve("absent/file.ll");
    assertThat(Outcome.of("", "opt", absent).err())
        .contains("cannot read " + absent + ": no such file");
    assertThat(Outcome.of(SAMPLE, "opt", "-o", absent).err())
        .contains("cannot write " + absent + ": no such");
  }

  @Test
  void oneBadFileDoesNotStopTheOthers() throws IOException {
    Path out = folder.resolve("new/out");
    Outcome outcome =
        Outcome.of(
            "",
            "opt",
            "--out-dir",
            out,
            file("a.ll", SAMPLE),
            file("b.ll", BROKEN),
            file("c.ll", SAMPLE));
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("b.ll:14:");
    assertThat(outcome.err()).endsWith("1 of 3 files failed\n");
    assertThat(outcome.err()).doesNotContain("\r");
    assertThat(names(out)).containsExactly("a.ll", "c.ll");
  }

  @Test
  void aFaultOfOursNamesItsFileAndDoesNotStopTheOthers() throws IOException, Failure {
    Path out = folder.resolve("out");
    String[] words = {"--out-dir=" + out, file("a.ll", "") + "", file("b.ll", SAMPLE) + ""};
    OptCommand opt = new OptCommand();
    CommandLine line = Arguments.parse(opt, opt.options(), words);
    ByteArrayOutputStream said = new ByteArrayOutputStream();
    Terminal terminal = new Terminal(InputStream.nullInputStream(), said, said, false);
    Batch faulty =
        new Batch(line, terminal, Listing.IR) {
          @Override
          List<String> write(Optimizer optimizer, Source source, Path output) throws IOException {
            if (source.bytes().length == 0) {
              throw new IllegalStateException("planted");
            }
            return optimizer.fold(source, output);
          }

          @Override
          List<String> write(Optimizer optimizer, Source source, OutputStream output) {
            throw new AssertionError("every job has a file");
          }
        };
    assertThat(faulty.run(Job.plan(line, ""), Optimizer.of(List.of()), false)).isEqualTo(70);
    assertThat(said.toString(UTF_8)).containsMatch("a.ll: internal error: .*planted");
    assertThat(names(out)).containsExactly("b.ll");
  }

  @Test
  void filesThatAreFoldedSideBySideAreReportedInOrder() throws IOException {
    List<Object> words = new ArrayList<>(List.of("opt", "--out-dir", folder.resolve("out")));
    for (int i = 0; i < 30; i++) {
      words.add(file(i + ".ll", i % 3 == 0 ? SAMPLE : BROKEN));
    }
    words.add("--threads=4");
    Outcome together = Outcome.of("", words.toArray());
    assertThat(names(folder.resolve("out"))).hasSize(10);
    words.set(words.size() - 1, "--threads=1");
    assertThat(together).isEqualTo(Outcome.of("", words.toArray()));
  }

  @Test
  void twoInputsNeverShareAnOutput() throws IOException {
    Outcome outcome =
        Outcome.of(
            "",
            "opt",
            "--out-dir",
            folder.resolve("out"),
            file("a/x.ll", SAMPLE),
            file("b/x.ll", SAMPLE));
    assertThat(outcome.err()).contains("would both be written to");
    assertThat(names(folder)).containsExactly("a", "b");
  }

  @Test
  void aTerminalSeesProgressWhichIsThenErased() throws IOException {
    Outcome outcome =
        Outcome.of(
            true,
            "",
            "opt",
            "--out-dir",
            folder.resolve("out"),
            file("a.ll", SAMPLE),
            file("b.ll", SAMPLE));
    assertThat(outcome.err()).endsWith("[2/2] b.ll\r\033[K");
  }
}
