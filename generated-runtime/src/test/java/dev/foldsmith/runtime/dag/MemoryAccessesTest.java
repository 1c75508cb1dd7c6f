package dev.foldsmith.runtime.dag;

import static com.google.common.truth.Truth.assertThat;
import static java.util.Objects.requireNonNull;

import dev.foldsmith.runtime.ir.DataLayout;
import dev.foldsmith.runtime.ir.Function;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import dev.foldsmith.runtime.ir.Type;
import dev.foldsmith.runtime.number.Bits;
import dev.foldsmith.runtime.semantics.Value;
import dev.foldsmith.runtime.semantics.Values;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A split access touches exactly the bytes of the original: {@link DagRun} fails on any other. */
final class MemoryAccessesTest {
  private static final long ADDRESS = 4096;
  private static final Value<Bits> POINTER = Dags.number(Bits.of(64, ADDRESS));

  private final Random random = new Random(5);

  private static DagRun withBytes(long count) {
    DagRun run = new DagRun();
    for (long i = 0; i < count; i++) {
      run.memory.put(ADDRESS + i, 0xFF);
    }
    return run;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "i1",
        "i9",
        "i24",
        "i33",
        "i56",
        "i63",
        "i65",
        "i120",
        "i256",
        "<3 x i8>",
        "<5 x i1>",
        "<9 x i13>",
        "<3 x i24>",
        "<2 x i72>",
        "{i8, i40, [3 x i1]}",
        "<{i8, <2 x i32>, i128}>"
      })
  void eachPartIsStoredAtItsOffsetAndLoadedBack(String type) {
    Function store =
        Dags.legalised(
            "define void @f(ptr %p, T %v) {\nstore T %v, ptr %p\nret void\n}".replace("T", type));
    Function load =
        Dags.legalised(
            "define T @f(ptr %p) {\n%v = load T, ptr %p\nret T %v\n}".replace("T", type));
    Type stored = load.returnType();
    for (int trial = 0; trial < 20; trial++) {
      Value<Bits> value = Dags.sample(stored, random);
      List<Value<Bits>> scalars = Dags.flatten(value, stored);
      DagRun run = withBytes(DataLayout.DEFAULT.storeSize(stored));
      run.call(store, List.of(POINTER, value));
      List<Parts.Part> parts = Parts.of(stored, DataLayout.DEFAULT);
      for (int i = 0; i < parts.size(); i++) {
        for (int bit = 0; bit < parts.get(i).type().width(); bit++) {
          long at = parts.get(i).bitOffset() + bit;
          int octet = requireNonNull(run.memory.get(ADDRESS + at / 8));
          assertThat(((octet >> (at % 8)) & 1) != 0)
              .isEqualTo(Values.bits(scalars.get(i)).testBit(bit));
        }
      }
      assertThat(run.call(load, List.of(POINTER))).isEqualTo(scalars);
    }
  }

  @Test
  void lanesThatAreOffTouchNoMemory() {
    Function function =
        Dags.legalised(
            """
            define <4 x i8> @f(ptr %p, i4 %bits) {
              %mask = bitcast i4 %bits to <4 x i1>
              call void @llvm.masked.store.v4i8.p0(<4 x i8> <i8 1, i8 2, i8 3, i8 4>, ptr %p, <4 x i1> %mask)
              %v = call <4 x i8> @llvm.masked.load.v4i8.p0(ptr %p, <4 x i1> %mask, <4 x i8> splat (i8 9))
              ret <4 x i8> %v
            }
            """);
    DagRun run = withBytes(3);
    List<Value<Bits>> lanes = run.call(function, List.of(POINTER, Dags.number(Bits.of(4, 0b0101))));
    assertThat(lanes.stream().map(lane -> Values.bits(lane).signedLong()).toList())
        .containsExactly(1L, 9L, 3L, 9L)
        .inOrder();
    assertThat(run.memory).containsEntry(ADDRESS + 1, 0xFF);
  }

  @Test
  void piecesOfAVolatileAccessAreVolatile() {
    Function function =
        Dags.legalised("define void @f(ptr %p) {\nload volatile i96, ptr %p\nret void\n}");
    assertThat(Dags.nodes(function, Op.LOAD).stream().filter(Node::hasSideEffects).count())
        .isEqualTo(2);
  }
}
