package dev.foldsmith.patterns.steps;

import dev.foldsmith.runtime.combine.vectors.DemandedLanes;
import dev.foldsmith.runtime.combine.vectors.Extractions;
import dev.foldsmith.runtime.combine.vectors.PackedLanes;
import dev.foldsmith.runtime.combine.vectors.Permutations;
import dev.foldsmith.runtime.combine.vectors.Rearrangements;
import dev.foldsmith.runtime.combine.vectors.Reductions;
import dev.foldsmith.runtime.combine.vectors.Reinterpretations;
import dev.foldsmith.runtime.combine.vectors.ShuffledOperations;
import dev.foldsmith.runtime.combine.vectors.Subvectors;
import dev.foldsmith.runtime.combine.vectors.VectorSteps;
import dev.foldsmith.runtime.ir.Op;
import org.junit.jupiter.api.Test;

final class VectorStepsTest {
  private static final String V = "<4 x i8>";
  private static final String MASK = "<4 x i32> <$(i32 $(0..7|0..7|0..7|poison))*4>";
  private static final String UNARY_MASK = "<$(i32 $(0..3|0..3|0..3|poison))*4>";
  private static final String BLEND =
      "<4 x i32> <i32 $(0|4), i32 $(1|5|poison), i32 $(2|6), i32 $(3|7)>";
  private static final String CONSTANT = "<$(i8 $(-1..5|1..5|1..5|1..5|7))*4>";
  private static final String OPS =
      "add|add nsw|sub nuw|mul nsw|mul nuw|shl nsw|shl nuw|or disjoint|and|udiv|sdiv exact|srem";

  /** Spells out the shorthands of this class. */
  private static String ir(String text) {
    return text.replace("UNARY_MASK", UNARY_MASK)
        .replace("MASK", MASK)
        .replace("BLEND", BLEND)
        .replace("CONSTANT", CONSTANT)
        .replace("OPS", OPS)
        .replace("VEC", V);
  }

  private static final String MOVES =
      """
      %e = extractelement VEC $(%u|%v), i32 $(0..3)
      %s = shufflevector VEC %u, VEC $(%v|%u|poison|CONSTANT), MASK
      %n = shufflevector VEC $(%s|%w), VEC %v, <2 x i32> <$(i32 $(0..7))*2>
      %h = extractelement <2 x i8> %n, i32 $(0..1)
      %t = insertelement VEC $(%s|%u|poison|CONSTANT), i8 $(%a|%e|%h|3), i32 $(0..3|0..4|%x)
      %k = insertelement VEC %t, i8 $(%a|%a|%e|%h|5|poison), i32 $(0..3|0..3|%x)
      """;

  @Test
  void rearrangements() {
    StepCheck.of(Rearrangements::fold, Op.SHUFFLE_VECTOR, Op.INSERT_ELEMENT)
        .on(
            ir(
                MOVES
                    + """
                    %r = $(shufflevector $R(VEC) %k, VEC $(%s|%t|%w), MASK|insertelement $R(VEC) %k, i8 $(%a|%h|1), i32 $(0..3))
                    """));
  }

  @Test
  void insertedCasts() {
    StepCheck.of(Rearrangements::fold, Op.INSERT_ELEMENT)
        .on(
            ir(
                """
                %s = $(sext|zext|zext nneg) VEC %u to $R(<4 x i16>)
                %t = $(sext|zext|zext nneg) i8 %a to i16
                %r = insertelement $R %s, i16 %t, i32 $(0..3|%x)
                """));
  }

  @Test
  void selectsOnConstants() {
    StepCheck.of(Rearrangements::foldSelect, Op.SELECT)
        .on("%r = select i1 %c, $R(<2 x i8>) <$(i8 $(1|2|poison))*2>, $R <$(i8 $(1|poison))*2>\n");
    StepCheck.of(Rearrangements::foldSelect, Op.SELECT)
        .on(ir("%r = select <4 x i1> <$(i1 $(true|false|poison))*4>, $R(VEC) %u, VEC %v\n"));
  }

