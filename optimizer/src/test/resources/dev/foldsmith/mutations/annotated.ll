source_filename = "annotated.c"
target triple = "x86_64-unknown-linux-gnu"

%struct.node = type { ptr, i32, [3 x i16] }

$twice = comdat any

@count = dso_local global i32 0, align 4
@zeros = common global [4 x i32] zeroinitializer, align 16
@text = private unnamed_addr constant [3 x i8] c"%d\00", align 1
@first = internal constant %struct.node { ptr @text, i32 2, [3 x i16] [i16 1, i16 2, i16 3] }, align 8
@local = thread_local global i64 5, align 8
@absent = extern_weak global i8
@llvm.used = appending global [1 x ptr] [ptr @count], section "llvm.metadata"
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @start, ptr null }]

@total = weak alias i32, ptr @count
@chosen = ifunc i32 (i32), ptr @choose

define internal void @start() #0 {
  %at = call align 8 ptr @llvm.threadlocal.address.p0(ptr align 8 @local)
  store i64 1, ptr %at, align 8
  ret void
}

define internal ptr @choose() {
  ret ptr @twice
}

define linkonce_odr hidden noundef i32 @twice(i32 noundef signext %x) #1 comdat {
  %small = icmp ult i32 %x, 100
  call void @llvm.assume(i1 %small)
  %r = call i32 asm "leal ($1,$1), $0", "=r,r,~{flags}"(i32 %x)
  ret i32 %r
}

define void @copy(ptr dead_on_unwind noalias writable sret(%struct.node) align 8 %to, ptr noundef nonnull readonly captures(none) dereferenceable(24) %from, i1 zeroext %clear) #1 {
entry:
  %slot = alloca %struct.node, align 8
  call void @llvm.lifetime.start.p0(ptr nonnull %slot)
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %slot, ptr align 8 %from, i64 24, i1 false)
  br i1 %clear, label %wipe, label %walk, !prof !2

wipe:
  call void @llvm.memset.p0.i64(ptr align 8 %slot, i8 0, i64 24, i1 false)
  br label %walk

walk:
  %p = phi ptr [ %slot, %entry ], [ %slot, %wipe ], [ %next, %walk ]
  %next = load ptr, ptr %p, align 8, !tbaa !3, !nonnull !7, !align !8
  %field = getelementptr inbounds nuw %struct.node, ptr %next, i64 0, i32 1
  %n = load i32, ptr %field, align 8, !range !9, !noundef !7
  %shown = call i32 (ptr, ...) @printf(ptr noundef @text, i32 noundef %n) #2
  %done = icmp eq i32 %shown, 0
  br i1 %done, label %end, label %walk, !llvm.loop !10

end:
  call void @llvm.memmove.p0.p0.i64(ptr align 8 %to, ptr align 8 %next, i64 24, i1 false)
  call void @llvm.lifetime.end.p0(ptr nonnull %slot)
  ret void
}

define i32 @sum(<4 x i32> %v, double %d, ...) {
  %list = alloca [24 x i8], align 16
  call void @llvm.va_start.p0(ptr %list)
  %more = va_arg ptr %list, i32
  call void @llvm.va_end.p0(ptr %list)
  %all = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %v)
  %power = call double @llvm.powi.f64.i32(double %d, i32 %all)
  %whole = call i32 @llvm.fptosi.sat.i32.f64(double %power)
  %likely = call i32 @llvm.expect.i32(i32 %whole, i32 1)
  %r = add i32 %likely, %more
  ret i32 %r
}

declare i32 @printf(ptr noundef, ...)
declare noalias ptr @malloc(i64) #3
declare void @llvm.assume(i1 noundef)
declare void @llvm.lifetime.start.p0(ptr captures(none))
declare void @llvm.lifetime.end.p0(ptr captures(none))
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly, ptr noalias readonly, i64, i1 immarg)
declare void @llvm.memset.p0.i64(ptr writeonly, i8, i64, i1 immarg)
declare nonnull ptr @llvm.threadlocal.address.p0(ptr nonnull)

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="all" }
attributes #1 = { alwaysinline mustprogress optsize "no-trapping-math"="true" "stack-protector-buffer-size"="8" }
attributes #2 = { nounwind }
attributes #3 = { allockind("alloc,uninitialized") allocsize(0) memory(inaccessiblemem: readwrite) }

!llvm.module.flags = !{!0, !1}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{!"branch_weights", i32 1, i32 20}
!3 = !{!4, !4, i64 0}
!4 = !{!"any pointer", !5, i64 0}
!5 = !{!"omnipotent char", !6, i64 0}
!6 = !{!"Simple C/C++ TBAA"}
!7 = !{}
!8 = !{i64 8}
!9 = !{i32 0, i32 10}
!10 = distinct !{!10, !11}
!11 = !{!"llvm.loop.mustprogress"}
