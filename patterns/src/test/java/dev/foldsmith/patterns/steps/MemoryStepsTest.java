package dev.foldsmith.patterns.steps;

import dev.foldsmith.runtime.combine.memory.Addresses;
import dev.foldsmith.runtime.combine.memory.Atomics;
import dev.foldsmith.runtime.combine.memory.ChosenPointers;
import dev.foldsmith.runtime.combine.memory.ConstantExpressions;
import dev.foldsmith.runtime.combine.memory.CopiedConstants;
import dev.foldsmith.runtime.combine.memory.IdleIntrinsics;
import dev.foldsmith.runtime.combine.memory.IdleWrites;
import dev.foldsmith.runtime.combine.memory.MemorySteps;
import dev.foldsmith.runtime.combine.memory.NearbyAccesses;
import dev.foldsmith.runtime.combine.memory.ObjectSizes;
import dev.foldsmith.runtime.combine.memory.PointerComparisons;
import dev.foldsmith.runtime.combine.memory.PointerIntrinsics;
import dev.foldsmith.runtime.combine.memory.ScopeDeclarations;
import dev.foldsmith.runtime.combine.memory.SmallFills;
import dev.foldsmith.runtime.combine.memory.StackRestores;
import dev.foldsmith.runtime.combine.memory.UnseenObjects;
import dev.foldsmith.runtime.combine.step.Calls;
import dev.foldsmith.runtime.combine.step.Edits;
import dev.foldsmith.runtime.combine.values.DemandedBits;
import dev.foldsmith.runtime.ir.Node;
import dev.foldsmith.runtime.ir.Op;
import org.junit.jupiter.api.Test;

final class MemoryStepsTest {
  private static final String GEP = "getelementptr $(|inbounds|inbounds|nuw|nusw)";

  private static final String TABLES =
      """
      @t = constant [6 x i16] [$(i16 $(0..3|1|-1))*6]
      @s = constant <{ i8, i32, [3 x i8], <2 x i16> }> <{ i8 1, i32 $(0..999), [3 x i8] c"abc", <2 x i16> <i16 2, i16 -3> }>
      @g = global [4 x i8] zeroinitializer
      """;

  private static final String HEAP =
      """
      declare noalias ptr @malloc($Z)
      declare noalias ptr @calloc($Z, $Z)
      declare void @free(ptr)
      """;

  private static String ir(String text) {
    return text.replace("GEP", GEP);
  }

  private static void decide(Node comparison, Edits editor) {
    Node outcome = PointerComparisons.decide(comparison, editor);
    if (outcome != null) {
      editor.replace(comparison, outcome);
    }
  }

  @Test
  void addresses() {
    StepCheck.of(Addresses::takeApart, Op.GEP)
        .with(TABLES)
        .on(
            ir(
                """
                %s = GEP { i8, [3 x i16] }, ptr $(%p|@t), i8 $(0..1|%a), i32 1, $Z $(-1..2|%i)
                %r = GEP $(i8|i32|{}), $R(ptr) %s, i64 $(-2..2)
                """));
  }

  @Test
  void addressArithmetic() {
    StepCheck.of(MemorySteps::foldValue, Op.SUB, Op.ICMP, Op.PTRTOINT, Op.INTTOPTR)
        .on(
            ir(
                """
                %made = inttoptr $(i32 %x|$Z %j|i8 %a) to ptr
                %s = GEP $(i8|i16), ptr $B(%p|%p|%made|null), $Z $(%i|1)
                %t = GEP $(i8|i32), ptr $(%s|$B), $($Z %j|i8 %a|i8 -1)
                %k = GEP $(i8|i16), ptr $(%s|$B|%q), $Z $(%i|2)
                %one = ptrtoint ptr %t to $T($Z|$Z|i16|i64)
                %two = ptrtoint ptr $(%k|$B) to $T
                %r = $(sub $R($T) %one, %two|icmp $(eq|ne|ult|uge|slt) $(ptr %t, $(%k|$B)|$T %one, $(%two|0)) ; $R(i1))
                """));
  }

