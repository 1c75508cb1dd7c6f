; Globals, thread-locals, copies and atomics. It also goes into a shared library.

@shared = global [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@own = internal global [4 x i64] [i64 10, i64 20, i64 30, i64 40]
@third = constant ptr getelementptr (i32, ptr @shared, i64 2)
@from_c = external global i32
@absent = extern_weak global i32
@mine = thread_local global i32 5
@hidden = internal thread_local global [2 x i64] [i64 0, i64 100]
@theirs = external thread_local global i32

define i64 @globals(i64 %i) {
  %at = getelementptr i64, ptr @own, i64 %i
  %a = load i64, ptr %at
  %b = load i64, ptr getelementptr (i64, ptr @own, i64 3)
  %c = load i32, ptr getelementptr (i32, ptr @shared, i64 1)
  store i32 %c, ptr @from_c
  %missing = icmp eq ptr @absent, null
  %d = zext i1 %missing to i64
  %ab = add i64 %a, %b
  %r = add i64 %ab, %d
  ret i64 %r
}

define i64 @bump_thread_locals(i1 zeroext %which) {
entry:
  br i1 %which, label %other, label %join
other:
  br label %join
join:
  %chosen = phi ptr [ @mine, %entry ], [ @theirs, %other ]
  %old = load i32, ptr %chosen
  %new = add i32 %old, 1
  store i32 %new, ptr %chosen
  %base = call ptr @llvm.threadlocal.address.p0(ptr @hidden)
  %second = getelementptr i64, ptr %base, i64 1
  %count = load i64, ptr %second
  %more = add i64 %count, 1
  store i64 %more, ptr %second
  ret i64 %more
}

define void @moves(ptr %p, i8 %byte, i64 %n) {
  %p3 = getelementptr i8, ptr %p, i64 3
  %p60 = getelementptr i8, ptr %p, i64 60
  %p70 = getelementptr i8, ptr %p, i64 70
  %p100 = getelementptr i8, ptr %p, i64 100
  %p130 = getelementptr i8, ptr %p, i64 130
  %p200 = getelementptr i8, ptr %p, i64 200
  call void @llvm.memmove.p0.p0.i64(ptr %p3, ptr %p, i64 45, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %p60, ptr %p3, i64 7, i1 false)
  call void @llvm.memset.p0.i64(ptr %p70, i8 %byte, i64 19, i1 false)
  call void @llvm.memset.p0.i64(ptr %p100, i8 9, i64 27, i1 false)
  call void @llvm.memcpy.p0.p0.i64(ptr %p130, ptr %p, i64 %n, i1 false)
  call void @llvm.memcpy.inline.p0.p0.i64(ptr %p200, ptr %p, i64 150, i1 false)
  call void @llvm.memset.p0.i64(ptr %p, i8 0, i64 3, i1 true)
  ret void
}

define zeroext i1 @same_11_bytes(ptr %a, ptr %b) {
  %order = call i32 @memcmp(ptr %a, ptr %b, i64 11)
  %same = icmp eq i32 %order, 0
  ret i1 %same
}

define ptr @library_function() {
  ret ptr @puts
}

declare dso_local i32 @puts(ptr)

define double @root(double %x) {
  %r = tail call double @sqrt(double %x)
  ret double %r
}

declare i32 @memcmp(ptr, ptr, i64)
declare double @sqrt(double)

; Several threads run this at once on one record.
%counters = type { i128, i64, i32, float, i32, i16, i8 }

define void @count(ptr %c, i32 %n) {
entry:
  %long = getelementptr %counters, ptr %c, i64 0, i32 1
  %greatest = getelementptr %counters, ptr %c, i64 0, i32 2
  %real = getelementptr %counters, ptr %c, i64 0, i32 3
  %guarded = getelementptr %counters, ptr %c, i64 0, i32 4
  %bits = getelementptr %counters, ptr %c, i64 0, i32 5
  %lock = getelementptr %counters, ptr %c, i64 0, i32 6
  atomicrmw add ptr %c, i128 18446744073709551617 seq_cst
  atomicrmw sub ptr %long, i64 2 monotonic
  atomicrmw max ptr %greatest, i32 %n acq_rel
  atomicrmw fadd ptr %real, float 1.0 seq_cst
  atomicrmw xor ptr %bits, i16 256 seq_cst
  br label %spin
spin:
  %outcome = cmpxchg weak ptr %lock, i8 0, i8 1 acquire monotonic
  %won = extractvalue { i8, i1 } %outcome, 1
  br i1 %won, label %inside, label %spin
inside:
  %old = load atomic i32, ptr %guarded unordered, align 4
  %new = add i32 %old, 1
  store i32 %new, ptr %guarded
  fence seq_cst
  store atomic i8 0, ptr %lock seq_cst, align 1
  ret void
}

; On the DAG a symbol is a constant of an integer type, but its bits are not known.
define void @recast_addresses(ptr %out) {
  %real = bitcast i64 ptrtoint (ptr @shared to i64) to double
  %negated = fneg double %real
  store double %negated, ptr %out
  %halves = bitcast <2 x i64> <i64 7, i64 ptrtoint (ptr @from_c to i64)> to <4 x i32>
  %rest = getelementptr i64, ptr %out, i64 1
  store <4 x i32> %halves, ptr %rest, align 8
  ret void
}
