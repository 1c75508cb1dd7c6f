package dev.foldsmith.runtime.text;

import static com.google.common.truth.Truth.assertThat;
import static com.google.common.truth.Truth.assertWithMessage;

import dev.foldsmith.runtime.ir.Flags;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Global;
import dev.foldsmith.runtime.ir.Metadata;
import dev.foldsmith.runtime.ir.Module;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.number.FloatFormat;
import dev.foldsmith.runtime.number.Rounding;
import java.util.Map;
import org.junit.jupiter.api.Test;

final class StructureTest {
  private final Module values = Samples.read(Samples.load("values.ll"));
  private final Module control = Samples.read(Samples.load("control.ll"));

  @Test
  void intrinsicCallsAreOperationsWithFlags() {
    Node abs = Samples.named(values.function("integers"), "size");
    assertThat(abs.op()).isEqualTo(Op.ABS);
    assertThat(abs.flags()).isEqualTo(Flags.MIN_POISON);
    assertThat(abs.operandCount()).isEqualTo(1);
    Function strict = values.function("strict");
    assertThat(Samples.named(strict, "sum").flags())
        .isEqualTo(Flags.MAY_TRAP | (Rounding.UPWARD.code() << Flags.ROUNDING_SHIFT));
    assertThat(Samples.named(strict, "less").predicate()).isEqualTo(Predicate.F_OLT);
    assertThat(Samples.named(strict, "less").hasSideEffects()).isTrue();
  }

  @Test
  void aCallWithABundleStaysACall() {
    Function function =
        Samples.read(
                "define i8 @f(i8 %x) { %r = call i8 @llvm.ctpop.i8(i8 %x) [ \"tag\"() ] ret i8 %r }")
            .function("f");
    assertThat(Samples.named(function, "r").op()).isEqualTo(Op.CALL);
  }

  @Test
  void uniformVectorsAreConstants() {
    Function function = values.function("vectors");
    assertThat(Samples.named(function, "a").operand(1).op()).isEqualTo(Op.CONSTANT);
    assertThat(Samples.named(function, "c").operand(0).op()).isEqualTo(Op.CONSTANT);
    Node holed = Samples.named(function, "b").operand(1);
    assertThat(holed.op()).isEqualTo(Op.COMPOSITE);
    assertThat(holed.splat()).isEqualTo(Bits.of(8, 1));
  }

  @Test
  void globalsAndMetadataAreReadOnDemand() {
    Global table = values.global("table");
    assertThat(table.isConstant()).isTrue();
    assertThat(table.linkage()).isEqualTo(Global.Linkage.INTERNAL);
    assertThat(table.alignment()).isEqualTo(2);
    assertThat(table.initializer().operand(1).bits().signedLong()).isEqualTo(-1);
    assertThat(control.global("имя").property("thread_local")).isEqualTo("initialexec");
    assertThat(control.global("other").initializer().global().name()).isEqualTo("loop");
    Metadata range = Samples.named(values.function("memory"), "old").metadata("range");
    assertThat(range.value(1).bits().unsignedLong()).isEqualTo(10);
  }

  @Test
  void namedStructsBelongToOneModule() {
    Type here = Samples.named(values.function("memory"), "slot").elementType();
    Type there =
        Samples.named(Samples.read(Samples.load("values.ll")).function("memory"), "slot")
            .elementType();
    assertThat(Type.array(2, here)).isSameInstanceAs(Type.array(2, here));
    assertThat(Type.array(2, here)).isNotSameInstanceAs(Type.array(2, there));
  }

  @Test
  void denormalModesComeFromEitherSpelling() {
    String[] spellings = {
      "denormal_fpenv(preservesign|ieee, float: positivezero|dynamic)",
      "\"denormal-fp-math\"=\"preserve-sign,ieee\" \"denormal-fp-math-f32\"=\"positive-zero,dynamic\""
    };
    for (String attributes : spellings) {
      Function function =
          Samples.read("define void @f() #0 { ret void } attributes #0 = { " + attributes + " }")
              .function("f");
      assertThat(function.denormalModes(FloatFormat.DOUBLE)).isEqualTo(0b01_00);
      assertThat(function.denormalModes(FloatFormat.FLOAT)).isEqualTo(0b10_11);
    }
  }

  @Test
  void aCallMayGoOnlyIfItWritesNothingAndReturns() {
    Map<String, Boolean> stays =
        Map.of(
            "memory(read) nounwind willreturn", false,
            "readnone nounwind willreturn", false,
            "memory(read, errnomem: write) nounwind willreturn", true,
            "memory(argmem: readwrite) nounwind willreturn", true,
            "memory(none) nounwind", true,
            "memory(none) willreturn", true);
    stays.forEach(
        (attributes, expected) -> {
          Module module =
              Samples.read(
                  "define void @f() { call void @g() ret void } declare void @g() " + attributes);
          assertWithMessage(attributes)
              .that(module.function("f").entry().first().hasSideEffects())
              .isEqualTo(expected);
        });
  }
}
