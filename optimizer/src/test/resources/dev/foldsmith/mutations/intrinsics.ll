; Intrinsics whose calls have rules of their own, without declarations.
define <4 x i32> @lanes(<4 x i32> %v, <2 x i32> %h, <4 x i1> %m, ptr %p, <4 x ptr> %ps, i32 %n) {
  %part = call <2 x i32> @llvm.vector.extract.v2i32.v4i32(<4 x i32> %v, i64 2)
  %whole = call <4 x i32> @llvm.vector.insert.v4i32.v2i32(<4 x i32> %v, <2 x i32> %part, i64 0)
  %woven = call <4 x i32> @llvm.vector.interleave2.v4i32(<2 x i32> %h, <2 x i32> %part)
  %steps = call <4 x i32> @llvm.stepvector.v4i32()
  %active = call <4 x i1> @llvm.get.active.lane.mask.v4i1.i32(i32 0, i32 %n)
  %read = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr align 4 %p, <4 x i1> %active, <4 x i32> %whole)
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> %woven, <4 x ptr> align 4 %ps, <4 x i1> %m)
  %sum = add <4 x i32> %read, %steps
  ret <4 x i32> %sum
}

define <4 x float> @matrices(<4 x float> %a, ptr %p) {
  %b = call <4 x float> @llvm.matrix.column.major.load.v4f32.i64(ptr %p, i64 4, i1 false, i32 2, i32 2)
  %c = call <4 x float> @llvm.matrix.multiply.v4f32.v4f32.v4f32(<4 x float> %a, <4 x float> %b, i32 2, i32 2, i32 2)
  %d = call <4 x float> @llvm.matrix.transpose.v4f32(<4 x float> %c, i32 4, i32 1)
  ret <4 x float> %d
}

define i64 @addresses(ptr %p, ptr %q, ...) {
  %list = alloca [24 x i8]
  call void @llvm.va_start.p0(ptr %list)
  call void @llvm.assume(i1 true) ["align"(ptr %p, i64 8), "nonnull"(ptr %q)]
  %down = call ptr @llvm.ptrmask.p0.i64(ptr %p, i64 -16)
  call void @llvm.memcpy.element.unordered.atomic.p0.p0.i32(ptr align 4 %down, ptr align 4 %q, i32 8, i32 4)
  %entry = call ptr @llvm.load.relative.i32(ptr %q, i32 4)
  call void (...) @llvm.fake.use(ptr %entry)
  %offset = call i64 @llvm.get.dynamic.area.offset.i64()
  ret i64 %offset
}

define i64 @numbers(double %x, i32 %n) strictfp {
  %pair = call { double, i32 } @llvm.frexp.f64.i32(double %x)
  %scaled = call double @llvm.ldexp.f64.i32(double %x, i32 %n)
  %sine = call double @llvm.experimental.constrained.sin.f64(double %scaled, metadata !"round.dynamic", metadata !"fpexcept.strict") strictfp
  %near = call i64 @llvm.lround.i64.f64(double %sine)
  %fixed = call i64 @llvm.smul.fix.i64(i64 %near, i64 %near, i32 31)
  ret i64 %fixed
}

define i32 @targets(<4 x float> %x, <8 x i16> %y) {
  %less = call <4 x float> @llvm.x86.sse.cmp.ps(<4 x float> %x, <4 x float> %x, i8 1)
  %shifted = call <8 x i16> @llvm.x86.sse2.psrli.w(<8 x i16> %y, i32 3)
  %signs = call i32 @llvm.x86.sse.movmsk.ps(<4 x float> %less)
  ret i32 %signs
}

define i8 @leaves(i8 %x) {
  %r = call i8 (...) @llvm.experimental.deoptimize.i8(i8 %x) ["deopt"()]
  ret i8 %r
}
