package dev.foldsmith.runtime.text;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;
import static org.junit.jupiter.api.Assertions.assertThrows;

import dev.foldsmith.runtime.Llvm;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each fault in {@code faults.txt} is refused, and its repair is accepted. */
final class FaultsTest {
  record Fault(String reason, String marked) {
    String broken() {
      return marked.replaceAll("«(.*?)¦.*?»", "$1");
    }

    String repaired() {
      return marked.replaceAll("«.*?¦(.*?)»", "$1");
    }
  }

  static List<Fault> faults() {
    List<Fault> faults = new ArrayList<>();
    String frame = "";
    for (String line : Samples.load("faults.txt").lines().toList()) {
      if (line.startsWith("  ")) {
        String[] parts = line.strip().split(" +=> ", -1);
        faults.add(new Fault(parts[1], frame.replace("…", parts[0])));
      } else if (!line.startsWith(";")) {
        frame = line;
      }
    }
    return faults;
  }

  @ParameterizedTest
  @MethodSource("faults")
  void aFaultIsRefusedAndItsRepairIsNot(Fault fault) {
    String broken = fault.broken();
    assertWithMessage(broken)
        .that(assertThrows(IrException.class, () -> Samples.copy(broken), broken).reason())
        .contains(fault.reason());
    assertThat(Samples.copy(fault.repaired())).isNotEmpty();
  }

  @Tag("llvm")
  @ParameterizedTest
  @MethodSource("faults")
  void llvmAgrees(Fault fault) {
    Llvm.run("opt", Samples.copy(fault.repaired()), "-disable-output");
    // On these, LLVM may crash, hang or warn, or leave the fault to its code generator.
    if (!fault.reason().matches(".*(must be a !DI|never ends|one for each lane).*")) {
      assertWithMessage(fault.broken())
          .that(Llvm.attempt("opt", fault.broken(), "-disable-output").status())
          .isNotEqualTo(0);
    }
  }
}