  @Test
  void alignedAddresses() {
    StepCheck.of((node, editor) -> new DemandedBits(editor).simplify(node), Op.AND)
        .on(
            """
            %s = getelementptr i8, ptr %p, $Z $(-8..40)
            %one = ptrtoint ptr %s to i16
            %r = and $R(i16) %one, $(1|3|7|8|15|63)
            """);
  }

  @Test
  void constantExpressions() {
    StepCheck.of(ConstantExpressions::fold, Op.PTRTOINT, Op.SUB, Op.ADD, Op.ICMP, Op.INTTOPTR)
        .with(TABLES)
        .on(
            """
            %one = ptrtoint ptr getelementptr (i16, ptr $(@t|@g|null), i32 $(-2..3)) to $T(i8|i32|i64)
            %two = ptrtoint ptr $(@t|@g|inttoptr (i8 -3 to ptr)) to $T
            %s = $(sub|sub|add) $T %one, $(%two|5)
            %back = inttoptr $T %s to ptr
            call void (...) @see($T %s)
            %r = icmp $(eq|ne|ult|slt) $(ptr %back, $(null|@t)|$T %one, %two) ; $R(i1)
            """);
  }

  @Test
  void pointerComparisons() {
    StepCheck.of(MemoryStepsTest::decide, Op.ICMP)
        .with(TABLES + HEAP)
        .on(
            ir(
                """
                %slot = alloca i8, i32 $(0..4)
                %other = alloca i16
                %heap = call ptr @malloc($Z 4)
                %made = inttoptr $Z %i to ptr
                %s = GEP i8, ptr $(%slot|%p|@g|%heap|%made), $Z $(-1..4|0|%j)
                %t = GEP i8, ptr $(%other|%slot|%q|@t|%p), $Z $(-1..4|0)
                %r = icmp $(eq|ne) ptr %s, $(%t|%t|null) ; $R(i1)
                """));
  }

  @Test
  void constantLoads() {
    StepCheck.of((node, editor) -> MemorySteps.foldLoad(node, false, editor), Op.LOAD)
        .with(TABLES)
        .on(
            """
            %s = getelementptr i8, ptr $(@t|@s|@g), i32 $(-1..12)
            %r = load $R(i8|i16|i32|i64|float|<2 x i8>|{ i8, i8 }), ptr %s, align 1
            """);
  }

  @Test
  void tableLoads() {
    StepCheck.of((node, editor) -> MemorySteps.foldLoad(node, true, editor), Op.LOAD)
        .with(TABLES)
        .on(
            ir(
                """
                %top = shl $Z %j, $(31|30|0)
                %far = mul $Z %top, %top
                %twice = add $Z %far, %far
                %k = xor $Z %i, $(0|%twice|%top)
                %s = GEP $(i16|i16|i32|[3 x i8]), ptr getelementptr (i8, ptr @t, i32 $(0|0|2|4)), $Z %k
                %t = $(GEP i8, ptr %s, $Z $(0|0|2|-2)|select i1 %c, ptr @t, ptr @s)
                %l = load i16, ptr %t, align 1
                $(%m = and i16 %l, 1 ; $V(%m)|; $V(%l))
                %r = icmp $(eq|ne|ult|sgt) i16 $V, $(0..2) ; $R(i1)
                """));
  }

  @Test
  void nearbyAccesses() {
    StepCheck.of(NearbyAccesses::forwardTo, Op.LOAD).onRandomFunctions(RandomFunction.Topic.MEMORY);
    StepCheck.of(NearbyAccesses::removeIdleStore, Op.STORE)
        .on(
            """
            %s = getelementptr i8, ptr $(%p|%q), i32 $(0..4)
            %l = load i32, ptr %p
            store i32 $(%x|%l), ptr %p
            $(store i8 %a, ptr %s|call void (...) @see(i8 %a)|%m = load i8, ptr %s|)
            store $(i32 %y|i32 %l|i8 %b), ptr %p
            %r = load $R(i8), ptr %q
            """);
    StepCheck.of(NearbyAccesses::forwardTo, Op.LOAD)
        .on(
            """
            store <4 x i8> %v, ptr %p
            $(store $(<4 x i8> %u|i32 %x|i64 72623859790382856|ptr %q), ptr %p|%l = load $(i32|<4 x i8>), ptr %p|call void @llvm.memset.p0.i32(ptr %p, i8 7, i32 $(1..8), i1 false))
            $(store i8 1, ptr %q||)
            %r = load $R(i32|<2 x i16>|<4 x i8>|i16|$Z|float), ptr %p
            """);
  }