  @Test
  void shuffledOperations() {
    StepCheck.of(ShuffledOperations::fold, Op.SHUFFLE_VECTOR)
        .on(
            ir(
                """
                %m = shufflevector VEC %u, VEC %w, MASK
                %s = $O(OPS) VEC $(%u, CONSTANT|%u, CONSTANT|%m, CONSTANT|CONSTANT, %u)
                %t = $($O|$O|shl nsw|or disjoint|sub nsw) VEC $(%u, CONSTANT|%v, CONSTANT|zeroinitializer, %u)
                %r = shufflevector $R(VEC) %s, VEC $(%t|%t|%u), $(BLEND|BLEND|MASK)
                """));
  }

  @Test
  void commutedBlends() {
    StepCheck.of(ShuffledOperations::foldCommuted, Op.ADD, Op.SUB, Op.MUL)
        .on(
            ir(
                """
                %s = shufflevector VEC %u, VEC %v, $M(BLEND)
                %t = shufflevector VEC %v, VEC %u, $($M|BLEND)
                %r = $(add nsw|sub|mul) $R(VEC) %s, %t
                """));
  }

  @Test
  void permutations() {
    StepCheck.of(Permutations::sink, Op.ADD, Op.MUL, Op.UDIV, Op.SDIV, Op.SHL, Op.SELECT)
        .on(
            ir(
                """
                %z = icmp ult VEC %w, %u
                %m = shufflevector <4 x i1> %z, <4 x i1> poison, <4 x i32> $M(UNARY_MASK)
                %s = $(shufflevector VEC %u, VEC poison, <4 x i32> $M|call VEC @llvm.vector.reverse.v4i8(VEC %u))
                %t = $(shufflevector VEC %v, VEC poison, <4 x i32> $($M|zeroinitializer)|call VEC @llvm.vector.reverse.v4i8(VEC %v))
                %r = $($(OPS) VEC %s, $(%t|CONSTANT|splat (i8 3))|select <4 x i1> $(%m|%z), VEC %s, VEC $(%t|CONSTANT))
                ; $R(VEC)
                """));
  }

  private static final String LANEWISE =
      """
      %o = $(OPS) VEC %k, $(CONSTANT|%w|%s)
      %g = bitcast $(i32 %x|VEC %o|VEC %o) to <2 x i16>
      %l = insertelement <2 x i16> %g, i16 258, i32 $(0..1)
      %z = bitcast <2 x i16> $(%g|%l) to VEC
      %y4 = bitcast i32 %y to VEC
      """;

  @Test
  void extractions() {
    StepCheck.of(Extractions::fold, Op.EXTRACT_ELEMENT)
        .on(
            ir(
                MOVES
                    + LANEWISE
                    + "%r = extractelement VEC $(%o|%o|%z|%k|%y4), i32 $(0..4|%x) ; $R(i8)\n"));
  }

  @Test
  void demandedLanes() {
    StepCheck.of(DemandedLanes::simplify, Op.EXTRACT_ELEMENT)
        .on(
            ir(
                """
                %s = $O(add|sub) $(nsw|) VEC $(%u, %v|%v, %u)
                call void (...) @see(VEC %s)
                %t = $O $(nsw|nuw|) VEC %u, %v
                %r = extractelement VEC %t, i32 $(0..3) ; $R(i8)
                """));
    StepCheck.of(DemandedLanes::simplify, Op.EXTRACT_ELEMENT, Op.SHUFFLE_VECTOR, Op.INSERT_ELEMENT)
        .on(ir(MOVES + LANEWISE + "%r = shufflevector $R(VEC) $(%o|%z), VEC $(%w|%k), MASK\n"));
  }

  @Test
  void reinterpretations() {
    StepCheck.of(Reinterpretations::fold, Op.BITCAST)
        .on(
            ir(
                """
                %h = load $T(<2 x i16>|i32|<1 x i32>), ptr %p
                %g = bitcast $T %h to VEC
                %k = bitcast VEC %v to $T
                %l = bitcast $T %k to VEC
                %s = $(xor VEC %g, $(%l|%u|CONSTANT)|select i1 %c, VEC %g, VEC %l|shufflevector VEC %g, VEC $(%l|%u), $(MASK|<4 x i32> <i32 3, i32 2, i32 1, i32 0>|<4 x i32> <i32 6, i32 $(7|poison), i32 0, i32 1>))
                %r = bitcast VEC %s to $R($T|$T|i32|VEC)
                """));
  }

