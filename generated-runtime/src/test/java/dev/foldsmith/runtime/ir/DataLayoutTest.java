package dev.foldsmith.runtime.ir;

import static com.google.common.truth.Truth.assertThat;

import org.junit.jupiter.api.Test;

final class DataLayoutTest {
  private static final DataLayout X86 = DataLayout.impliedBy("x86_64-pc-linux-gnu");

  @Test
  void fieldsArePaddedToTheirAlignment() {
    Type struct = Type.struct(false, Type.I8, Type.I64, Type.I16);
    assertThat(X86.fieldOffset(struct, 1)).isEqualTo(8);
    assertThat(X86.allocationSize(struct)).isEqualTo(24);
    assertThat(DataLayout.DEFAULT.fieldOffset(struct, 1)).isEqualTo(4);
    assertThat(X86.allocationSize(Type.struct(true, Type.I8, Type.I64))).isEqualTo(9);
  }

  @Test
  void oddSizesRoundUp() {
    assertThat(X86.storeSize(Type.X86_FP80)).isEqualTo(10);
    assertThat(X86.allocationSize(Type.X86_FP80)).isEqualTo(16);
    assertThat(X86.allocationSize(Type.integer(17))).isEqualTo(4);
    assertThat(X86.allocationSize(Type.vector(3, Type.FLOAT))).isEqualTo(16);
    assertThat(X86.allocationSize(Type.vector(9, Type.I1))).isEqualTo(2);
  }

  @Test
  void addressSpacesHaveTheirOwnWidths() {
    DataLayout layout = new DataLayout("p:32:32-p1:128:128:128:64-ni:1");
    assertThat(layout.pointerWidth(Type.pointer(1))).isEqualTo(128);
    assertThat(layout.indexWidth(Type.pointer(1))).isEqualTo(64);
    assertThat(layout.indexWidth(Type.pointer(2))).isEqualTo(32);
    assertThat(layout.isNonIntegral(1)).isTrue();
  }

  @Test
  void someSizesAreNotKnown() {
    assertThat(X86.hasFixedSize(Type.struct(false, Type.vector(2, true, Type.I8)))).isFalse();
    assertThat(X86.hasFixedSize(Type.namedStruct("%opaque"))).isFalse();
    assertThat(DataLayout.impliedBy("mips-linux").hasFixedSize(Type.I64)).isFalse();
  }
}
