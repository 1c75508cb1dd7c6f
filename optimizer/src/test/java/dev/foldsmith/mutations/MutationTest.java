package dev.foldsmith.mutations;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.foldsmith.api.Optimizer;
import dev.foldsmith.runtime.ir.Block;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.text.IrException;
import dev.foldsmith.runtime.text.IrReader;
import dev.foldsmith.runtime.text.IrWriter;
import dev.foldsmith.runtime.text.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Feeds damaged samples to {@code opt} and {@code llc}. {@code -Dfoldsmith.mutations=N} and {@code
 * -Dfoldsmith.seed=N} make a longer or a different run.
 */
final class MutationTest {
  private static final int COUNT = Integer.getInteger("foldsmith.mutations", 1_000);
  private static final long SEED = Long.getLong("foldsmith.seed", 1);
  private static final Optimizer OPTIMIZER = Optimizer.standard();
  private static final String READER =
      "../generated-runtime/src/test/resources/dev/foldsmith/runtime/text/";
  private static final String OWN = "src/test/resources/dev/foldsmith/";

  /** Damage that LLVM lets by: a zero byte, a number that overflows, a space after a {@code #}. */
  private static final Pattern LLVM_IS_LENIENT =
      Pattern.compile(
          "\\x00|0x\\w{34}|0x\\p{XDigit}{17}|0x[HRK]\\w{21}|[%@!#\n]\\d{10}|[(,]\\d{10}|i64 \\d{10}\\)|#\\s+dbg");

  /** Broken debug information that LLVM drops, unless it crashes on it first. */
  private static final Pattern LLVM_MAY_CRASH =
      Pattern.compile("must be a !DI|never ends|lead to a !DILocation");

  private static List<String> mutants(String sample) throws IOException {
    return Stream.generate(new Mutator(Files.readString(Path.of(sample)), SEED)::next)
        .limit(COUNT)
        .distinct()
        .toList();
  }

  /** Null after an error, which must point into the text. */
  private static @Nullable String attempt(UnaryOperator<String> tool, String text) {
    try {
      return tool.apply(text);
    } catch (IrException fault) {
      assertThat(fault.offset()).isAtMost(text.getBytes(UTF_8).length);
      assertThat(fault.getMessage())
          .contains(":" + fault.line() + ":" + fault.column() + ": error: ");
      return null;
    } catch (RuntimeException | StackOverflowError crash) {
      throw new AssertionError(text, crash);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        READER + "values.ll",
        READER + "control.ll",
        READER + "debug.ll",
        OWN + "mutations/annotated.ll",
        OWN + "mutations/described.ll",
        OWN + "mutations/intrinsics.ll",
        OWN + "programs/assembly.ll"
      })
  @Timeout(value = 10, unit = TimeUnit.MINUTES, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void aMutantGivesALocatedErrorOrAModuleThatReadsBack(String sample) throws IOException {
    List<String> mutants = mutants(sample);
    Optimizer copier = OPTIMIZER.withPasses(List.of());
    int accepted = 0;
    for (String text : mutants) {
      String folded = attempt(OPTIMIZER::fold, text);
      if (folded != null) {
        accepted++;
        assertWithMessage(text).that(attempt(copier::fold, folded)).isNotNull();
        assertWithMessage(text).that(reprint(copier.fold(text))).isEqualTo(reprint(text));
        attempt(OPTIMIZER::compile, text);
      }
    }
    assertThat(Math.min(accepted, mutants.size() - accepted)).isGreaterThan(mutants.size() / 50);
  }

  /** Writes every instruction from its structure, none from its text. */
  private static String reprint(String text) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Module module = IrReader.read(Source.of("in.ll", text));
    IrWriter.write(module, () -> MutationTest::forgetText, 1, out);
    return out.toString(UTF_8);
  }

  private static void forgetText(Function function) {
    for (Block block : function.blocks()) {
      for (Node node = block.first(); node != null; node = node.next()) {
        node.setTextEnd(0);
      }
    }
  }

  @Tag("llvm")
  @ParameterizedTest
  @ValueSource(
      strings = {
        READER + "values.ll",
        READER + "control.ll",
        OWN + "mutations/annotated.ll",
        OWN + "mutations/described.ll",
        OWN + "mutations/intrinsics.ll",
        OWN + "programs/assembly.ll"
      })
  void llvmAcceptsWhatIsWrittenAndRefusesWhatIsRefused(String sample, @TempDir Path folder)
      throws IOException, InterruptedException {
    for (String text : mutants(sample).stream().limit(COUNT / 3).toList()) {
      String folded = attempt(OPTIMIZER::fold, text);
      String verdict =
          verdict(Files.writeString(folder.resolve("in.ll"), folded == null ? text : folded));
      if (folded != null) {
        assertWithMessage(text).that(verdict).isEmpty();
      } else if (!LLVM_IS_LENIENT.matcher(text).find()
          && !LLVM_MAY_CRASH.matcher(reason(text)).find()) {
        assertWithMessage(text).that(verdict).isNotEmpty();
      }
    }
  }

  private static String reason(String text) {
    return assertThrows(IrException.class, () -> OPTIMIZER.fold(text)).reason();
  }

  /** Why LLVM refuses a module; empty if it does not. */
  private static String verdict(Path module) throws IOException, InterruptedException {
    Process llvm =
        new ProcessBuilder("opt-22", "-disable-output", module.toString())
            .redirectErrorStream(true)
            .start();
    String said = new String(llvm.getInputStream().readAllBytes(), UTF_8);
    return llvm.waitFor() == 0 ? "" : "refused: " + said;
  }
}
