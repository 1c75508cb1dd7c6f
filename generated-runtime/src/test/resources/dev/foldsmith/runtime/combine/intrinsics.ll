; Intrinsics that neither do nor say anything.
declare void @escape(ptr)

define void @idle(ptr %p, ptr %q) {
  %slot = alloca i32
  call void @escape(ptr %slot)
  call void @llvm.assume(i1 true)
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 0, i1 false)
  call void @llvm.lifetime.start.p0(ptr %slot)
  call void @llvm.lifetime.end.p0(ptr %slot)
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  store i32 1, ptr %p, !alias.scope !2
  ret void
}
define void @idle.folded(ptr %p, ptr %q) {
  %slot = alloca i32
  call void @escape(ptr %slot)
  store i32 1, ptr %p, !alias.scope !2
  ret void
}

define void @telling(i1 %c, ptr %p, ptr %q) {
  call void @llvm.assume(i1 %c)
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 16) ]
  call void @llvm.memcpy.p0.p0.i64(ptr %p, ptr %q, i64 0, i1 true)
  call void @llvm.experimental.noalias.scope.decl(metadata !2)
  store i32 1, ptr %p, !alias.scope !2
  store i32 2, ptr %q, !noalias !2
  ret void
}

declare void @llvm.assume(i1)
declare void @llvm.lifetime.start.p0(ptr)
declare void @llvm.lifetime.end.p0(ptr)
declare void @llvm.memcpy.p0.p0.i64(ptr, ptr, i64, i1)
declare void @llvm.experimental.noalias.scope.decl(metadata)

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = !{!1}
