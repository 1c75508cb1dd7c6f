; What a step must notice, or it would change the program or break it.
target datalayout = "e-p1:64:64:64:32-ni:2"
@number = external global i8, !absolute_symbol !0
@other_number = external global i8, !absolute_symbol !0
declare float @next(float)
declare ptr @allocate(i64 allocalign) allockind("alloc,uninitialized,aligned")
declare ptr @odd_family() allockind("alloc") "alloc-family"="_Zn"
declare void @use(i1, i1)

define i8 @not_optimised() noinline optnone {
  %a = add i8 1, 2
  ret i8 %a
}

define i8 @absolute_symbols() {
  %null = icmp eq ptr @number, null
  %same = icmp eq ptr @number, @other_number
  call void @use(i1 %null, i1 %same)
  store i8 1, ptr @number
  store i8 2, ptr @other_number
  %a = load i8, ptr @number
  ret i8 %a
}

define void @bits_beyond_the_address(ptr addrspace(1) %p, ptr addrspace(1) %q, i64 %x, i64 %y) {
  %a = ptrtoint ptr addrspace(1) %p to i64
  %b = ptrtoint ptr addrspace(1) %q to i64
  %all = icmp eq i64 %a, %b
  %c = inttoptr i64 %x to ptr addrspace(1)
  %d = inttoptr i64 %y to ptr addrspace(1)
  %address = icmp eq ptr addrspace(1) %c, %d
  call void @use(i1 %all, i1 %address)
  ret void
}

define i64 @unstable_pointer(ptr addrspace(2) %p) {
  %a = ptrtoint ptr addrspace(2) %p to i64
  %moved = call float @next(float 0.0)
  %b = ptrtoint ptr addrspace(2) %p to i64
  %distance = sub i64 %a, %b
  ret i64 %distance
}

define ptr @offsets_whose_sum_wraps(ptr %p, i64 %i) {
  %a = getelementptr nusw [2 x [2 x i8]], ptr %p, i64 %i, i64 2305843009213693952, i64 4611686018427387905
  ret ptr %a
}
define ptr @offsets_whose_sum_wraps.folded(ptr %p, i64 %i) {
  %element = getelementptr nusw [2 x [2 x i8]], ptr %p, i64 %i
  %a = getelementptr i8, ptr %element, i64 -9223372036854775807
  ret ptr %a
}

define void @volatile_intrinsics(ptr %p, <4 x i8> %matrix) {
  %slot = alloca [4 x i8]
  %other = alloca [4 x i8]
  %unused = call <4 x i8> @llvm.matrix.column.major.load.v4i8.i64(ptr %p, i64 2, i1 true, i32 2, i32 2)
  call void @llvm.matrix.column.major.store.v4i8.i64(<4 x i8> %matrix, ptr %slot, i64 2, i1 true, i32 2, i32 2)
  call void @llvm.experimental.memset.pattern.p0.i8.i64(ptr %other, i8 1, i64 4, i1 true)
  ret void
}
declare <4 x i8> @llvm.matrix.column.major.load.v4i8.i64(ptr, i64, i1, i32, i32) nounwind willreturn memory(argmem: read)
declare void @llvm.matrix.column.major.store.v4i8.i64(<4 x i8>, ptr, i64, i1, i32, i32) nounwind willreturn memory(argmem: write)
declare void @llvm.experimental.memset.pattern.p0.i8.i64(ptr, i8, i64, i1) nounwind willreturn memory(argmem: write)

define nofpclass(nan inf norm sub nzero) float @must_be_returned(float %x) {
  %a = musttail call float @next(float %x)
  ret float %a
}

define nofpclass(nan inf norm sub nzero) float @deoptimised() {
  %a = call float (...) @llvm.experimental.deoptimize.f32() [ "deopt"() ]
  ret float %a
}
declare float @llvm.experimental.deoptimize.f32(...)

define <2 x i8> @range_of_masked_load(ptr %p, <2 x i1> %mask, <2 x i8> %other) {
  %a = call <2 x i8> @llvm.masked.load.v2i8.p0(ptr align 1 %p, <2 x i1> %mask, <2 x i8> zeroinitializer), !range !1
  %b = select <2 x i1> %mask, <2 x i8> %a, <2 x i8> %other
  ret <2 x i8> %b
}