  @Test
  void packedLanes() {
    StepCheck.of(PackedLanes::fold, Op.BITCAST)
        .on(
            ir(
                """
                %t = insertelement VEC poison, i8 %a, i32 0
                %s = shufflevector VEC %t, VEC poison, <4 x i32> zeroinitializer
                %g = bitcast VEC $(%s|%u) to i32
                %l = lshr i32 %g, $(8|16|4|24)
                %low = trunc i32 %l to $N(i8|i16)
                %test = icmp $(eq|ult|sgt) i32 %g, $(0|-1|16843009|16843010)
                %lanes = icmp $(eq|ne) VEC %u, $(%v|%u)
                %bits = bitcast <4 x i1> %lanes to i4
                %same = icmp $(eq|ne) i4 %bits, $(0|-1)
                %pair = bitcast VEC %w to <2 x i16>
                %wide = add <2 x i16> %pair, splat (i16 1)
                %parts = bitcast <2 x i16> %wide to VEC
                %picked = shufflevector VEC %parts, VEC %v, <2 x i32> <i32 $(0..1), i32 $(2..3)>
                call void (...) @see($N %low, i1 %test, i1 %same, <2 x i8> %picked)
                %za = zext i8 %a to i32
                %zb = zext i8 %b to i32
                %up = shl i32 %zb, $(0|8|12|24)
                %both = or i32 %up, $(%za|65536)
                %r = bitcast i32 %both to $R(VEC)
                """));
  }

  @Test
  void joinedHalves() {
    StepCheck.of(PackedLanes::joinHalves, Op.INSERT_ELEMENT)
        .on(
            """
            %l = lshr i32 %x, $(16|16|8)
            %low = trunc i32 $(%x|%x|%y) to i16
            %high = trunc i32 %l to i16
            %s = insertelement $R(<4 x i16>) poison, i16 $(%low, i32 $(0|1) ; $H(%high)|%high, i32 $(0|1) ; $H(%low))
            %r = insertelement $R %s, i16 $H, i32 $(0|1|0..2)
            """);
  }

  @Test
  void reductions() {
    StepCheck.of(Reductions::fold, Op.CALL)
        .on(
            ir(
                """
                %t = insertelement VEC poison, i8 %a, i32 0
                %z = icmp ult VEC %u, %v
                %s = $(shufflevector VEC %t, VEC poison, <4 x i32> zeroinitializer|$(zext|sext) <4 x i1> %z to VEC|shufflevector VEC %u, VEC %v, <4 x i32> <i32 2, i32 $(0|1), i32 3, i32 $(1|5)>|or VEC %u, CONSTANT)
                %all = call i8 @llvm.vector.reduce.$(add|mul|and|or|xor|smin|smax|umin|umax).v4i8(VEC $(%s|%s|%s|CONSTANT))
                %r = and $R(i8) %all, $(-1|1|4)
                """));
  }

  @Test
  void subvectors() {
    StepCheck.of(Subvectors::fold, Op.CALL)
        .on(
            ir(
                """
                %h = call <2 x i8> @llvm.vector.extract.v2i8.v4i8(VEC %u, i64 $(0|2))
                %s = call VEC @llvm.vector.insert.v4i8.v2i8(VEC $(%u|%v|poison), <2 x i8> %h, i64 $(0|2))
                %t = call VEC @llvm.vector.reverse.v4i8(VEC %s)
                call void (...) @see(VEC %t)
                %r = call $R(<2 x i8>) @llvm.vector.extract.v2i8.v4i8(VEC %s, i64 $(0|2))
                """));
  }

  @Test
  void maskedAccesses() {
    StepCheck.of(VectorSteps::foldCall, Op.CALL)
        .on(
            ir(
                """
                %z = icmp ult VEC %u, %v
                %t = insertelement VEC %w, i8 %a, i32 $(0..3)
                call void @llvm.masked.store.v4i8.p0(VEC %t, ptr %q, <4 x i1> $M(%z|zeroinitializer|splat (i1 true)|<$(i1 $(true|false))*4>))
                %k = insertelement VEC %v, i8 %b, i32 $(0..3)
                %l = call VEC @llvm.masked.load.v4i8.p0(ptr %p, <4 x i1> $M, VEC %k)
                %r = select <4 x i1> $(%z|$M), $R(VEC) $(%l, VEC %u|%u, VEC %l)
                """));
  }
}
