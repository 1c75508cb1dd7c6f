; Loads, stores and stack objects.
@table = constant { i8, [2 x i32], [4 x i8] } { i8 1, [2 x i32] [i32 5, i32 6], [4 x i8] c"abcd" }
@replaceable = weak constant i32 1
@variable = global i32 1
declare void @unknown()
declare void @may_unwind() memory(none)
declare void @use(i32, i32)
declare void @escape(ptr)

define float @stored_value(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  %next = getelementptr i8, ptr %p, i64 4
  store i32 0, ptr %next
  %v = load float, ptr %p
  ret float %v
}
define float @stored_value.folded(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  %next = getelementptr i8, ptr %p, i64 4
  store i32 0, ptr %next
  %v = bitcast i32 %x to float
  ret float %v
}

define i32 @overlapping_store(ptr %p, i32 %x) {
  store i32 %x, ptr %p
  %next = getelementptr i8, ptr %p, i64 3
  store i32 0, ptr %next
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @copy_beside(ptr %p, ptr %q) {
  %field = getelementptr i8, ptr %p, i64 12
  store i32 1, ptr %field
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 12, i1 false)
  %kept = load i32, ptr %field
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 13, i1 false)
  %clobbered = load i32, ptr %field
  %sum = add i32 %clobbered, %kept
  ret i32 %sum
}
define i32 @copy_beside.folded(ptr %p, ptr %q) {
  %field = getelementptr i8, ptr %p, i64 12
  store i32 1, ptr %field
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 12, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 13, i1 false)
  %clobbered = load i32, ptr %field
  %sum = add i32 %clobbered, 1
  ret i32 %sum
}

define i32 @store_that_may_alias(ptr %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @store_that_cannot_alias(ptr noalias %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  %v = load i32, ptr %p
  ret i32 %v
}
define i32 @store_that_cannot_alias.folded(ptr noalias %p, ptr %q) {
  store i32 1, ptr %p
  store i32 2, ptr %q
  ret i32 1
}

define void @calls_and_special_accesses(ptr %p, ptr %flag) {
  store i32 1, ptr %p
  call void @unknown()
  %a = load i32, ptr %p
  %b = load volatile i32, ptr %p
  %c = load atomic i32, ptr %flag acquire, align 4
  %d = load i32, ptr %p
  call void @use(i32 %a, i32 %d)
  ret void
}

define void @second_load_promised_less(ptr %p) {
  %a = load i32, ptr %p, !range !0
  %b = load i32, ptr %p
  call void @use(i32 %a, i32 %b)
  ret void
}
define void @second_load_promised_less.folded(ptr %p) {
  %a = load i32, ptr %p
  call void @use(i32 %a, i32 %a)
  ret void
}

define void @idle_stores(ptr %p, ptr %q) {
  %v = load i32, ptr %p
  store i32 %v, ptr %p
  store i32 1, ptr %q
  store i32 2, ptr %q
  ret void
}
define void @idle_stores.folded(ptr %p, ptr %q) {
  store i32 2, ptr %q
  ret void
}

define i32 @stores_that_may_be_seen(ptr %p, ptr %q) {
  store i32 1, ptr %p
  %v = load i32, ptr %q
  store i32 2, ptr %p
  call void @may_unwind()
  store i32 3, ptr %p
  store i8 4, ptr %p
  ret i32 %v
}

define void @constant_globals() {
  %a = load i32, ptr getelementptr (i8, ptr @table, i64 8)
  %b = load i32, ptr getelementptr (i8, ptr @table, i64 12)
  call void @use(i32 %a, i32 %b)
  ret void
}
define void @constant_globals.folded() {
  call void @use(i32 6, i32 1684234849)
  ret void
}

define i32 @globals_that_may_differ() {
  %a = load i32, ptr @replaceable
  %b = load i32, ptr @variable
  call void @use(i32 %a, i32 %b)
  %past = load i32, ptr getelementptr (i8, ptr @table, i64 14)
  ret i32 %past
}

define void @unread_objects(ptr %from) {
  %inner = alloca i32
  %outer = alloca [4 x ptr]
  call void @llvm.lifetime.start.p0(ptr %outer)
  store i32 1, ptr %inner
  %slot = getelementptr i8, ptr %outer, i64 8
  store ptr %inner, ptr %slot
  call void @llvm.memcpy.p0.p0.i64(ptr %outer, ptr %from, i64 8, i1 false)
  call void @llvm.lifetime.end.p0(ptr %outer)
  ret void
}
define void @unread_objects.folded(ptr %from) {
  ret void
}

define void @objects_that_matter(ptr %to) {
  %copied = alloca i64
  %escaped = alloca i64
  %volatile = alloca i64
  store i64 1, ptr %copied
  call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr %copied, i64 3, i1 false)
  store ptr %escaped, ptr %to
  store volatile i64 1, ptr %volatile
  ret void
}

declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)

!0 = !{i32 0, i32 9}

@squares = constant [4 x i8] c"\00\01\04\09", align 1
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define i8 @copied_constant(i64 %i) {
  %copy = alloca [4 x i8], align 1
  call void @llvm.memcpy.p0.p0.i64(ptr %copy, ptr @squares, i64 4, i1 false)
  %at = getelementptr i8, ptr %copy, i64 %i
  %v = load i8, ptr %at
  ret i8 %v
}
define i8 @copied_constant.folded(i64 %i) {
  %at = getelementptr i8, ptr @squares, i64 %i
  %v = load i8, ptr %at
  ret i8 %v
}

define void @small_fill(ptr %p) {
  call void @llvm.memset.p0.i64(ptr align 2 %p, i8 1, i64 2, i1 false)
  ret void
}
define void @small_fill.folded(ptr %p) {
  store i16 257, ptr %p, align 2
  ret void
}

define i32 @store_of_other_type(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !14
  store i16 2, ptr %q, !tbaa !15
  %v = load i32, ptr %p, !tbaa !14
  ret i32 %v
}
define i32 @store_of_other_type.folded(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !14
  store i16 2, ptr %q, !tbaa !15
  ret i32 1
}

; The three may be one place, whose type each store changes.
define void @store_after_other_type(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !14
  store i16 2, ptr %q, !tbaa !15
  store i32 1, ptr %p, !tbaa !14
  ret void
}

define i32 @store_of_char(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !14
  store i8 2, ptr %q, !tbaa !16
  %v = load i32, ptr %p, !tbaa !14
  ret i32 %v
}

define i32 @store_of_member(ptr %p, ptr %q) {
  store i32 1, ptr %p, !tbaa !14
  store i32 2, ptr %q, !tbaa !18
  %v = load i32, ptr %p, !tbaa !14
  ret i32 %v
}

define i8 @loads_before_phi(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %a, label %b
a:
  %x = load i8, ptr %p, align 2
  br label %end
b:
  %y = load i8, ptr %q, align 1
  br label %end
end:
  %v = phi i8 [ %x, %a ], [ %y, %b ]
  ret i8 %v
}
define i8 @loads_before_phi.folded(i1 %c, ptr %p, ptr %q) {
  br i1 %c, label %a, label %b
a:
  br label %end
b:
  br label %end
end:
  %at = phi ptr [ %p, %a ], [ %q, %b ]
  %v = load i8, ptr %at, align 1
  ret i8 %v
}

!10 = !{!"root"}
!11 = !{!"char", !10, i64 0}
!12 = !{!"int", !11, i64 0}
!13 = !{!"short", !11, i64 0}
!14 = !{!12, !12, i64 0}
!15 = !{!13, !13, i64 0}
!16 = !{!11, !11, i64 0}
!17 = !{!"pair", !13, i64 0, !12, i64 4}
!18 = !{!17, !12, i64 4}

declare void @construct(ptr) nounwind willreturn memory(argmem: write)

define i1 @object_may_hold_its_own_address() {
  %a = alloca [4 x ptr], align 8
  call void @construct(ptr %a)
  %p = load ptr, ptr %a, align 8
  %c = icmp eq ptr %p, %a
  ret i1 %c
}

declare void @llvm.memset.inline.p0.i64(ptr, i8, i64, i1) nounwind willreturn memory(argmem: write)

define void @volatile_inline_fill() {
  %a = alloca i32, align 4
  call void @llvm.memset.inline.p0.i64(ptr %a, i8 0, i64 4, i1 true)
  ret void
}

@pair = constant [2 x i64] [i64 1, i64 2], align 8

declare <2 x ptr> @llvm.masked.load.v2p0.p0(ptr, <2 x i1>, <2 x ptr>)

define <2 x ptr> @copy_escapes_through_masked_lanes(ptr %p, <2 x i1> %m, <2 x i64> %i) {
  %a = alloca [2 x i64], align 8
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr @pair, i64 16, i1 false)
  %lanes = getelementptr i8, ptr %a, <2 x i64> %i
  %r = call <2 x ptr> @llvm.masked.load.v2p0.p0(ptr align 8 %p, <2 x i1> %m, <2 x ptr> %lanes)
  ret <2 x ptr> %r
}

@unaligned = constant [8 x i8] c"abcdefgh", align 1

define i64 @copy_that_may_not_run_promises_no_alignment(i1 %c) {
  %a = alloca i64, align 8
  br i1 %c, label %copy, label %read
copy:
  call void @llvm.memcpy.p0.p0.i64(ptr %a, ptr align 8 @unaligned, i64 8, i1 false)
  br label %read
read:
  %v = load i64, ptr %a, align 8
  ret i64 %v
}
