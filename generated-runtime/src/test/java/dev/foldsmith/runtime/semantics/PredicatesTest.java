package dev.foldsmith.runtime.semantics;

import static com.google.common.truth.Truth.assertThat;

import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Predicate;
import dev.foldsmith.runtime.number.Bits;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class PredicatesTest {
  private static final List<Predicate> ON_INTEGERS =
      Stream.of(Predicate.values()).filter(predicate -> !predicate.isFloat()).toList();

  private static String mapped(UnaryOperator<Bits> change) {
    return String.join(
        " ",
        ON_INTEGERS.stream()
            .map(predicate -> Predicate.of(Op.ICMP, change.apply(predicate.code())).spelling())
            .toList());
  }

  private static String those(UnaryOperator<Bits> test) {
    return String.join(
        " ",
        ON_INTEGERS.stream()
            .filter(predicate -> test.apply(predicate.code()).isTrue())
            .map(Predicate::spelling)
            .toList());
  }

  @Test
  void changesSignednessAndStrictness() {
    assertThat(mapped(p -> p)).isEqualTo("eq ugt uge ult ule ne sgt sge slt sle");
    assertThat(mapped(Predicates::signed)).isEqualTo("eq sgt sge slt sle ne sgt sge slt sle");
    assertThat(mapped(Predicates::unsigned)).isEqualTo("eq ugt uge ult ule ne ugt uge ult ule");
    assertThat(mapped(Predicates::strict)).isEqualTo("eq ugt ugt ult ult ne sgt sgt slt slt");
    assertThat(mapped(Predicates::nonStrict)).isEqualTo("eq uge uge ule ule ne sge sge sle sle");
  }

  @Test
  void tellsTheKindsApart() {
    assertThat(those(Predicates::isEquality)).isEqualTo("eq ne");
    assertThat(those(Predicates::isSigned)).isEqualTo("sgt sge slt sle");
    assertThat(those(Predicates::isUnsigned)).isEqualTo("ugt uge ult ule");
    assertThat(
            IntStream.range(0, 16)
                .mapToObj(code -> Bits.of(Predicate.WIDTH, code))
                .filter(code -> Predicates.isValidInteger(code).isTrue())
                .toList())
        .containsExactlyElementsIn(ON_INTEGERS.stream().map(Predicate::code).toList());
  }

  @Test
  void swapsAndInvertsAsTheEnumDoes() {
    for (Predicate predicate : Predicate.values()) {
      Bits code = predicate.code();
      assertThat(Predicates.swapped(code)).isEqualTo(predicate.swapped().code());
      assertThat(predicate.isFloat() ? Predicates.inverseFloat(code) : Predicates.inverse(code))
          .isEqualTo(predicate.inverse().code());
    }
  }
}