  @Test
  void forwardingPastCalls() {
    StepCheck.of(NearbyAccesses::forwardTo, Op.LOAD)
        .on(
            """
            %slot = alloca i64
            $(store i8 %a, ptr %slot|call void @llvm.memset.p0.i32(ptr %slot, i8 7, i32 $(1..8), i1 false))
            %s = getelementptr i8, ptr %slot, $Z $(0..7)
            call void (...) @see(i8 %b)
            $(store i8 1, ptr %s|call void @llvm.memset.p0.i32(ptr %slot, i8 9, i32 $(1..8), i1 false)|)
            %r = load $R(i8|i16), ptr $(%slot|%s)
            """);
  }

  @Test
  void chosenPointers() {
    StepCheck.of(MemorySteps::foldValue, Op.SELECT, Op.GEP)
        .with(TABLES)
        .on(
            ir(
                """
                %k = select i1 $(%c|%c|true|false), ptr $(@t|%p|poison), ptr $(@t|@g)
                %r = GEP i8, $R(ptr) %k, $Z $(-1..5)
                """));
    StepCheck.of(ChosenPointers::avoidNull, Op.LOAD, Op.STORE)
        .on(
            """
            %k = select i1 %c, ptr $(null|%p), ptr $(null|%q)
            store i8 %a, ptr $(%k|%p)
            %r = load $R(i8), ptr %k
            """);
  }

  /** The interpreter has one thread, so a fence is observed as the orderings that it adds. */
  @Test
  void atomics() {
    StepCheck.of(Atomics::removeFence, Op.FENCE)
        .on(
            """
            fence $(acquire|release|acq_rel|seq_cst)
            $(%l = load i8, ptr %p
            call void (...) @see(i8 %l)||)
            fence $(acquire|release|acq_rel|seq_cst)
            %r = load $R(i8), ptr %q
            """);
    StepCheck.of(MemorySteps::foldValue, Op.ICMP)
        .on(
            """
            %s = cmpxchg ptr %p, i8 %a, i8 %b seq_cst seq_cst
            %found = extractvalue { i8, i1 } %s, 0
            %r = icmp $(eq|eq|ne) i8 %found, $(%a|%a|%b) ; $R(i1)
            """);
  }

  @Test
  void idleWrites() {
    StepCheck.of(IdleWrites::foldStore, Op.STORE)
        .on(
            """
            %s = bitcast <4 x i8> %u to i32
            store i32 $(%s|poison|%x), ptr %p, align 4
            %r = load $R(i8), ptr %q
            """);
  }

  private static final String USES =
      """
      %s = getelementptr i8, ptr %o, i32 $(0..3)
      $(store i8 %a, ptr %s|call void @llvm.memset.p0.i32(ptr %o, i8 1, i32 4, i1 false)||)
      $(call void @llvm.memcpy.p0.p0.i32(ptr %p, ptr %o, i32 2, i1 false)|||)
      %l = load i8, ptr $(%s|%p)
      %test = icmp $(eq|ne) ptr $(%s|%o|%q), $(%p|null|%o)
      call void (...) @see(i1 %test)
      %r = add $R(i8) %l, 1
      """;

  @Test
  void unseenObjects() {
    StepCheck.of(UnseenObjects::foldAlloca, Op.ALLOCA).on("%o = alloca i32\n" + USES);
    StepCheck.of(UnseenObjects::foldCall, Op.CALL)
        .with(HEAP)
        .on(
            "%o = call ptr $(@malloc($Z 4)|@calloc($Z 2, $Z 2))\n"
                + USES
                + "call void @free(ptr %o)\n");
  }

  @Test
  void copiedConstants() {
    StepCheck.of(CopiedConstants::replace, Op.ALLOCA)
        .with(TABLES)
        .on(
            """
            %o = alloca [4 x i8], align 1
            call void @llvm.memcpy.p0.p0.i32(ptr %o, ptr $(@t|@g|getelementptr (i8, ptr @s, i32 3)), i32 4, i1 false)
            store i8 %b, ptr @g
            """
                + USES.replaceAll("(?m)^.*%test.*\n", ""));
  }

