declare void @note(ptr)

; The first two are never alive together. The third starts in one round and is still alive in the next.
define void @lifetimes() {
entry:
  %first = alloca [256 x i8]
  %second = alloca [64 x i8], align 32
  %across = alloca [128 x i8]
  br label %round
round:
  %again = phi i1 [true, %entry], [false, %next]
  call void @llvm.lifetime.start.p0(ptr %first)
  call void @note(ptr %first)
  call void @llvm.lifetime.end.p0(ptr %first)
  call void @llvm.lifetime.start.p0(ptr %second)
  call void @note(ptr %second)
  call void @llvm.lifetime.end.p0(ptr %second)
  br i1 %again, label %next, label %done
next:
  call void @llvm.lifetime.start.p0(ptr %across)
  call void @note(ptr %across)
  br label %round
done:
  call void @llvm.lifetime.end.p0(ptr %across)
  ret void
}

define void @large_frame(i64 %bytes) "probe-stack"="inline-asm" {
  %slot = alloca [300000 x i8]
  call void @note(ptr %slot)
  ret void
}

define void @aligned_frame(i64 %bytes) "probe-stack"="inline-asm" {
  %slot = alloca [300000 x i8], align 8192
  call void @note(ptr %slot)
  ret void
}

define void @growing_frame(i64 %bytes) "probe-stack"="inline-asm" {
  %slot = alloca i8, i64 %bytes
  call void @note(ptr %slot)
  ret void
}

define void @unprobed_frame(i64 %bytes) {
  %slot = alloca [300000 x i8]
  call void @note(ptr %slot)
  ret void
}

declare ptr @caller_by_frame_pointer()

define ptr @keeps_frame_pointer() "frame-pointer"="all" {
  %caller = call ptr @caller_by_frame_pointer()
  call void @note(ptr null)
  %own = call ptr @llvm.returnaddress(i32 0)
  %wrong = icmp ne ptr %caller, %own
  %result = select i1 %wrong, ptr null, ptr %own
  ret ptr %result
}

define void @gives_up_frame_pointer() "frame-pointer"="all" {
  call void asm sideeffect "xorl %ebp, %ebp", "~{rbp}"()
  ret void
}