define <vscale x 2 x i8> @defined_whole(<vscale x 4 x i8> %v, <vscale x 2 x i8> %part) {
  %a = call <vscale x 4 x i8> @llvm.vector.insert.nxv4i8.nxv2i8(<vscale x 4 x i8> %v, <vscale x 2 x i8> %part, i64 0)
  %b = call <vscale x 2 x i8> @llvm.vector.extract.nxv2i8.nxv4i8(<vscale x 4 x i8> noundef %a, i64 2)
  ret <vscale x 2 x i8> %b
}

define <vscale x 4 x i8> @splat_of_a_shorter_vector(<vscale x 2 x i8> %v) {
  %a = shufflevector <vscale x 2 x i8> %v, <vscale x 2 x i8> poison, <vscale x 4 x i32> zeroinitializer
  %b = shufflevector <vscale x 4 x i8> %a, <vscale x 4 x i8> poison, <vscale x 4 x i32> zeroinitializer
  ret <vscale x 4 x i8> %b
}
define <vscale x 4 x i8> @splat_of_a_shorter_vector.folded(<vscale x 2 x i8> %v) {
  %b = shufflevector <vscale x 2 x i8> %v, <vscale x 2 x i8> poison, <vscale x 4 x i32> zeroinitializer
  ret <vscale x 4 x i8> %b
}

; Computed twice, a lane could be two different NaNs.
define <3 x float> @repeated_lane(<3 x float> %v) {
  %a = shufflevector <3 x float> %v, <3 x float> poison, <2 x i32> <i32 0, i32 2>
  %b = fadd <2 x float> %a, <float 1.0, float 2.0>
  %c = shufflevector <2 x float> %b, <2 x float> poison, <3 x i32> <i32 0, i32 0, i32 1>
  ret <3 x float> %c
}

; Copies of one undef are equal.
define <3 x i8> @copies_of_undef(i8 %x, ptr %p) {
  %splat = shufflevector <2 x i8> undef, <2 x i8> poison, <2 x i32> zeroinitializer
  store <2 x i8> %splat, ptr %p
  %a = insertelement <3 x i8> undef, i8 %x, i64 0
  %b = shufflevector <3 x i8> %a, <3 x i8> poison, <3 x i32> <i32 1, i32 2, i32 1>
  ret <3 x i8> %b
}
define <3 x i8> @copies_of_undef.folded(i8 %x, ptr %p) {
  store <2 x i8> zeroinitializer, ptr %p
  ret <3 x i8> <i8 0, i8 undef, i8 0>
}

define float @lane_that_is_also_stored(<2 x float> %v, float %x, ptr %p) {
  %a = insertelement <2 x float> %v, float %x, i64 0
  %b = fadd <2 x float> %a, <float 1.0, float 2.0>
  store <2 x float> %b, ptr %p
  %c = extractelement <2 x float> %b, i64 0
  ret float %c
}

define i8 @only_one_operand_is_defined(i1 %c, i8 %x, i8 %y) {
entry:
  br i1 %c, label %side, label %join
side:
  br label %join
join:
  %a = phi i8 [ %x, %side ], [ %y, %entry ]
  %b = phi i8 [ %y, %side ], [ %x, %entry ]
  %least = call i8 @llvm.umin.i8(i8 noundef %a, i8 %b)
  ret i8 %least
}

define [9223372036854775808 x {}] @more_fields_than_a_long([9223372036854775808 x {}] %a, {} %x) {
  %b = insertvalue [9223372036854775808 x {}] %a, {} %x, 0
  ret [9223372036854775808 x {}] %b
}

define i32 @one_type_spelled_twice(ptr %p, ptr %q) {
  %a = load i32, ptr %q, !tbaa !5
  store i32 %a, ptr %p, !tbaa !6
  %b = load i32, ptr %q, !tbaa !5
  ret i32 %b
}