  @Test
  void objectSizes() {
    StepCheck.of(ObjectSizes::fold, Op.CALL)
        .with(TABLES + HEAP)
        .on(
            """
            %slot = alloca i16, $Z $(1..5|%i)
            %heap = call ptr $(@malloc($Z $(7|%j))|@calloc($Z 3, $Z $(2|%j)))
            %k = select i1 %c, ptr %slot, ptr $(@g|@t)
            %s = getelementptr i8, ptr $(%slot|%heap|%k|@t), i32 $(0..9)
            %r = call $R($Z) @llvm.objectsize.$Z.p0(ptr %s, i1 $(true|false), i1 true, i1 $(true|false))
            """);
  }

  @Test
  void pointerIntrinsics() {
    StepCheck.of(PointerIntrinsics::fold, Op.CALL)
        .on(
            """
            %made = inttoptr $Z %i to ptr
            %s = getelementptr i8, ptr $(%p|%made), i32 $(-9..20)
            %k = call ptr @llvm.ptrmask.p0.$Z(ptr $(%s|%p|null), $Z $(-1|-4|-16|-64|%j))
            %t = call ptr @llvm.ptrmask.p0.$Z(ptr %k, $Z $(-2|-32|%j))
            %l = call ptr @llvm.launder.invariant.group.p0(ptr %t)
            %r = call $R(ptr) @llvm.strip.invariant.group.p0(ptr %l)
            """);
  }

  @Test
  void fieldPaths() {
    StepCheck.of(MemorySteps::foldValue, Op.EXTRACT_VALUE, Op.INSERT_VALUE)
        .on(
            """
            %l = load $T({ i8, { i8, i8 } }), ptr %p, align 1
            store i32 0, ptr %q
            %s = insertvalue $T $(%l|poison), i8 %a, $(0|1, 0|1, 1)
            %t = insertvalue $T %s, i8 $(%b|poison), $(0|1, 0|1, 1)
            %k = select i1 %c, $T %t, $T $(%s|zeroinitializer)
            %r = extractvalue $T $(%t|%k|%l), $($(0|1, 0|1, 1) ; $R(i8)|1 ; $R({ i8, i8 }))
            """);
  }

  @Test
  void idleIntrinsics() {
    StepCheck.of(
            (call, editor) ->
                IdleIntrinsics.remove(call, new ScopeDeclarations(editor.function()), editor),
            Op.CALL)
        .with("!0 = !{!0}\n!1 = !{!1, !0}\n!2 = !{!1}\n")
        .on(
            """
            %slot = alloca i8
            $(call void @llvm.assume(i1 true) [ "align"(ptr %p, i32 $(1|16|32)) ]|)
            $(call void @llvm.assume(i1 $(true|%c))|call void @llvm.experimental.noalias.scope.decl(metadata !2)|)
            $(call void @llvm.lifetime.start.p0(ptr %slot)
            call void @llvm.lifetime.end.p0(ptr %slot)||)
            call void @llvm.memmove.p0.p0.i32(ptr %p, ptr $(%p|%q|%q), i32 $(0..4), i1 false)
            %r = load $R(i8), ptr %q
            """);
  }

  @Test
  void smallFills() {
    StepCheck.of(SmallFills::store, Op.CALL).onRandomFunctions(RandomFunction.Topic.COPIES);
  }

  @Test
  void stackRestores() {
    StepCheck.of(
            (call, editor) -> {
              if (Calls.isIntrinsic(call, "llvm.stackrestore")) {
                StackRestores.remove(call, editor);
              }
            },
            Op.CALL)
        .with("declare i32 @depth()\n")
        .on(
            """
            %saved = call ptr @llvm.stacksave.p0()
            $(%slot = alloca i8, i32 3
            call void (...) @see(ptr %slot)|store i8 %a, ptr %p)
            call void @llvm.stackrestore.p0(ptr %saved)
            $(call void @llvm.stackrestore.p0(ptr %saved)|)
            %r = call $R(i32) @depth()
            """);
  }
}