define i32 @store_that_only_changes_the_type(ptr %p, ptr %q) {
  %old = load i32, ptr %q, !tbaa !5
  store i32 0, ptr %p, !tbaa !9
  store i32 0, ptr %p, !tbaa !5
  %new = load i32, ptr %q, !tbaa !5
  %change = sub i32 %new, %old
  ret i32 %change
}
define i32 @store_that_only_changes_the_type.folded(ptr %p, ptr %q) {
  %old = load i32, ptr %q, !tbaa !5
  store i32 0, ptr %p, !tbaa !5
  %new = load i32, ptr %q, !tbaa !5
  %change = sub i32 %new, %old
  ret i32 %change
}

define void @store_that_captures_more(ptr %p, ptr %q) {
  store ptr %q, ptr %p, !captures !10
  store ptr %q, ptr %p
  ret void
}
define void @store_that_captures_more.folded(ptr %p, ptr %q) {
  store ptr %q, ptr %p
  ret void
}

define void @relaxed_fence() {
  fence seq_cst, !mmra !7
  fence release
  ret void
}

define i1 @any_alignment(i64 %alignment) {
  %a = call ptr @allocate(i64 %alignment)
  %refused = icmp eq ptr %a, null
  ret i1 %refused
}

declare ptr @malloc(i64)
declare ptr @realloc(ptr, i64)

define i1 @larger_than_any_object() {
  %a = call ptr @malloc(i64 -1)
  %refused = icmp eq ptr %a, null
  ret i1 %refused
}

define i1 @resized_to_nothing() {
  %a = call ptr @malloc(i64 1)
  %b = call ptr @realloc(ptr %a, i64 0)
  %freed = icmp eq ptr %b, null
  ret i1 %freed
}

declare i32 @fprintf(ptr, ptr, ...)
declare i32 @fputs(ptr, ptr)
@no_text = constant [1 x i8] zeroinitializer

define i32 @no_text_orients_a_stream(ptr %one, ptr %other) {
  %unused = call i32 @fputs(ptr @no_text, ptr %one)
  %a = call i32 (ptr, ptr, ...) @fprintf(ptr %other, ptr @no_text)
  ret i32 %a
}

define void @volatile_after_an_alignment() {
  %slot = alloca i32
  call void @llvm.memset.p0.i32(ptr %slot, i8 0, i32 4, i32 0, i1 true)
  ret void
}

define i64 @size_at_a_fixed_address() null_pointer_is_valid {
  %a = call i64 @llvm.objectsize.i64.p0(ptr getelementptr (i8, ptr null, i64 4096), i1 false, i1 false, i1 false)
  ret i64 %a
}

define void @packed_store_spreads_poison(<16 x i1> %lanes, ptr %p) {
  %bytes = bitcast <16 x i1> %lanes to <2 x i8>
  store <2 x i8> %bytes, ptr %p, align 1
  ret void
}

define <16 x i1> @packed_load_spreads_poison(ptr %p) {
  %bytes = load <2 x i8>, ptr %p, align 1
  %lanes = bitcast <2 x i8> %bytes to <16 x i1>
  ret <16 x i1> %lanes
}

define <2 x i8> @packed_load_stands_for_no_bytes(ptr %p, ptr noalias %q) {
  %lanes = load <16 x i1>, ptr %p, align 1
  store <16 x i1> %lanes, ptr %q, align 1
  %bytes = load <2 x i8>, ptr %p, align 1
  ret <2 x i8> %bytes
}

define void @authenticated_call_stays_indirect() {
  %callee = select i1 true, ptr @use, ptr null
  call void %callee(i1 true, i1 true) [ "ptrauth"(i32 0, i64 0) ]
  ret void
}

define void @authenticated_call_stays_indirect.folded() {
  call void no_cfi @use(i1 true, i1 true) [ "ptrauth"(i32 0, i64 0) ]
  ret void
}

define i1 @comparison_stays_at_its_extension(i1 %c, i1 %b, i65 %x) {
entry:
  br i1 %c, label %one, label %other
one:
  %wide = zext i1 %b to i65
  %first = icmp ugt i65 %wide, 25
  br label %join
other:
  %second = icmp ugt i65 %x, 25
  br label %join
join:
  %r = phi i1 [ %first, %one ], [ %second, %other ]
  ret i1 %r
}

define ptr @short_family_name() {
  %a = call ptr @odd_family()
  ret ptr %a
}

; A volatile access may leave anything at its address.
define i8 @after_volatile_accesses(ptr %p) {
  store volatile i8 1, ptr %p, align 1
  store i8 1, ptr %p, align 1
  %a = load volatile i8, ptr %p, align 1
  store i8 %a, ptr %p, align 1
  store volatile i8 2, ptr %p, align 1
  %b = load i8, ptr %p, align 1
  ret i8 %b
}

declare void @llvm.memset.p0.i64(ptr captures(none), i8, i64, i1)

define i1 @volatile_fill_shows_its_address(ptr %p) {
  %slot = alloca i8, align 1
  call void @llvm.memset.p0.i64(ptr %slot, i8 0, i64 1, i1 true)
  %seen = load volatile ptr, ptr %p, align 8
  %same = icmp eq ptr %slot, %seen
  ret i1 %same
}

define void @only_a_pointer_is_captured(<1 x ptr> %v, ptr %p) {
  %pointer = bitcast <1 x ptr> %v to ptr
  store ptr %pointer, ptr %p, align 8, !captures !10
  ret void
}

; No phi may have this type.
define void @stored_handles(i1 %c, ptr %p, ptr %q, ptr %r) {
  br i1 %c, label %left, label %right
left:
  %a = load target("dx.RawBuffer", i32, 1, 0), ptr %q, align 8
  store target("dx.RawBuffer", i32, 1, 0) %a, ptr %p, align 8
  br label %join
right:
  %b = load target("dx.RawBuffer", i32, 1, 0), ptr %r, align 8
  store target("dx.RawBuffer", i32, 1, 0) %b, ptr %p, align 8
  br label %join
join:
  ret void
}

define void @handle_in_a_field(i1 %c, ptr %p, ptr %q) {
entry:
  br i1 %c, label %side, label %join
side:
  %a = load { target("dx.RawBuffer", i32, 1, 0) }, ptr %q, align 8
  br label %join
join:
  %whole = phi { target("dx.RawBuffer", i32, 1, 0) } [ poison, %entry ], [ %a, %side ]
  %handle = extractvalue { target("dx.RawBuffer", i32, 1, 0) } %whole, 0
  store target("dx.RawBuffer", i32, 1, 0) %handle, ptr %p, align 8
  ret void
}

declare void @llvm.localescape(...) nounwind willreturn
declare ptr @llvm.localrecover(ptr, ptr, i32)

define void @slot_exported_before_a_fault() {
  %slot = alloca i32, align 4
  call void (...) @llvm.localescape(ptr %slot)
  unreachable
}

define void @slot_exported_after_a_fault() {
  store i1 true, ptr poison, align 1
  %slot = alloca i32, align 4
  call void (...) @llvm.localescape(ptr %slot)
  ret void
}

define ptr @recovered_slot(ptr %frame) {
  %slot = call ptr @llvm.localrecover(ptr @slot_exported_before_a_fault, ptr %frame, i32 0)
  ret ptr %slot
}

declare void @llvm.memmove.p0.p0.i16(ptr, ptr, i16, i1) readonly
declare void @llvm.debugtrap() nounwind willreturn memory(none)

define void @effects_that_a_declaration_denies(ptr %to, ptr %from, i16 %bytes) {
  call void @llvm.memmove.p0.p0.i16(ptr %to, ptr %from, i16 %bytes, i1 false)
  call void @llvm.debugtrap()
  ret void
}

!0 = !{i64 0, i64 256}
!1 = !{i8 0, i8 2}
!2 = !{!"root"}
!3 = !{!"int", !2, i64 0}
!4 = !{!"int", !2, i64 0}
!5 = !{!3, !3, i64 0}
!6 = !{!4, !4, i64 0}
!7 = !{!"kind", !"local"}
!8 = !{!"colour", !2, i64 0}
!9 = !{!8, !8, i64 0}
!10 = !{!"address"}
